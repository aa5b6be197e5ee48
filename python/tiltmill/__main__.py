"""The `tiltmill` command, also as `python -m tiltmill`."""

import signal
import sys

from . import _native, _scripts

# These options may stand before a command's name, and are followed by a value.
OPTIONS_WITH_A_VALUE = ("-o", "--output", "--threads")


def split_command(arguments: list[str]) -> tuple[str | None, list[str]]:
    """Returns the name of the command, and the arguments around it."""
    for at, word in enumerate(arguments):
        is_value = at > 0 and arguments[at - 1] in OPTIONS_WITH_A_VALUE
        if not word.startswith("-") and not is_value:
            return word, arguments[:at] + arguments[at + 1 :]
    return None, arguments


def main() -> int:
    command, arguments = split_command(sys.argv[1:])
    if command == "help":
        command, _ = split_command(arguments)
        arguments = ["--help"]
    if command in _scripts.COMMANDS:
        return _scripts.run(command, f"tiltmill {command}", arguments)

    # Python's handler would only set a flag, and raise long after the command has dealt with it.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["tiltmill", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
