"""Times `rehab prescribe` on one spreadsheet of 10,000 different patients, start to exit.

Usage: python benches/knee_sheet.py target/release/spotter
"""

import csv
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PATIENTS = 10_000
RUNS = 5


def write_sheet(path: Path) -> None:
    header = Path("examples/knee-clinic.csv").read_text().splitlines()[0].split(",")
    items = header[header.index("s1") :]
    rng = random.Random(1)
    with path.open("w", newline="") as file:
        sheet = csv.DictWriter(file, header)
        sheet.writeheader()
        for number in range(PATIENTS):
            severity = rng.uniform(1, 4)
            row = {
                "id": f"K-{number}",
                "age": rng.randint(55, 95),
                "gender": rng.choice(["female", "male"]),
                "stands": rng.randint(3, 22),
                "trunk_sway": rng.choice(["absent", "absent", "present"]),
                "hip_sway": rng.choice(["absent", "absent", "present"]),
                "knee_alignment": rng.choice(["normal", "valgus", "varus"]),
                "toe_touch": rng.choice(["can", "cannot"]),
                "red_flags": "none",
                "scale": "1-5",
            }
            answers = {item: min(5, max(1, round(rng.gauss(severity, 0.7)))) for item in items}
            sheet.writerow(row | answers)


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        clinic = Path(folder) / "clinic.csv"
        write_sheet(clinic)
        for name, flags in (("text", []), ("json", ["--json"])):
            prescribe = [sys.argv[1], "rehab", "prescribe", str(clinic), *flags]
            median = statistics.median(seconds(prescribe) for _ in range(RUNS))
            print(f"{PATIENTS} patients as {name}: {median:.2f} s (median of {RUNS})")
