"""What Spotter writes: a failed write is a clear error that damages nothing, and an export runs no formula."""

import csv
import io
import os
import resource
import shutil
import subprocess
import tempfile
from pathlib import Path

NOBODY = 65534
HEADER = ["Date", "Workout Name", "Exercise Name", "Set Order", "Weight", "Reps", "Notes", "Workout Notes"]
FORMULAS = ["=1+1", "+cmd|' /C calc'!A0", "-2+3+cmd", "@SUM(A1)", " =1+1", "\t=1+1", 'a";=1+1', "a,=1+1"]
WRITERS = [
    "history export --out",
    "programme export --ics",
    "backup",
    "rehab prescribe patient.json --handout",
    "rehab prescribe patient.json --fhir",
    "catalog check own.csv --suggest",
]
PRINTERS = [
    "history export",
    "programme export --ics",
    "--json exercises export",
    "backup -",
    "rehab prescribe clinic.csv",
    "templates list",
]


def spotter(words: str, out: int = subprocess.PIPE, file_bytes: int | None = None) -> subprocess.CompletedProcess[str]:
    def limit() -> None:
        if file_bytes is not None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (file_bytes, file_bytes))

    command = ["./spotter", "--db", "data/spotter.db", *words.split()]
    return subprocess.run(command, stdout=out, stderr=subprocess.PIPE, text=True, preexec_fn=limit, timeout=30)


def succeeds(words: str) -> str:
    done = spotter(words)
    assert done.returncode == 0, done
    return done.stdout


def assert_refused(done: subprocess.CompletedProcess[str], naming: str) -> None:
    print(f"{' '.join(done.args[3:])}: {done.stderr.strip()}")
    assert done.returncode == 2 and "error: " in done.stderr and naming in done.stderr, done


def write_history(name: str, rows: list[list[str]]) -> None:
    with open(name, "w", newline="") as file:
        csv.writer(file).writerows([HEADER, *rows])


def check_formulas() -> None:
    rows = [
        [f"2026-01-{day + 10}", text, text + " zorblat", "1", "20", "5", text, text]
        for day, text in enumerate(FORMULAS)
    ]
    write_history("formulas.csv", rows)
    succeeds("history import formulas.csv --athlete ana --unit kg")
    cells = [cell for row in csv.reader(io.StringIO(succeeds("history export"))) for cell in row]
    assert "'@SUM(A1)" in cells, cells
    assert not [cell for cell in cells if cell.lstrip().startswith(("=", "+", "-", "@"))], cells


def check_standard_output() -> None:
    for words in PRINTERS:
        reader, writer = os.pipe()
        os.close(reader)
        done = spotter(words, out=writer)
        os.close(writer)
        # A reader that has seen enough is no error, but half a backup is no backup.
        if words == "backup -":
            assert_refused(done, "Broken pipe")
        else:
            assert done.returncode == 0 and "error" not in done.stderr, done
        with open("/dev/full", "w") as full:
            assert_refused(spotter(words, out=full.fileno()), "No space left")


def check_files() -> None:
    folder = Path("out")
    folder.mkdir()
    file = folder / "kept"
    for words in WRITERS:
        file.unlink(missing_ok=True)
        spotter(f"{words} {file}")
        before = file.read_bytes()
        # Under so small a limit, a command that reads the database may fail there first.
        assert_refused(spotter(f"{words} {file}", file_bytes=len(before) // 2), "written")
        folder.chmod(0o555)
        assert_refused(spotter(f"{words} {file}"), "permission denied")
        folder.chmod(0o755)
        assert list(folder.iterdir()) == [file] and file.read_bytes() == before, words


def check_database() -> None:
    before = succeeds("history export")
    write_history(
        "big.csv",
        [[f"2025-01-01 {n // 60}:{n % 60:02}", "a", "Squat", "1", "20", "5", "x" * 900, ""] for n in range(1400)],
    )
    assert_refused(spotter("history import big.csv --athlete ana --unit kg", file_bytes=500_000), "database file")
    assert succeeds("history export") == before
    Path("data/spotter.db").chmod(0o444)
    Path("data").chmod(0o555)
    assert_refused(spotter("history import big.csv --athlete ana --unit kg"), "readonly")
    Path("data").chmod(0o755)
    Path("data/spotter.db").chmod(0o644)
    assert succeeds("history export") == before
    succeeds("history import big.csv --athlete ana --unit kg")
    assert succeeds("history export") != before


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(os.environ["SPOTTER"], Path(folder, "spotter"))
        samples = {"knee-patient.json": "patient.json", "knee-clinic.csv": "clinic.csv", "own-exercises.csv": "own.csv"}
        for example, name in samples.items():
            shutil.copy(Path("examples", example), Path(folder, name))
        os.chdir(folder)
        # No folder is read-only to root.
        if os.geteuid() == 0:
            os.chown(folder, NOBODY, NOBODY)
            os.setuid(NOBODY)
        succeeds("athletes add ana --strength low --skill low")
        succeeds("programme create --builtin full-body-2 --start 2095-12-26")
        check_formulas()
        check_standard_output()
        check_files()
        check_database()


if __name__ == "__main__":
    main()
