"""The resolver beside RapidFuzz's `extractOne` with `WRatio`: the same names and catalogue, one thread each."""

import argparse
import json
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from rapidfuzz import fuzz, process, utils

# Spotter answers a repeated name once, so each copy ends in another number of spaces.
COPIES = 30
RUNS = 5
# RapidFuzz has no idea of "unsure", so it is scored at each of these cut-offs.
CUTOFFS = (0, 90, 95)


def fastest(work: Callable[[], object]) -> float:
    def seconds() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return min(seconds() for _ in range(RUNS))


def spotter_side(spotter: str, catalog: Path, names: list[str]) -> tuple[float, dict[str, str]]:
    """Seconds for each further name given to the whole program, its JSON output included, and the answers."""
    with tempfile.TemporaryDirectory() as folder:
        options = ["--json", "--db", f"{folder}/empty.db", "--catalog", str(catalog)]
        command = [spotter, *options, "exercises", "resolve", "--file", "-"]

        def resolve(copies: int) -> bytes:
            lines = "\n".join(name + " " * copy for copy in range(copies) for name in names)
            return subprocess.run(command, input=lines.encode(), capture_output=True, check=True).stdout

        resolved = json.loads(resolve(1))["resolved"]
        extra = fastest(lambda: resolve(1 + COPIES)) - fastest(lambda: resolve(1))
    answers = {name: match["id"].removeprefix("EXERCISE:") for name, match in resolved.items()}
    return extra / (COPIES * len(names)), answers


def rapidfuzz_side(catalog: Path, names: list[str]) -> tuple[float, dict[str, tuple[str, float]]]:
    """Seconds for each name, with the catalogue's names prepared beforehand, and each answer with its score."""
    exercises = json.loads(catalog.read_text(encoding="utf-8"))
    choices = [utils.default_process(exercise["name"]) for exercise in exercises]

    def extract() -> list[Any]:
        return [process.extractOne(utils.default_process(name), choices, scorer=fuzz.WRatio) for name in names]

    found = zip(names, extract(), strict=True)
    answers = {name: (exercises[index]["id"], score) for name, (_, score, index) in found}
    return fastest(extract) / len(names), answers


def quality(answers: dict[str, str], cases: list[Any]) -> str:
    right = sum(answers.get(case["query"]) in case["accept"] for case in cases)
    known = sum(case["kind"] == "known" for case in cases)
    return f"precision {right / max(1, len(answers)):.3f}, coverage {right / known:.3f}"


def compare(spotter: str, shared: Path) -> float:
    """Print both sides, and return how many times faster Spotter is."""
    catalog = shared / "data" / "free-exercise-db.json"
    labelled = (shared / "data" / "names-dev.jsonl").read_text(encoding="utf-8")
    cases = [json.loads(line) for line in labelled.splitlines()]
    names = [case["query"] for case in cases]
    ours, our_answers = spotter_side(spotter, catalog, names)
    theirs, scored = rapidfuzz_side(catalog, names)

    print(f"Resolver, {len(names)} names against free-exercise-db")
    print(f"  Spotter    {ours * 1e6:7.1f} µs a name  {quality(our_answers, cases)}")
    for cutoff in CUTOFFS:
        answers = {name: key for name, (key, score) in scored.items() if score >= cutoff}
        print(f"  RapidFuzz  {theirs * 1e6:7.1f} µs a name  {quality(answers, cases)}, taking scores from {cutoff}")
    print(f"  Spotter is {theirs / ours:.1f} times faster")
    return theirs / ours


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("spotter", help="path of the release binary")
    parser.add_argument("shared", type=Path, help="the folder that holds data/")
    arguments = parser.parse_args()
    compare(arguments.spotter, arguments.shared)
