"""Compares two runs of `tiltmill bench`, as before and after a change."""

from pathlib import Path

from . import races
from .messages import UsageError, shown, warn
from .races import Race, Standing

INTERVAL = "{0.ratio:g} ({0.ratio_low:g} to {0.ratio_high:g})"


def compare(paths: list[Path]) -> int:
    """Lists the engines whose two intervals do not meet. The status is 1 if there are any."""
    first, second = map(by_workload, paths)
    pairs = [(race, second[key]) for key, race in first.items() if key in second]
    shared = [
        (row, after.standings[engine])
        for before, after in pairs
        for engine, row in before.standings.items()
        if engine in after.standings
    ]
    changes = [change(a, b) for a, b in shared if not a.is_baseline]
    if not changes:
        raise UsageError(
            "the races have nothing to compare; give both runs the same boards, --max-moves, "
            "--count and --baseline, and another engine in common"
        )
    for key in sorted(first.keys() ^ second.keys(), key=str):
        warn(f"only one of the runs has its race on {(first | second)[key].name}")
    for name in ("cpu", "threads"):
        if any(getattr(a.setting, name) != getattr(b.setting, name) for a, b in pairs):
            warn(f"the runs differ in `{name}`, which may move an engine by itself")
    if any(a.simd != b.simd for a, b in shared):
        warn("the runs differ in their vector instructions (`simd`), which moves the kernels")

    for before, after in pairs:
        print(shown(f"{before.name}, as times over that of {before.baseline}:"))
        for engine in before.standings | after.standings:
            a, b = before.standings.get(engine), after.standings.get(engine)
            if not (a and b):
                told = f"only in the {'first' if a else 'second'}"
            elif a.is_baseline:
                told = f"the baseline, at {a.ns_per_board:,.1f} / {b.ns_per_board:,.1f} ns a board"
            else:
                verdict = change(a, b) or "within the intervals"
                told = f"{INTERVAL.format(a)} / {INTERVAL.format(b)}: {verdict}"
            if caution := (a and a.caution) or (b and b.caution):
                told += f"; caution: {caution}"
            print(shown(f"  {engine}: {told}"))
    moved = sum(map(bool, changes))
    print(f"{moved:,} of {len(changes):,} ratios moved by more than their intervals")
    return int(moved > 0)


def by_workload(path: Path) -> dict[object, Race]:
    """Two races can be compared if they have the same boards, limit and baseline."""
    found: dict[object, Race] = {}
    for race in races.read(path):
        if race.workload is None:
            raise UsageError(f"{path} does not say which workload it timed; run its race again")
        if found.setdefault((race.workload, race.baseline), race) is not race:
            raise UsageError(f"{path} holds several runs of {race.name}; give each a file")
    return found


def change(before: Standing, after: Standing) -> str | None:
    factor = after.ratio / before.ratio
    if after.ratio_high < before.ratio_low:
        return f"faster, by {1 - factor:.1%} of its time"
    if after.ratio_low > before.ratio_high:
        return f"slower, by {factor - 1:.1%} of its time"
    return None
