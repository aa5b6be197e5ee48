"""The commands that are written in Python: `summarise`, `filter`, `plot`, `compare`, `distribute`.

They use nothing else of the package, so `scripts/NAME.py` runs them from a clone with no Rust.
"""

import os
import sys
from importlib import import_module
from importlib.util import find_spec

from .messages import UserError, shown

# Each command needs some libraries, which an extra of the package brings.
COMMANDS = {
    **dict.fromkeys(["summarise", "filter", "compare"], ("analysis", ["polars", "pyarrow"])),
    "plot": ("analysis", ["polars", "pyarrow", "matplotlib"]),
    "distribute": ("cluster", ["polars", "pyarrow", "distributed"]),
}


def run(command: str, program: str, arguments: list[str]) -> int:
    """Runs a command, which the user knows as `program`, and gives its exit status."""
    extra, libraries = COMMANDS[command]
    if missing := [library for library in libraries if not find_spec(library)]:
        install = f'pip install "tiltmill[{extra}]"'
        if program.endswith(".py"):
            install = f"uv run scripts/{program}"
        print(f"{program} needs {' and '.join(missing)}; use: {install}", file=sys.stderr)
        return 2
    try:
        status: int = import_module(f".{command}", __name__).main(program, arguments)
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        # Python flushes once more as it ends, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        # This import is not at the top, since every `tiltmill solve` imports this module.
        from polars.exceptions import PolarsError

        if not isinstance(error, UserError | OSError | PolarsError):
            raise
        first_line = str(error).strip().partition("\n")[0]
        print(f"{program}: {shown(first_line)}", file=sys.stderr)
        return error.status if isinstance(error, UserError) else 1
