"""How each kind of run is cut into parts. Each tries its flags on a worker first."""

import csv
from argparse import Namespace
from collections.abc import Callable

# A pipeline is the arguments of tiltmill commands, each piped into the next.
Pipeline = list[list[str]]
# A plan has each part's pipeline by its number, in the order in which one run meets their boards.
Plan = dict[int, Pipeline]

# These flags of `distribute solve` go to the command of that name as they are.
GENERATE_OPTIONS = ("size", "walls", "seed", "moves")
SOLVE_OPTIONS = ("max-moves", "folds")
SOLVE_SWITCHES = ("path", "stats", "board", "best-moves", "canonical", "move-values", "solo")


def flags(args: Namespace, *names: str) -> list[str]:
    """Spells out those of the named flags that the user gave."""
    given = {name: value for name in names if (value := getattr(args, name.replace("-", "_")))}
    return [f"--{name}" if value is True else f"--{name}={value}" for name, value in given.items()]


def ranges(args: Namespace, first: int) -> dict[int, list[str]]:
    """Cuts the boards into ranges, and gives the flags of each by its first board."""
    end = first + args.count
    starts = range(first, end, args.part_size)
    return {at: [f"--start={at}", f"--count={min(args.part_size, end - at)}"] for at in starts}


def solve(args: Namespace, run: Callable[[Pipeline], bytes]) -> Plan:
    """A part is a range of boards, with a row for each."""
    make = ["generate", *flags(args, "puzzle", *GENERATE_OPTIONS, "climb", "threads")]
    answer = ["solve", *flags(args, *SOLVE_OPTIONS, *SOLVE_SWITCHES, "threads"), "--format=parquet"]
    run([[*make, "--count=0"]])
    run([["generate", *flags(args, "puzzle"), "--count=1"], answer])
    parts = ranges(args, 0).items()
    return dict(enumerate([make + own, [*answer, f"--first-index={at}"]] for at, own in parts))


def census(args: Namespace, run: Callable[[Pipeline], bytes]) -> Plan:
    """A part is a shard."""
    command = ["census", *flags(args, "puzzle", "size", "threads"), "--hardest=-"]
    run([[*command, f"--shard=0/{2**62}"]])
    return {part: [[*command, f"--shard={part}/{args.shards}"]] for part in range(args.shards)}


def grid(args: Namespace, run: Callable[[Pipeline], bytes]) -> Plan:
    """A part is a range of one point's boards.

    Each range is run at every point before the next, so an unfinished run covers the grid.
    """
    command = ["sweep", *flags(args, "puzzle", "seed", "max-moves", "threads"), "--hardest=-"]
    run([[*command, *flags(args, "size", "walls"), "--count=0"]])
    # With one board at each point there is a row for each, so tiltmill alone reads the lists.
    one_board = [f"--start={args.start + args.count - 1}", "--count=1", "--max-moves=0"]
    table = run([["sweep", *flags(args, "puzzle", "size", "walls"), *one_board]])
    rows = csv.DictReader(table.decode().splitlines())
    points = [[f"--size={r['rows']}x{r['cols']}", f"--walls={r['wall_chance']}"] for r in rows]
    return {
        turn * len(points) + place: [command + point + own]
        for place, point in enumerate(points)
        for turn, own in enumerate(ranges(args, args.start).values())
    }
