"""Hold the resolver to its figures, and print its calibration table."""

import csv
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import score_names

SPOTTER = os.environ["SPOTTER"]
DATA = Path(os.environ["SHARED"], "data")
OWN_DATA = Path(__file__).parent / "data"
FREE_EXERCISE_DB = DATA / "free-exercise-db.json"

TARGETS = {"precision": 0.97, "coverage": 0.85, "top3": 0.95}
EXPORTS_TARGET = 0.95
LANGUAGE_TARGETS = {"precision": 0.98, "coverage": 0.85}
BANDS = [(0.9, 1.01), (0.5, 0.9), (0.1, 0.5), (0.0, 0.1)]
MOST_CALIBRATION_ERROR = 0.06
NAME_COLUMNS = {"Exercise Name", "Exercise", "exercise_title", "Name der Übung"}


def resolve(names: list[str], catalog: Path | None = None) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        options = ["--json", "--db", f"{folder}/empty.db", *(["--catalog", str(catalog)] if catalog else [])]
        command = [SPOTTER, *options, "exercises", "resolve", "--file", "-"]
        done = subprocess.run(command, input="\n".join(names).encode(), capture_output=True, check=True)
    return json.loads(done.stdout)


def lines_of(path: Path) -> list[str]:
    return [line for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]


def meets_targets() -> bool:
    figures, wrong = score_names.score(SPOTTER, DATA / "names-dev.jsonl")
    print(*(f"wrong: {line}" for line in wrong), sep="\n")
    for name, target in TARGETS.items():
        print(f"{name} {figures[name]:.3f} (target {target})")
    return all(figures[name] >= target for name, target in TARGETS.items())


def is_calibrated() -> bool:
    """Compare the first candidate's confidence with how often it is right, answered or asked."""
    cases = [json.loads(line) for line in lines_of(DATA / "names-dev.jsonl")]
    reply = resolve([case["query"] for case in cases], FREE_EXERCISE_DB)
    firsts = {query: asked["candidates"][0] for query, asked in reply["needs_clarification"].items()}
    firsts |= reply["resolved"]
    outcomes = [
        (first["confidence"], first["id"].removeprefix("EXERCISE:") in case["accept"])
        for case in cases
        if (first := firsts.get(case["query"]))
    ]
    print("| Confidence | Names | Mean confidence | Right |\n|---|---|---|---|")
    error = 0.0
    for low, high in BANDS:
        if band := [outcome for outcome in outcomes if low <= outcome[0] < high]:
            stated, right = (sum(column) / len(band) for column in zip(*band, strict=True))
            print(f"| {low} to {min(high, 1.0)} | {len(band)} | {stated:.2f} | {right:.2f} |")
            error += abs(stated - right) * len(band) / len(outcomes)
    print(f"calibration error {error:.3f} (at most {MOST_CALIBRATION_ERROR})")
    return error <= MOST_CALIBRATION_ERROR


def names_in(export: Path) -> set[str]:
    lines = export.read_text(encoding="utf-8-sig").splitlines(keepends=True)
    header, *rows = csv.reader(lines, delimiter=";" if ";" in lines[0] else ",")
    column = next(index for index, title in enumerate(header) if title in NAME_COLUMNS)
    # FitNotes leaves the commas in a name unquoted, which makes its row too long.
    return {",".join(row[column : column + 1 + max(0, len(row) - len(header))]).strip() for row in rows if row}


def knows_the_exports() -> bool:
    answers = dict(line.split("\t") for line in lines_of(OWN_DATA / "export-names.tsv"))
    names = sorted(set().union(*map(names_in, (DATA / "exports").glob("*.csv"))))
    resolved = resolve(names)["resolved"]
    missed = [name for name in names if resolved.get(name, {}).get("id") not in answers[name].split()]
    for name in missed:
        print(f"missed: {name} -> {resolved.get(name, {}).get('name', 'not resolved')}")
    print(f"exports: {len(names) - len(missed)} of {len(names)} names right (target {EXPORTS_TARGET})")
    return 1 - len(missed) / len(names) >= EXPORTS_TARGET


def knows_the_languages() -> bool:
    rows = [line.split("\t") for line in lines_of(OWN_DATA / "language-names.tsv")]
    resolved = resolve([name for _, name, _ in rows])["resolved"]
    is_met = True
    for language in dict.fromkeys(row[0] for row in rows):
        accepted = {name: ids.split() for each, name, ids in rows if each == language}
        answers = {name: resolved[name]["id"] for name in accepted if name in resolved}
        wrong = [f"{name} -> {answer}" for name, answer in answers.items() if answer not in accepted[name]]
        right = len(answers) - len(wrong)
        figures = {"precision": right / max(1, len(answers)), "coverage": right / len(accepted)}
        shown = (f"{name} {figures[name]:.3f} (target {target})" for name, target in LANGUAGE_TARGETS.items())
        print(f"{language}, {len(accepted)} names: {', '.join(shown)}", *wrong, sep="\n  wrong: ")
        is_met &= all(figures[name] >= target for name, target in LANGUAGE_TARGETS.items())
    return is_met


def refuses_nonsense() -> bool:
    cases = map(json.loads, lines_of(DATA / "names-dev.jsonl"))
    nonsense = lines_of(OWN_DATA / "not-exercises.txt") + [case["query"] for case in cases if case["kind"] == "junk"]
    taken = [name for catalog in (None, FREE_EXERCISE_DB) for name in resolve(nonsense, catalog)["resolved"]]
    print(f"nonsense: {len(taken)} of {len(nonsense)} resolved on either catalogue", *taken, sep="\n  ")
    return not taken


if __name__ == "__main__":
    results = [meets_targets(), is_calibrated(), knows_the_exports(), knows_the_languages(), refuses_nonsense()]
    sys.exit(0 if all(results) else 1)
