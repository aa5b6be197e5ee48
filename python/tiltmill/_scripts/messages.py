"""Errors and warnings, and users' text on a terminal."""

import sys


class UserError(Exception):
    """Something that the user can fix, told in one line."""

    status = 1


class UsageError(UserError):
    """A mistake in the command line."""

    status = 2


def shown(text: object) -> str:
    """Escapes the characters that could drive a terminal."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in str(text))


def warn(message: str) -> None:
    print(f"warning: {shown(message)}", file=sys.stderr)
