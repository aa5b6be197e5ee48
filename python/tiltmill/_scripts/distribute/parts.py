"""A folder of finished parts, which a stopped run takes up again."""

import fcntl
import json
import os
from collections.abc import Mapping
from pathlib import Path

from ..messages import UserError


class Parts:
    """Holds the folder's lock for as long as the process lives."""

    def __init__(self, folder: Path, settings: Mapping[str, object]) -> None:
        self.folder = folder
        self.version = self.earlier_version = settings["version"]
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

    def _require_same(self, settings: Mapping[str, object]) -> None:
        try:
            earlier = dict(json.loads((self.folder / "settings.json").read_bytes()))
        except (ValueError, TypeError):
            raise UserError(f"the settings.json in {self.folder} is damaged") from None
        self.earlier_version = earlier.get("version")
        for name in {**settings, **earlier}:
            # An earlier release's folder lacks the switches that came later, so they were off.
            is_new_and_off = name not in earlier and settings[name] is False
            if name != "version" and earlier.get(name) != settings.get(name) and not is_new_and_off:
                raise UserError(
                    f"{self.folder} holds a run with other settings: its {name} is "
                    f"{earlier.get(name)}, not {settings.get(name)}"
                )

    @staticmethod
    def name(part: int) -> str:
        return f"part-{part:08}.parquet"

    def begin(self, total: int) -> list[int]:
        """Gives the parts that are missing. Only the version that began a run may add any."""
        todo = [part for part in range(total) if not (self.folder / self.name(part)).exists()]
        is_finished = not todo and not (self.folder / "unfinished").exists()
        if not is_finished and self.earlier_version != self.version:
            raise UserError(
                f"{self.folder} holds an unfinished run of {self.earlier_version}, and parts of "
                f"another version, {self.version}, may not fit it; finish it with that version "
                "(--binary), or use a new folder"
            )
        if todo:
            (self.folder / "unfinished").touch()
        return todo

    def write(self, name: str, content: bytes) -> None:
        """A file has its name only once it is whole and on the disk."""
        target = self.folder / name
        temporary = self.folder / ".writing"
        if target.exists() and target.read_bytes() == content:
            return
        with temporary.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        target.parent.mkdir(exist_ok=True)
        temporary.replace(target)

    def finish(self) -> None:
        (self.folder / "unfinished").unlink(missing_ok=True)
