"""Imports every real export and every other kind of log, and kills an import half-way.

Usage: history.py SPOTTER EXPORTS_FOLDER LOGS_FOLDER. Each folder's truth.json has its files' true figures.
"""

import csv
import io
import json
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from typing import Any

SPOTTER, EXPORTS, LOGS = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
FIGURES = ("workouts", "sets", "volume_kg", "first_date", "last_date")


def spotter(database: Path, *arguments: str | Path) -> Any:
    done = subprocess.run([SPOTTER, "--db", database, "--json", *arguments], capture_output=True)
    assert done.returncode == 0, (arguments, done.stdout, done.stderr)
    return json.loads(done.stdout)


def summary(database: Path) -> Any:
    return spotter(database, "history", "summary", "--athlete", "ana")


def contents(database: Path) -> list[str]:
    with closing(sqlite3.connect(database)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return list(connection.iterdump())


def check_export(folder: Path, name: str, truth: dict[str, Any]) -> None:
    truth = truth | {"volume_kg": round(truth["volume_kg"] - truth["assistance_kg"], 1)}
    first, second, exported = folder / "first.db", folder / "second.db", folder / "exported.csv"
    command: list[str | Path] = ["history", "import", EXPORTS / name, "--athlete", "ana"]
    command += ["--unit", truth["unit"]] if truth["unit"] else []
    assert spotter(first, *command)["app"] == truth["app"], name
    found = summary(first)
    for field in FIGURES:
        assert found[field] == truth[field], f"{name}: {field} is {found[field]}, not {truth[field]}"

    before = contents(first)
    assert spotter(first, *command)["sets_already_stored"] == truth["sets"], name
    assert contents(first) == before, f"{name}: a second import changed the database"

    spotter(first, "history", "export", "--athlete", "ana", "--out", exported)
    spotter(second, "history", "import", exported, "--athlete", "ana")
    assert summary(second) == found, f"{name}: the export gives another summary"
    spotter(first, "history", "import", exported, "--athlete", "ana")
    assert contents(first) == before, f"{name}: its own export changed the database"
    print(f"{name}: {found['workouts']} workouts, {found['sets']} sets, {found['volume_kg']} kg")


def check_log(folder: Path, name: str, truth: dict[str, Any]) -> None:
    """It gives its true figures, with no answer but a unit that it lacks and a heading that was renamed."""
    database = folder / "gym.db"
    command: list[str | Path] = ["history", "import", LOGS / name, "--athlete", "ana"]
    command += ["--unit", truth["unit"]] if truth["unit"] else []
    command += ["--column", "exercise=menu"] if name == "strong-renamed-columns.csv" else []
    assert spotter(database, *command)["app"] == truth["app"], name
    before = contents(database)
    assert spotter(database, *command)["sets_already_stored"] == truth["sets"], name
    assert contents(database) == before, f"{name}: a second import changed the database"
    found = summary(database)
    sets = csv.DictReader(io.StringIO(spotter(database, "history", "export")["csv"]))
    found["seconds"] = sum(float(row["seconds"] or 0) for row in sets)
    for field in (*FIGURES, "seconds"):
        assert found[field] == truth[field], f"{name}: {field} is {found[field]}, not {truth[field]}"
    print(f"{name}: {found['sets']} sets, {found['seconds']} s")


def check_kill(folder: Path) -> None:
    """The write-ahead log grows only inside the import's transaction, which is when to kill."""
    database, log, long_file = folder / "gym.db", folder / "gym.db-wal", folder / "long.csv"
    rows = (f"{date(1990, 1, 1) + timedelta(row // 20)},Zorblat Raise,{row % 90},5\n" for row in range(200_000))
    long_file.write_text("Date,Exercise,Weight (kgs),Reps\n" + "".join(rows))
    spotter(database, "history", "import", "examples/strong.csv", "--athlete", "ana", "--unit", "kg")
    before = contents(database)

    command: list[str | Path] = ["history", "import", long_file, "--athlete", "ben", "--new"]
    with subprocess.Popen([SPOTTER, "--db", database, *command], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None and not (log.exists() and log.stat().st_size > 3_000_000):
            time.sleep(0.001)
        process.kill()
    assert process.returncode == -signal.SIGKILL, "the import ended before it could be killed"
    written = log.stat().st_size
    assert contents(database) == before, "a killed import changed the database"
    assert spotter(database, *command)["sets_added"] == 200_000
    print(f"an import killed after writing {written / 1e6:.1f} MB left the database as it was")


def main() -> None:
    for files, check in ((EXPORTS, check_export), (LOGS, check_log)):
        truths = json.loads((files / "truth.json").read_text())
        for name in sorted(truths.keys() | {file.name for file in files.glob("*.csv")}):
            with tempfile.TemporaryDirectory() as folder:
                check(Path(folder), name, truths[name])
    with tempfile.TemporaryDirectory() as folder:
        check_kill(Path(folder))


if __name__ == "__main__":
    main()
