"""Checks format and style. Usage: lint.py BUILD CACHE

clang-tidy is slow, so a pass is remembered under a hash of everything that could change its verdict.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDERS = [ROOT / name for name in ("app", "core", "tests", "ui")]
INCLUDE = re.compile(r'^#include "(.+)"', re.MULTILINE)


def with_our_headers(source: Path) -> list[Path]:
    files = [source]
    for file in files:
        for name in INCLUDE.findall(file.read_text()):
            files += [folder / name for folder in FOLDERS if (folder / name).exists() and folder / name not in files]
    return files


def compiler_flags(command: str) -> list[str]:
    """GCC's command without its input, its output, and the precompiled header that Clang cannot read."""
    flags = re.sub(r' -Winvalid-pch| -include ("[^"]+"|\S+)| -mno-direct-extern-access| -o .*', "", command)
    return [*shlex.split(flags)[1:], f"-isystem{sys.prefix}/include"]


def tidy(source: Path, command: str, cache: Path) -> bool:
    flags = compiler_flags(command)
    inputs = [*flags, *(file.read_text() for file in [ROOT / ".clang-tidy", *with_our_headers(source)])]
    passed = cache / hashlib.sha256("\0".join(inputs).replace(str(ROOT), "").encode()).hexdigest()
    if not passed.exists():
        arguments = ["clang-tidy", "--quiet", str(source), "--", *flags]
        done = subprocess.run(arguments, capture_output=True, text=True, check=False)
        if done.returncode:
            print(done.stdout or done.stderr, flush=True)
            return False
        passed.touch()
    return True


def main(build: Path, cache: Path) -> bool:
    cache.mkdir(parents=True, exist_ok=True)
    files = sorted(file for folder in FOLDERS for file in folder.rglob("*") if file.suffix in (".cpp", ".h"))
    checks = [
        ["clang-format", "--dry-run", "--Werror", *map(str, files)],
        ["ruff", "format", "--check", "--quiet", ".ci", "packaging", "tests"],
        ["ruff", "check", "--quiet", ".ci", "packaging", "tests"],
        ["mypy", "--strict", "--no-error-summary", ".ci/lint.py", "packaging"],
        ["shellcheck", "--external-sources", "run", ".ci/run", "packaging/environment.sh", "packaging/launcher.sh"],
        ["shellcheck", "resources/translations/extract.sh"],
    ]
    results = [subprocess.run(check, cwd=ROOT, check=False).returncode == 0 for check in checks]

    database = json.loads((build / "compile_commands.json").read_text())
    commands = {Path(entry["file"]).resolve(): entry["command"] for entry in database}
    sources = [file for file in files if file.suffix == ".cpp"]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results += pool.map(lambda source: tidy(source, commands[source], cache), sources)
    print(f"Lint: {results.count(False)} of {len(results)} checks failed")
    return all(results)


if __name__ == "__main__":
    sys.exit(0 if main(*map(Path, sys.argv[1:])) else 1)
