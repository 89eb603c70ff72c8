"""Input past each file limit is refused by name, with exit 2, in bounded memory and time."""

import io
import json
import os
import resource
import struct
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterable, Iterator
from itertools import chain, repeat
from pathlib import Path
from typing import NamedTuple

MB = 1024 * 1024
MEMORY = 512 * MB
# Of processor time, so that a busy machine fails no case. It catches work that runs away.
SECONDS = 10
# This catches a command that waits for ever.
MOST_WAIT_SECONDS = 120

PLAN = "group plan {} --equipment none"
CATALOG = "catalog check {}"
TEMPLATE = "group plan examples/class.json --template {}"
CLINIC = "rehab score {}"
PROTOCOL = "rehab protocols --load {}"
CHANGES = "rehab change {} --athlete ana"
HISTORY = "history import {} --athlete ana --unit kg"
NAMES = "exercises resolve --file {}"
ROOM = "group plan examples/class.json --equipment {}"
WORKOUTS = "workout create {} --athlete ana"
STRONG = b"Date,Workout Name,Exercise Name,Set Order,Weight,Reps\n"


class Case(NamedTuple):
    name: str
    command: str
    contents: bytes
    refusal: str


def filled(piece: bytes) -> bytes:
    """`piece` over and over, to just under the largest file."""
    return piece * (49 * MB // len(piece))


def as_json(value: object) -> bytes:
    return json.dumps(value).encode()


def workbook(rows: Iterable[bytes], strings: Iterable[bytes] = ()) -> bytes:
    parts: dict[str, Iterable[bytes]] = {
        "_rels/.rels": [
            b'<Relationships><Relationship Id="r" Target="xl/workbook.xml" Type="http://schemas.'
            b'openxmlformats.org/officeDocument/2006/relationships/officeDocument"/></Relationships>'
        ],
        "xl/workbook.xml": [b'<workbook><sheets><sheet name="a" r:id="r"/></sheets></workbook>'],
        "xl/_rels/workbook.xml.rels": [
            b'<Relationships><Relationship Id="r" Target="worksheets/a.xml" Type="http://schemas.'
            b'openxmlformats.org/officeDocument/2006/relationships/worksheet"/></Relationships>'
        ],
        "xl/sharedStrings.xml": chain([b"<sst><si><t>name</t></si>"], strings, [b"</sst>"]),
        "xl/worksheets/a.xml": chain(
            [b'<worksheet><sheetData><row><c t="s"><v>0</v></c></row>'], rows, [b"</sheetData></worksheet>"]
        ),
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, pieces in parts.items():
            with archive.open(name, "w") as part:
                part.writelines(pieces)
    return packed.getvalue()


def understated(archive: bytes) -> bytes:
    """The archive, claiming that its last part unpacks to one byte."""
    size_at = archive.rindex(b"PK\x01\x02") + 24
    return archive[:size_at] + struct.pack("<I", 1) + archive[size_at + 4 :]


def any_file() -> Iterator[Case]:
    for command in (PLAN, CATALOG, CLINIC, PROTOCOL, CHANGES, HISTORY, NAMES, WORKOUTS):
        yield Case("endless", command.replace("{}", "/dev/zero"), b"", "(50 MB) in a file")
    yield Case("51 MB", PLAN, b" " * (51 * MB), "(50 MB) in a file")
    yield Case("tiny names", NAMES, filled(b"a\n"), "10000 names")
    yield Case("a long name", NAMES, filled(b"a"), "200 characters")
    yield Case("kinds", ROOM, b",".join(b"kind%d" % n for n in range(1001)), "1000 kinds")


def json_files() -> Iterator[Case]:
    for command in (PLAN, CATALOG, TEMPLATE, CLINIC, PROTOCOL, CHANGES, WORKOUTS):
        yield Case("nesting", command, filled(b"["), "32 levels")
    yield Case("tiny items", CATALOG, b"[" + filled(b"0,") + b"0]", "100000 items")
    for item, refusal in ((b'{"a":0},', "200000 objects"), (b'[["a"]],', "2000000 values")):
        items = b"[" + item * 1000 + b"0],"
        yield Case(f"lists of {item.decode()}", CATALOG, b"[" + filled(items) + b"0]", refusal)
    client = {"name": "Ana", "strength_capacity": "low", "skill_capacity": "low"}
    clients = [client | {"name": f"c{n}"} for n in range(501)]
    yield Case("clients", PLAN, as_json({"clients": clients}), "500 clients")
    yield Case("a long name", PLAN, as_json({"clients": [client | {"name": "a" * 49 * MB}]}), "200 characters")
    yield Case(
        "a long word", PLAN, as_json({"clients": [client | {"avoid_joints": ["a" * 49 * MB]}]}), "200 characters"
    )
    yield Case("a long key", PLAN, as_json({"A" * 49 * MB: 1}), "200 characters")
    yield Case("exercises", CATALOG, as_json([{"name": f"e{n}"} for n in range(50_001)]), "50000 exercises")
    blocks = [{"id": f"b{n}", "name": "b", "max_exercises": 1} for n in range(51)]
    yield Case("blocks", TEMPLATE, as_json({"id": "t", "name": "t", "blocks": blocks}), "50 blocks")
    workouts = [{"date": "2027-01-08", "blocks": []}] * 101
    yield Case("workouts", WORKOUTS, as_json(workouts), "100 workouts")


def csv_files() -> Iterator[Case]:
    for command in (PLAN, CATALOG, CLINIC, HISTORY):
        yield Case("commas", command, filled(b","), "500 columns")
    yield Case("line ends", PLAN, filled(b"\n"), "is empty")
    yield Case("empty cells", PLAN, filled(b",,,,,,,,,\n"), "is empty")
    yield Case("quotes", PLAN, filled(b'"'), "100000 characters")
    yield Case("open quotes", PLAN, filled(b'"a,\n'), "no header")
    yield Case("one cell", CLINIC, filled(b"a"), "100000 characters")
    yield Case("long lists", CATALOG, b"name,aliases\n" + filled(b"a," + b"a;" * 999 + b"\n"), "5000000 cells")
    yield Case("clients", PLAN, b"name\n" + filled(b"a\n"), "500 clients")
    yield Case("exercises", CATALOG, b"name\n" + filled(b"a\n"), "50000 exercises")
    yield Case("wide rows", CATALOG, b"name\n" + filled(b"a" + b"," * 498 + b"\n"), "50000 exercises")
    yield Case("full rows", CATALOG, b"name\n" + filled(b"a," * 498 + b"\n"), "5000000 cells")
    yield Case("patients", CLINIC, b"id,age\n" + filled(b"a,1\n"), "50000 patients")
    yield Case("rows", HISTORY, STRONG + b"2026-01-05,a,Squat,1,20,5\n" * 1_000_001, "1000000 rows")


def workbooks() -> Iterator[Case]:
    bomb = workbook(repeat(b" " * MB, 1100))
    yield Case("unpacks to 1.1 GB", PLAN, bomb, "unpacked workbook")
    yield Case("and lies about it", PLAN, understated(bomb), "larger than its declared")
    cell = b'<c t="s"><v>1</v></c>'
    yield Case("a far column", PLAN, workbook([b'<row><c r="XFD1048576"><v>1</v></c></row>']), "500 columns")
    yield Case("rows", PLAN, workbook(repeat(b"<row><c><v>1</v></c></row>", 100_000)), "500 clients")
    far_cells = (b'<row><c r="SF%d"><v>1</v></c></row>' % row for row in range(2, 200_000))
    yield Case("sparse rows", HISTORY, workbook(far_cells), "5000000 cells")
    long_text = [b"<si><t>" + b"a" * 30_000 + b"</t></si>"]
    yield Case(
        "one text in every cell",
        CATALOG,
        workbook(repeat(b"<row>" + cell * 9 + b"</row>", 9000), long_text),
        "of text in a sheet",
    )
    yield Case("tiny texts", PLAN, workbook([], repeat(b"<si><t>a</t></si>" * 60_000, 60)), "of text in a sheet")


def cap_resources() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))


