"""The `tiltmill` command, also as `python -m tiltmill`."""

import signal
import sys

from . import _native


def main() -> int:
    # Python's handler would only set a flag, and raise long after the command has dealt with it.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["tiltmill", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
