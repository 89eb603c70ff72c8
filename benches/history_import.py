"""Times `history import` on generated Strong exports, and one athlete's queries in a full database.

Usage: python3 benches/history_import.py [SPOTTER] [--crowd SETS]

Each time is the whole command's wall time, the median of three runs; memory is its peak resident
size. Every import starts from no database, and every set has a rest-timer row after it, as in a real
export. Exits 1 if 100,000 sets take over 2 s or 200 MB, or over 12 times what 10,000 take, or if
a file past a limit takes over 1 s to refuse.

`--crowd 5000000` instead times the queries beside that many sets of other athletes.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import datetime, timedelta
from pathlib import Path

HEADER = "Date,Workout Name,Duration,Exercise Name,Set Order,Weight,Reps,Distance,Seconds,Notes,Workout Notes,RPE\n"
MOVEMENTS = ["Squat", "Bench Press", "Deadlift", "Bent Over Row", "Overhead Press", "Bicep Curl", "Lunge", "Zorblat"]
NAMES = [f"{movement} ({kit})" for movement in MOVEMENTS for kit in ("Barbell", "Dumbbell", "Cable", "Machine")]
SETS_PER_EXERCISE, EXERCISES_PER_WORKOUT = 4, 5
RUNS = 3


def write_export(path: Path, sets: int, with_rests: bool = True) -> Path:
    chance = random.Random(1)
    with path.open("w") as file:
        file.write(HEADER)
        for number in range(sets // (SETS_PER_EXERCISE * EXERCISES_PER_WORKOUT)):
            started = datetime(2026, 1, 1, 7) - timedelta(hours=13 * number)
            for name in chance.sample(NAMES, EXERCISES_PER_WORKOUT):
                for order in range(1, SETS_PER_EXERCISE + 1):
                    weight, reps = chance.randint(4, 60) * 2.5, chance.randint(3, 12)
                    start = f'{started},"Day {number % 4}",1h 5m,"{name}"'
                    file.write(f'{start},{order},{weight},{reps}.0,0,0.0,"","",\n')
                    file.write(f"{start},Rest Timer,0,0.0,0,90.0,,,\n" if with_rests else "")
    return path


def write_own_sheet(path: Path, sets: int) -> Path:
    """The dearest kind to read: a time in words on every row, and its sets in one cell."""
    chance = random.Random(1)
    with path.open("w") as file:
        file.write("Date,Exercise,Sets x Reps x Weight\n")
        for number in range(sets // (SETS_PER_EXERCISE * EXERCISES_PER_WORKOUT)):
            for place, name in enumerate(chance.sample(NAMES, EXERCISES_PER_WORKOUT)):
                done = datetime(2026, 1, 1, 7, place * 10) - timedelta(days=number)
                packed = (
                    f"1x{chance.randint(3, 12)}x{chance.randint(4, 60) * 2.5}kg" for _ in range(SETS_PER_EXERCISE)
                )
                file.write(f'"{done:%A, %b %d, %Y at %I:%M%p}",{name},{";".join(packed)}\n')
    return path


def run(*command: str | Path) -> tuple[float, float]:
    """Seconds and peak megabytes."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6


def importing(spotter: str, database: Path, file: Path, athlete: str = "ana") -> tuple[float, float]:
    return run(spotter, "--db", database, "history", "import", file, "--athlete", athlete, "--new", "--unit", "kg")


def time_imports(spotter: str, folder: Path, sets: int, is_own: bool = False) -> tuple[float, float]:
    kind = "own sheet" if is_own else "export"
    file = (write_own_sheet if is_own else write_export)(folder / f"{sets}.csv", sets)
    databases = [folder / f"{kind}-{sets}-{number}.db" for number in range(RUNS)]
    first = [importing(spotter, database, file) for database in databases]
    again = [importing(spotter, database, file) for database in databases]
    seconds, megabytes = statistics.median(s for s, _ in first), max(mb for _, mb in first + again)
    seconds_again = statistics.median(s for s, _ in again)
    print(f"{sets:>7} sets, {kind}: {seconds:.3f} s, again {seconds_again:.3f} s, {megabytes:.0f} MB")
    return seconds, megabytes


def time_refusals(spotter: str, folder: Path) -> float:
    """The seconds that the slowest takes."""
    header, file, slowest = "Date,Exercise,Sets,Reps\n", folder / "too-much.csv", 0.0
    for limit, text in {
        "bytes": header + "x" * 51 * 2**20,
        "bytes in a row": header + "2026-02-03,Squat,1,5" + "," * 40 * 2**20,
        "rows": header + "2026-02-03,Squat,1,5\n" * 1_000_001,
        "sets": header + "2026-02-03,Squat,5,5\n" * 200_001,
        "sets in cells": header + "2026-02-03,Squat,,50x5\n" * 20_001,
        "exercises": header + "".join(f"2026-02-03,Lift {number},1,5\n" for number in range(900_000)),
    }.items():
        file.write_text(text)
        start = time.perf_counter()
        command = [spotter, "--db", str(folder / "none.db"), "history", "import", str(file), "--athlete", "ana"]
        done = subprocess.run(command, capture_output=True, text=True)
        seconds = time.perf_counter() - start
        assert "past the limit" in done.stderr, done.stderr
        print(f"too many {limit}: refused in {seconds:.2f} s")
        slowest = max(slowest, seconds)
    return slowest


def time_queries(spotter: str, folder: Path, crowd: int) -> None:
    database, each = folder / "crowd.db", 100_000
    importing(spotter, database, write_export(folder / "own.csv", 5_000))
    filler = write_export(folder / "other.csv", each, with_rests=False)
    for others in (0, crowd):
        for number in range(others // each):
            importing(spotter, database, filler, f"other-{number}")
        for command in (("history", "summary"), ("exercises", "suggest")):
            runs = [run(spotter, "--db", database, *command, "--athlete", "ana")[0] for _ in range(RUNS)]
            print(f"{' '.join(command)}, 5,000 sets beside {others:,}: {statistics.median(runs) * 1000:.0f} ms")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("spotter", nargs="?", default="target/release/spotter")
    parser.add_argument("--crowd", type=int, default=0)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        if arguments.crowd:
            time_queries(arguments.spotter, Path(name), arguments.crowd)
            return 0
        costs = {sets: time_imports(arguments.spotter, Path(name), sets) for sets in (10_000, 30_000, 100_000, 300_000)}
        own_sheet = time_imports(arguments.spotter, Path(name), 100_000, is_own=True)
        refusal = time_refusals(arguments.spotter, Path(name))
    for sets in (10_000, 30_000):
        print(f"{sets * 10:,} sets take {costs[sets * 10][0] / costs[sets][0]:.1f} times as long as {sets:,}")
    seconds, megabytes = map(max, costs[100_000], own_sheet)
    return int(seconds > 2 or megabytes > 200 or costs[100_000][0] > 12 * costs[10_000][0] or refusal > 1)


if __name__ == "__main__":
    sys.exit(main())
