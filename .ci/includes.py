#!/usr/bin/env python3
"""Checks that each folder includes only what it may use. Run it from the top of the tree."""

import re
import sys
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Iterator

SUITE = ["core/*", "engine/*", "formats/*", "render/plot.h"]

# For each folder, the patterns of what its files may include, as they would write it.
MAY_USE: dict[str, list[str]] = {
    "src/core": ["core/*"],
    "src/formats": ["core/*", "formats/*"],
    "src/systems": ["core/*", "formats/*", "systems/*"],
    "src/engine": ["core/*", "formats/*", "systems/*", "engine/*", "ref/backend.h", "gpu/gpu.h"],
    "src/render": ["core/*", "formats/*", "systems/*", "engine/*", "render/*"],
    "src/api": ["core/*", "formats/*", "systems/*", "engine/*", "api/*", "brisance/*",
                "ref/bodies/blast.h", "gpu/*"],
    "include": ["brisance/*"],
    "examples": [],
    "web": ["api/call.h", "engine/*", "render/*"],
    "src/cli": [*SUITE, "render/*", "conformance/*", "bench/*", "cli/*"],
    "ref": ["core/*", "systems/*", "ref/*", "stage_list.h"],
    "shaders": ["*.glsl", "core/*layout.h", "core/common_stages.h", "systems/*/*layout.h",
                "parts/*.comp"],
    "gpu": ["core/*", "gpu/*", "formats/spirv.h"],
    "conformance": [*SUITE, "conformance/*", "gpu/shader.h", "gpu/spirv.h"],
    "bench": [*SUITE, "bench/*", "conformance/verdict.h"],
    "tools": ["gpu/spirv.h", "gpu/gpu.h", "conformance/spirv/index.h"],
    "tests": ["*"],
}

# Libraries that belong to certain folders.
LIBRARY_USERS = {
    "volk.h": ["gpu", "examples"],
    "vulkan/*": ["gpu", "include", "src/api", "examples"],
    "spirv/*": ["gpu", "tools", "conformance"],
    "omp.h": ["ref", "bench"],
    "yaml.h": ["src/formats"],
    "png.h": ["src/formats"],
    "webp/*": ["src/formats"],
    "SDL*.h": ["src/cli", "examples"],
    "windows.h": ["src/core"],
}

# These are built outside the tree, so they may also include the headers that lie beside them.
USERS_CODE = {"include", "examples", "web"}

INCLUDE = re.compile(r'\s*#\s*include\s*(?:"(?P<ours>[^"]+)"|<(?P<library>[^>]+)>)')
SUFFIXES = {".c", ".h", ".comp", ".glsl"}


def is_ours(header: str) -> bool:
    return Path(header).is_file() or Path("src", header).is_file()


def objection(path: Path, folder: str, line: str) -> str | None:
    found = INCLUDE.match(line)
    if not found or folder == "tests":
        return None
    header = found["ours"] or found["library"]
    if ".." in Path(header).parts:
        return f"write {header} from the top of the tree, or from src/"
    if folder in USERS_CODE and (path.parent / header).is_file():
        return None
    if found["ours"] or is_ours(header):
        if any(fnmatchcase(header, pattern) for pattern in MAY_USE[folder]):
            return None
        return f"{folder}/ may not include {header}; it may use {', '.join(MAY_USE[folder])}"
    for pattern, users in LIBRARY_USERS.items():
        if fnmatchcase(header, pattern) and folder not in users:
            return f"<{header}> is only for {', '.join(users)}"
    return None


def objections(path: Path) -> Iterator[str]:
    folder = next((name for name in MAY_USE if path.is_relative_to(name)), None)
    if folder is None:
        yield f"{path}: its folder has no row in .ci/includes.py"
        return
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1):
        if cause := objection(path, folder, line):
            yield f"{path}:{number}: {cause}"


def main() -> int:
    tops = [top for top in Path().iterdir() if not top.name.startswith((".", "build"))]
    files = sorted(path for top in tops for path in top.rglob("*") if path.suffix in SUFFIXES)
    found = [cause for path in files for cause in objections(path)]
    print(*found, f"{len(files)} files read; includes that go the wrong way: {len(found)}", sep="\n")
    return 1 if found or not files else 0


if __name__ == "__main__":
    sys.exit(main())
