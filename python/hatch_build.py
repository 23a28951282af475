"""Puts the library, its modules and its data into the wheel.

They come from the CMake build folder that METOL_BUILD names, or else from a new build.
"""

import os
import shutil
import subprocess
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ROOT = Path(__file__).resolve().parents[1]
PARTS = ["lib/libmetol.so.1", "lib/libmetol-python.so", "lib/metol", "share/metol"]


def output_of(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True).strip()


def build(folder: Path) -> Path:
    cache = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"))
    options = [
        f"-DMETOL_DARKTABLE_SOURCE={output_of(ROOT / 'tools/get-darktable-source')}",
        f"-DMETOL_DECODER_CACHE={cache / 'metol-build'}",
        "-DMETOL_TESTS=OFF",
    ]
    if shutil.which("ninja") and not (folder / "CMakeCache.txt").exists():
        options.append("-GNinja")
    subprocess.check_call(["cmake", "-S", str(ROOT), "-B", str(folder), *options])
    cores = len(os.sched_getaffinity(0))
    subprocess.check_call(["cmake", "--build", str(folder), f"-j{cores}", "-t", "metol-python"])
    return folder


class Hook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            raise RuntimeError("build with CMake instead, and put build/python on PYTHONPATH")
        given = os.environ.get("METOL_BUILD")
        folder = Path(given).resolve() if given else build(ROOT / "build/package")
        files = {folder / part: f"metol/{part}" for part in PARTS}
        lenses = Path(output_of("pkg-config", "--variable=prefix", "lensfun"), "share/lensfun")
        files[lenses / "version_1"] = "metol/share/metol/lensfun"
        build_data["force_include"].update({str(path): place for path, place in files.items()})
        build_data["pure_python"] = False
        platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data["tag"] = f"py3-none-{platform}"
