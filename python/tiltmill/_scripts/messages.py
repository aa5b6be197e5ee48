"""Errors and warnings, and users' text on a terminal."""

import sys


class UserError(Exception):
    """Something that the user can fix, told in one line."""


def shown(text: object) -> str:
    """Text that cannot drive a terminal."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in str(text))


def warn(message: str) -> None:
    print(f"warning: {shown(message)}", file=sys.stderr)


def sibling(program: str, command: str) -> str:
    """The name of another command, for a user who knows this one as `program`."""
    return f"{command}.py" if program.endswith(".py") else f"`tiltmill {command}`"
