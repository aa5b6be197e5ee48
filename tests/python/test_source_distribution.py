import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from conftest import PROJECT

MATURIN = Path(sysconfig.get_path("scripts")) / "maturin"


def test_it_has_what_a_build_reads_and_cargo_accepts_its_workspace():
    subprocess.run([MATURIN, "sdist", "--out", Path.cwd()], cwd=PROJECT, check=True)
    (archive,) = Path().glob("*.tar.gz")
    shutil.unpack_archive(archive)
    root = Path(archive.name.removesuffix(".tar.gz"))

    for source in [*PROJECT.glob("src/**/*.rs"), *PROJECT.glob("python/src/*.rs")]:
        copy = root / source.relative_to(PROJECT)
        for name in re.findall(r'include_\w+!\("(.*?)"\)', copy.read_text(encoding="utf-8")):
            assert (copy.parent / name).exists()

    # This is pip's first step, and the last before it compiles.
    prepare = [
        "pep517",
        "write-dist-info",
        "--metadata-directory=.",
        f"--interpreter={sys.executable}",
    ]
    subprocess.run([MATURIN, *prepare], cwd=root, check=True)
    (metadata,) = root.glob("*.dist-info/METADATA")
    assert "Provides-Extra: analysis" in metadata.read_text(encoding="utf-8")
