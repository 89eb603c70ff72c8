"""Spotter beside its peers, on the same inputs and one thread each.

The planner runs against CP-SAT and a plain greedy pass, and the resolver against RapidFuzz.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import resolver

SHARED = Path(__file__).resolve().parents[2] / "shared"
sys.path.insert(0, str(SHARED / "tools"))

from best_plan import solve  # noqa: E402
from make_request import make  # noqa: E402
from planmodel import Pick, Problem, read  # noqa: E402

# The planner was tuned on seeds under 100 and from 1,000.
FIRST_SEED = 100
RUNS = 3


@dataclass
class Spotter:
    program: str
    folder: Path

    def command(self, *arguments: str | Path) -> list[str]:
        return [self.program, "--json", "--db", str(self.folder / "none.db"), *map(str, arguments)]

    def plan_command(self, catalog: Path, request: Any) -> list[str]:
        (self.folder / "request.json").write_text(json.dumps(request))
        return self.command("--catalog", catalog, "--trust-labels", "group", "plan", self.folder / "request.json")

    def plan(self, catalog: Path, request: Any) -> tuple[Any, float]:
        """The objective, and the least `timings_ms.total` of a few runs."""
        plans = [json.loads(subprocess.check_output(self.plan_command(catalog, request))) for _ in range(RUNS)]
        return plans[0]["objective"], min(plan["timings_ms"]["total"] for plan in plans)


def greedy(problem: Problem) -> Any:
    """Block by block and client by client, the best-scored pick that is still legal."""
    picks: list[Pick] = []
    families: set[tuple[str, str]] = set()
    for block, shape in problem.blocks.items():
        in_use: Counter[str] = Counter()
        for who, client in problem.clients.items():
            held: set[str] = set()
            room = shape["max_exercises"]
            allowed = [(who, block, key) for key in client.scores if problem.allowed((who, block, key))]
            for pick in sorted(allowed, key=problem.own_value, reverse=True):
                family, needs = (who, problem.family(who, pick[2])), set(problem.exercises[pick[2]]["equipment"]) - held
                if room and family not in families and all(in_use[kind] < problem.capacity(kind) for kind in needs):
                    picks.append(pick)
                    families.add(family)
                    in_use.update(needs)
                    held |= needs
                    room -= 1
    return problem.objective(picks)


@dataclass
class Match:
    """One roster, planned by all three."""

    has_equal_ranks: bool
    short: float
    greedy_short: float
    milliseconds: float
    ratio: float


def match(spotter: Spotter, catalog: Path, request: Any, seconds: float) -> Match | None:
    """None if CP-SAT finds no plan in time."""
    problem = Problem(read(catalog), request)
    try:
        reference = solve(problem, seconds, 1)
    except SystemExit:
        return None
    best, (ours, milliseconds) = reference["objective"], spotter.plan(catalog, request)
    return Match(
        has_equal_ranks=(ours["slots"], ours["requests"]) >= (best["slots"], best["requests"]),
        short=100 * max(0, 1 - ours["value"] / best["value"]),
        greedy_short=100 * (1 - greedy(problem)["value"] / max(best["value"], ours["value"])),
        milliseconds=milliseconds,
        ratio=1000 * reference["found_seconds"] / milliseconds,
    )


def compare(spotter: Spotter, label: str, catalog: Path, requests: list[Any], seconds: float) -> list[Match]:
    """Prints a row of the table, for the rosters that CP-SAT can plan."""
    matches = [each for request in requests if (each := match(spotter, catalog, request, seconds))]
    if matches:
        print_row(label, matches)
    else:
        print(f"| {label} | CP-SAT finds no plan | | | | | | {spotter.plan(catalog, requests[0])[1]:.1f} | |")
    return matches


def print_row(label: str, matches: list[Match]) -> None:
    cells = [
        label,
        len(matches),
        sum(each.has_equal_ranks for each in matches),
        sum(each.short == 0 for each in matches),
        f"{statistics.mean(each.short for each in matches):.3f}%",
        f"{max(each.short for each in matches):.2f}%",
        f"{statistics.mean(each.greedy_short for each in matches):.1f}%",
        f"{statistics.median(each.milliseconds for each in matches):.1f}",
        f"{statistics.median(each.ratio for each in matches):.0f}",
    ]
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def growth(spotter: Spotter, catalog: Path) -> None:
    def milliseconds(size: int) -> float:
        return statistics.median(spotter.plan(catalog, make(read(catalog), size, FIRST_SEED + n))[1] for n in range(3))

    small, large = milliseconds(30), milliseconds(300)
    print(f"{catalog.stem}: 30 clients {small:.0f} ms, 300 clients {large:.0f} ms, {large / small:.1f} times")


def memory(spotter: Spotter, catalog: Path) -> None:
    rows = read(catalog)["exercises"]
    copies = [
        row | {key: f"{row[key]} {copy}" for key in ("id", "name", "family")} for copy in range(8) for row in rows
    ]
    large = spotter.folder / "large.json"
    large.write_text(json.dumps(copies[:5000]))
    # A small parent, because a child's peak counts what it was forked from.
    probe = "import resource as r, subprocess as s, sys; s.run(sys.argv[1:], stdout=s.DEVNULL, check=True);"
    probe += "print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
    command = spotter.plan_command(large, make(read(large), 500, FIRST_SEED))
    start = time.perf_counter()
    kilobytes = int(subprocess.check_output([sys.executable, "-c", probe, *command]))
    print(f"500 clients on 5,000 exercises: {kilobytes / 1024:.0f} MB, {time.perf_counter() - start:.1f} s")


def whole_process(spotter: Spotter) -> None:
    def milliseconds(command: list[str]) -> float:
        start = time.perf_counter()
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        return 1000 * (time.perf_counter() - start)

    example = Path(__file__).parents[1] / "examples/class.json"
    commands = [spotter.program, "--version"], spotter.command("group", "plan", example)
    version, plan = (statistics.median(milliseconds(command) for _ in range(100)) for command in commands)
    print(f"--version {version:.1f} ms, the example class {plan:.1f} ms, {plan / version:.1f} times")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("spotter", help="a release build")
    parser.add_argument("--sizes", type=int, nargs="+", default=[3, 6, 12, 30, 100])
    parser.add_argument("--rosters", type=int, default=10, help="of each size up to 12; a fifth as many of larger ones")
    parser.add_argument("--seconds", type=float, default=60, help="CP-SAT's limit for one roster")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        spotter = Spotter(args.spotter, Path(folder))
        builtin = spotter.folder / "built-in.json"
        builtin.write_bytes(subprocess.check_output(spotter.command("exercises", "export")))
        studio, scale = SHARED / "data/studio-catalog.json", SHARED / "data/scale-catalog.json"
        real = [json.loads(line) for line in (SHARED / "data/studio-requests.jsonl").read_text().splitlines()]
        print("| Rosters | Count | Equal ranks | Optimal | Mean short | Worst | Greedy short | ms | Times faster |")
        print("|---" * 9 + "|")
        small, large = compare(spotter, "studio, real", studio, real, args.seconds), list[Match]()
        for name, catalog in {"studio": studio, "scale": scale, "built-in": builtin}.items():
            for size in args.sizes:
                count = args.rosters if size <= 12 else max(1, args.rosters // 5)
                requests = [make(read(catalog), size, FIRST_SEED + number) for number in range(count)]
                matches = compare(spotter, f"{name}, {size}", catalog, requests, args.seconds)
                (small if size <= 12 else large).extend(matches)
        print_row("all up to 12", small)
        print_row("all", small + large)
        for catalog in (studio, builtin):
            growth(spotter, catalog)
        memory(spotter, scale)
        whole_process(spotter)
    resolver.compare(args.spotter, SHARED)


if __name__ == "__main__":
    main()
