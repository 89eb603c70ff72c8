"""Fails unless every dependency may be shipped in an MIT-licensed binary.

With `--notices TARGET`, prints the licence texts that must travel with that target's binary instead.
"""

import argparse
import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parent.parent
# These ask for no more than a notice and, for MPL-2.0, a pointer to the unchanged source.
ALLOWED = {
    "0BSD",
    "Apache-2.0",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "BSL-1.0",
    "CC0-1.0",
    "CDLA-Permissive-2.0",
    "ISC",
    "MIT",
    "MIT-0",
    "MPL-2.0",
    "Unicode-3.0",
    "Unlicense",
    "Zlib",
}
NOTICE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)


def is_allowed(expression: str) -> bool:
    """Judges an SPDX expression, innermost brackets first. Older crates write `/` for `OR`."""
    while group := re.search(r"\(([^()]*)\)", expression):
        expression = expression.replace(group[0], "MIT" if is_allowed(group[1]) else "refused")
    choices = re.split(r" OR |/", expression)
    # An exception after WITH only grants more.
    return any(all(term.split(" WITH ")[0].strip() in ALLOWED for term in choice.split(" AND ")) for choice in choices)


def dependencies(*options: str) -> list[Any]:
    command = ["cargo", "metadata", "--format-version", "1", "--locked", *options]
    metadata = json.loads(subprocess.check_output(command, cwd=ROOT))
    return [package for package in metadata["packages"] if package["id"] not in metadata["workspace_members"]]


def describe(package: Any) -> str:
    return f"{package['name']} {package['version']} ({package['license']})"


def print_notices(target: str) -> None:
    users = defaultdict(list)
    for package in dependencies("--filter-platform", target):
        files = sorted(Path(package["manifest_path"]).parent.iterdir())
        texts = [file.read_text(errors="replace") for file in files if file.is_file() and NOTICE_FILE.match(file.name)]
        for text in texts or ["These crates name their licence and carry no copy of it."]:
            users[text.strip()].append(describe(package))
    print("Spotter is built with these crates, unchanged. The source of each is on crates.io.\n")
    for text, packages in users.items():
        print("=" * 80, *packages, "", text, "", sep="\n")


def check() -> None:
    assert is_allowed("(MIT OR GPL-2.0-only) AND Unicode-3.0")
    assert not is_allowed("(MIT OR Apache-2.0) AND GPL-3.0-only")
    packages = dependencies()
    if refused := [describe(package) for package in packages if not is_allowed(package["license"] or "")]:
        sys.exit("\n".join(["These licences are not on the allowed list:", *refused]))
    print(f"{len(packages)} dependencies, each under an allowed licence")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--notices", metavar="TARGET")
    if target := parser.parse_args().notices:
        print_notices(target)
    else:
        check()
