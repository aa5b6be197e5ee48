"""A folder of finished parts, which a stopped run takes up again."""

import fcntl
import json
import os
from collections.abc import Mapping
from pathlib import Path

from tables import UserError


class Parts:
    """Holds the folder's lock for as long as the process lives."""

    def __init__(self, folder: Path, settings: Mapping[str, object]) -> None:
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)
        try:
            fcntl.flock(os.open(folder, os.O_RDONLY), fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise UserError(f"another run is writing to {folder}") from None

        if (folder / "settings.json").exists():
            self._require_same(settings)
        elif any(path.name != ".writing" for path in folder.iterdir()):
            raise UserError(f"{folder} is not empty, and holds no earlier run")
        else:
            self.write("settings.json", json.dumps(settings, indent=2).encode() + b"\n")
        (folder / "unfinished").touch()

    def _require_same(self, settings: Mapping[str, object]) -> None:
        try:
            earlier = dict(json.loads((self.folder / "settings.json").read_bytes()))
        except (ValueError, TypeError):
            raise UserError(f"the settings.json in {self.folder} is damaged") from None
        for name in {**settings, **earlier}:
            if earlier.get(name) != settings.get(name):
                raise UserError(
                    f"{self.folder} holds a run with other settings: its {name} is "
                    f"{earlier.get(name)}, not {settings.get(name)}"
                )

    @staticmethod
    def name(part: int) -> str:
        return f"part-{part:08}.parquet"

    def has(self, part: int) -> bool:
        return (self.folder / self.name(part)).exists()

    def write(self, name: str, content: bytes) -> None:
        """A file has its name only once it is whole and on the disk."""
        temporary = self.folder / ".writing"
        with temporary.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        (self.folder / name).parent.mkdir(exist_ok=True)
        temporary.replace(self.folder / name)

    def finish(self) -> None:
        (self.folder / "unfinished").unlink()