def is_refused(case: Case, folder: Path) -> bool:
    file = folder / "input"
    file.write_bytes(case.contents)
    words = [str(file) if word == "{}" else word for word in case.command.split()]
    command = [os.environ["SPOTTER"], "--db", str(folder / "spotter.db"), *words]
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic()
    try:
        done = subprocess.run(command, capture_output=True, timeout=MOST_WAIT_SECONDS, preexec_fn=cap_resources)
        code, message = done.returncode, done.stderr.decode()
    except subprocess.TimeoutExpired:
        code, message = -1, "timed out"
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    passed = code == 2 and case.refusal in message and len(message) < MB
    print(f"{' '.join(words[:2]):18} {case.name:24} {time.monotonic() - start:5.2f} s, {cpu:5.2f} s of CPU")
    if not passed:
        print(f"  FAILED: wanted exit 2 and {case.refusal!r}, got {code} and {message[:200]!r}")
    return passed


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder, "spotter.db")
        subprocess.run(
            [os.environ["SPOTTER"], "--db", database, "athletes", "add", "ana"], check=True, capture_output=True
        )
        cases = chain(any_file(), json_files(), csv_files(), workbooks())
        failed = sum(not is_refused(case, Path(folder)) for case in cases)
    sys.exit(f"{failed} failed" if failed else 0)


if __name__ == "__main__":
    main()
