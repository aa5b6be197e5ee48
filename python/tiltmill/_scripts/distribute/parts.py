"""A folder of finished parts, which a stopped run takes up again."""

import fcntl
import io
import json
import os
import re
from pathlib import Path
from typing import Any

import polars as pl

from .. import counts, output, tables
from ..messages import UserError, warn

BEFORE_DEFAULT_SEEDS = r"tiltmill 0\.[0-3]\..*"


class Parts:
    """Holds the folder's lock for as long as the process lives."""

    def __init__(self, folder: Path, settings: dict[str, Any], numbers: list[int]) -> None:
        self.folder = folder
        self.job = settings["job"]
        self.paths = {part: folder / f"part-{part:08}.parquet" for part in numbers}
        folder.mkdir(parents=True, exist_ok=True)
        try:
            fcntl.flock(os.open(folder, os.O_RDONLY), fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise UserError(f"another run is writing to {folder}") from None
        self.todo = [part for part, path in self.paths.items() if not path.exists()]
        if (folder / "settings.json").exists():
            self._require_same(settings)
        elif any(not path.name.startswith((".tiltmill-", ".writing")) for path in folder.iterdir()):
            raise UserError(f"{folder} is not empty, and holds no earlier run")
        else:
            self._write(folder / "settings.json", json.dumps(settings, indent=2).encode() + b"\n")
        if self.todo:
            (folder / "unfinished").touch()

    def _require_same(self, settings: dict[str, Any]) -> None:
        """Only the version that began a run may add to it, since another may cut it otherwise."""
        try:
            earlier = dict(json.loads((self.folder / "settings.json").read_bytes()))
        except (ValueError, TypeError):
            raise UserError(f"the settings.json in {self.folder} is damaged") from None
        version = str(earlier.get("version"))
        # Earlier releases had another name for this job, and drew with seed 0 if none was named.
        earlier["job"] = "solve" if earlier.get("job") == "sweep" else earlier.get("job")
        if re.fullmatch(BEFORE_DEFAULT_SEEDS, version) and earlier.get("seed", "") in (None, "0"):
            if settings.get("seed") is None:
                warn(f"{self.folder} is from {version}, so its boards are those of --seed 0")
            earlier["seed"] = settings.get("seed") and "0"
        for name in {**settings, **earlier}:
            # An earlier release's folder lacks the switches that came later, so they were off.
            was, now = earlier.get(name) or None, settings.get(name) or None
            if name != "version" and was != now:
                raise UserError(f"{self.folder} holds another run: its {name} is {was}, not {now}")
        if version != settings["version"] and (self.todo or (self.folder / "unfinished").exists()):
            raise UserError(
                f"{self.folder} holds an unfinished run of {version}, and parts of another version "
                "may not fit it; finish it with that version (--binary), or use a new folder"
            )

    def keep(self, part: int, content: bytes) -> None:
        """A part of `solve` is Parquet already. Any other is CSV, and then its hardest board."""
        if self.job != "solve":
            lines = content.splitlines(keepends=True)
            self._write(self._hardest(part), b"".join(line for line in lines if b"," not in line))
            table = b"".join(line for line in lines if b"," in line)
            types = tables.number_types(dict.fromkeys(lines[0].decode().strip().split(",")))
            rows = pl.scan_csv(table, schema_overrides=types)
            output.write_table(rows, parquet := io.BytesIO(), "parquet")
            content = parquet.getvalue()
        self._write(self.paths[part], content)

    def finish(self) -> None:
        """Writes what a single run would have. The parts of `solve` are its table already."""
        if self.job != "solve":
            table = tables.Table(self.folder)
            name = "sweep.csv" if self.job == "grid" else "census.csv"
            self._write(self.folder / name, counts.added_up(table.rows).write_csv().encode())
            moves = {n: table.parts[path].collect()["moves"][-1] for n, path in self.paths.items()}
            hardest = max(moves, key=lambda part: moves[part] or 0)
            self._write(self.folder / "hardest.txt", self._hardest(hardest).read_bytes())
        (self.folder / "unfinished").unlink(missing_ok=True)

    def _hardest(self, part: int) -> Path:
        return self.folder / f"hardest/{part:08}.txt"

    def _write(self, target: Path, content: bytes) -> None:
        """A file has its name only once it is whole and on the disk."""
        if not target.exists() or target.read_bytes() != content:
            target.parent.mkdir(exist_ok=True)
            with output.replacing(target, []) as file:
                file.write(content)
