"""Two runs of `tiltmill bench`, as before and after a change."""

from pathlib import Path
from typing import Any

from . import races
from .messages import UserError, shown, warn
from .races import Race


def compare(paths: list[Path]) -> int:
    """Lists the engines whose two intervals do not meet. The status is 1 if there are any."""
    pairs = paired(paths)
    for name in ("cpu", "threads"):
        if any(getattr(a.setting, name) != getattr(b.setting, name) for a, b in pairs):
            warn(f"the runs differ in `{name}`, which may move an engine by itself")

    moved = 0
    engines = 0
    for before, after in pairs:
        print(shown(f"{before.name}, as times over that of {before.baseline}:"))
        first, second = (by_engine(race) for race in (before, after))
        for engine in {**first, **second}:
            if engine not in first or engine not in second:
                told = f"only in the {'first' if engine in first else 'second'}"
            elif engine == before.baseline:
                times = (f"{side[engine]['ns_per_board']:,.1f}" for side in (first, second))
                told = f"the baseline, at {' / '.join(times)} ns a board"
            else:
                change = change_of(first[engine], second[engine])
                ratios = " / ".join(ratio(side[engine]) for side in (first, second))
                told = f"{ratios}: {change or 'within the intervals'}"
                moved += change is not None
                engines += 1
            print(shown(f"  {engine}: {told}"))
        rows = [*first.values(), *second.values()]
        for caution in dict.fromkeys(row["caution"] for row in rows if row["caution"]):
            print(shown(f"  caution: {caution}"))
    print(f"{moved:,} of {engines:,} ratios moved by more than their intervals")
    return int(moved > 0)


def paired(paths: list[Path]) -> list[tuple[Race, Race]]:
    """Only races on the same boards, with the same limit and baseline, can be compared."""
    first, second = map(by_workload, paths)
    for path, own, other in [(paths[0], first, second), (paths[1], second, first)]:
        if alone := [race for workload, race in own.items() if workload not in other]:
            raise UserError(
                f"the workloads differ: only {path} has the boards and limit of its race on "
                f"{alone[0].name}; give both runs the same input, --max-moves and --count"
            )
    pairs = [(race, second[workload]) for workload, race in first.items()]
    for before, after in pairs:
        if before.baseline is None or before.baseline != after.baseline:
            raise UserError(
                f"the baselines differ: {before.baseline} and {after.baseline}; "
                "give both runs the same --baseline"
            )
    return pairs


def by_workload(path: Path) -> dict[str, Race]:
    found: dict[str, Race] = {}
    for race in races.read(path):
        if race.workload is None:
            raise UserError(f"{path} does not say which workload it timed; run its race again")
        if found.setdefault(race.workload, race) is not race:
            raise UserError(f"{path} holds several runs on {race.name}; give each a file")
    return found


def by_engine(race: Race) -> dict[str, dict[str, Any]]:
    return {row["engine"]: row for row in race.standings.rows(named=True)}


def ratio(row: dict[str, Any]) -> str:
    return "{ratio:g} ({ratio_low:g} to {ratio_high:g})".format_map(row)


def change_of(before: dict[str, Any], after: dict[str, Any]) -> str | None:
    factor = after["ratio"] / before["ratio"]
    if after["ratio_high"] < before["ratio_low"]:
        return f"faster, by {1 - factor:.1%} of its time"
    if after["ratio_low"] > before["ratio_high"]:
        return f"slower, by {factor - 1:.1%} of its time"
    return None
