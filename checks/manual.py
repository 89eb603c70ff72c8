"""Follows every link and runs every command in the manual, or in the pages named.

A link to a file must find it, and one to a heading must find that too. Commands are in ```console blocks.
Each page starts on an empty database, in a scratch folder with a copy of examples/. A command
starts with `$ ` and goes on after a final backslash; the other lines of a block are its output.
It must exit 0, unless a comment at its end has:

- `exits N`: it must exit with N.
- `Ctrl-C`: it serves until stopped. It must print an address, and then stop cleanly.
"""

import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from serving import SPOTTER, Client

ROOT = Path(__file__).parent.parent
BLOCK = re.compile(r"^ *```console\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^ *\$ ((?:.*\\\n)*.*)", re.MULTILINE)
CODE = re.compile(r"^ *```.*?^ *```", re.MULTILINE | re.DOTALL)
LINK = re.compile(r'(?:\]\(|<img src=")(?!https?:)([^)"\s]+)')
HEADING = re.compile(r"^#+ (.*)", re.MULTILINE)
PATIENCE_SECONDS = 60


def prose(page: Path) -> str:
    return CODE.sub("", page.read_text())


def anchors(page: Path) -> set[str]:
    """Each heading, as GitHub spells it in an address."""
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in HEADING.findall(prose(page))}


def broken_links(page: Path) -> Iterator[str]:
    for link in LINK.findall(prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


def commands(page: str) -> Iterator[tuple[int, str]]:
    """Each with its line number."""
    for block in BLOCK.finditer(page):
        for command in COMMAND.finditer(page, *block.span(1)):
            yield page.count("\n", 0, command.start()) + 1, command[1]


def prepare(folder: Path) -> dict[str, str]:
    """Gives an environment with none of the developer's own databases, models or keys."""
    shutil.copytree(ROOT / "examples", folder / "examples")
    (folder / "bin").mkdir()
    (folder / "bin/spotter").symlink_to(Path(SPOTTER).resolve())
    return {"HOME": str(folder), "PATH": f"{folder}/bin:{os.environ['PATH']}", "SPOTTER_LISTEN": "127.0.0.1:0"}


def fault_in(command: str, folder: Path, environment: dict[str, str]) -> str | None:
    serves = re.search(r"\s# .*Ctrl-C", command)
    stated = re.search(r"\s# .*\bexits (\d+)", command)
    expected = int(stated[1]) if stated else 0
    log = folder / "output.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            ["bash", "-o", "pipefail", "-c", command],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    try:
        if serves and not interrupt_once_serving(process, log):
            return f"did not serve\n{log.read_text()}"
        code = process.wait(PATIENCE_SECONDS)
    except subprocess.TimeoutExpired:
        return "did not end"
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
    return None if code == expected else f"exited {code}, not {expected}\n{log.read_text()}"


def interrupt_once_serving(process: subprocess.Popen[bytes], log: Path) -> bool:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        if address := re.search(r"http://[\d.]+:\d+", log.read_text()):
            # Once it answers, it is listening for the signal too.
            Client(address[0], None).ask("GET /healthz")
            os.killpg(process.pid, signal.SIGINT)
            return True
        time.sleep(0.05)
    return False


def main() -> None:
    pages = [Path(name) for name in sys.argv[1:]] or sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
    broken = [f"{os.path.relpath(page)}: nothing is at {link}" for page in pages for link in broken_links(page)]
    print(*broken, f"{len(broken)} broken links", sep="\n")
    ran = failed = 0
    for page in pages:
        with tempfile.TemporaryDirectory() as scratch:
            environment = prepare(Path(scratch))
            for line, command in commands(page.read_text()):
                ran += 1
                if fault := fault_in(command, Path(scratch), environment):
                    failed += 1
                    print(f"{os.path.relpath(page)}:{line}: $ {command}\n{fault}")
    print(f"{ran} commands on {len(pages)} pages, of which {failed} failed")
    sys.exit(1 if broken or failed or not ran else 0)


if __name__ == "__main__":
    main()
