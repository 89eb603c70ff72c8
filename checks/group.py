"""Holds group planning to the independent rules, scores and optimiser in the shared tools."""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

SHARED = Path(os.environ["SHARED"])
STUDIO = SHARED / "data/studio-catalog.json"
sys.path.insert(0, str(SHARED / "tools"))

from best_plan import solve  # noqa: E402
from make_request import make  # noqa: E402
from planmodel import Problem, read  # noqa: E402

NEVER = {
    "knees": "squat|lunge|jump|leg extension|step-up",
    "lower_back": "deadlift|good morning|bent-over|pendlay|t bar row",
    "shoulders": "overhead|shoulder press|dip|pull-up",
    "wrists": "push-up|burpee|crawl",
}


def spotter(folder: Path, command: str, request: Any, *flags: str) -> Any:
    (folder / "request.json").write_text(json.dumps(request))
    options = ["--json", "--db", str(folder / "none.db"), "--catalog", str(STUDIO), *flags]
    arguments = [os.environ["SPOTTER"], *options, "group", command, str(folder / "request.json")]
    return json.loads(subprocess.run(arguments, capture_output=True, check=True).stdout)


def lines(name: str) -> list[Any]:
    return [json.loads(line) for line in (SHARED / "data" / name).read_text().splitlines()]


def check_scores(folder: Path) -> None:
    cases = lines("score-cases.jsonl")
    for case in cases:
        [client] = spotter(folder, "blueprint", {"clients": [case["client"]]}, "--trust-labels")["clients"]
        assert {row["id"]: row["score"] for row in client["scored"]} == case["scores"], case["client"]
    print(f"{len(cases)} clients have the right scores")


def check_plans(folder: Path) -> None:
    catalog = read(STUDIO)
    requests = lines("studio-requests.jsonl") + [make(catalog, size, seed) for size in (6, 12) for seed in range(5)]
    optimal = 0
    for request in requests:
        plan = spotter(folder, "plan", request, "--trust-labels")
        (folder / "plan.json").write_text(json.dumps(plan))
        checker = [SHARED / "tools/check_plan.py", STUDIO, folder / "request.json", folder / "plan.json"]
        subprocess.run([sys.executable, *checker], check=True, stdout=subprocess.DEVNULL)
        ours, best = plan["objective"], solve(Problem(catalog, request), 60, 1)["objective"]
        assert (ours["slots"], ours["requests"]) == (best["slots"], best["requests"]), (ours, best)
        assert ours["value"] >= 0.995 * best["value"], (ours, best)
        optimal += ours["value"] == best["value"]
        bounded = spotter(folder, "plan", request | {"effort": "best"}, "--trust-labels")
        assert bounded["bound"] >= best["value"], (bounded["bound"], best)
        assert not bounded["proven"] or bounded["objective"] == best, (bounded["objective"], best)
    print(f"{len(requests)} plans pass the checker; {optimal} are the proven optimum")
    assert optimal >= 0.95 * len(requests)


def check_joints_despite_gaps(folder: Path) -> None:
    for joint, never in NEVER.items():
        client = {"user_id": "a", "strength_capacity": "high", "skill_capacity": "high", "avoid_joints": [joint]}
        [pool] = spotter(folder, "blueprint", {"clients": [client]})["clients"]
        wrong = [row["name"] for row in pool["scored"] if re.search(never, row["name"], re.IGNORECASE)]
        assert pool["scored"] and not wrong, (joint, wrong)
    print("the joint rules hold on the studio's catalogue, gaps and all")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for check in (check_scores, check_joints_despite_gaps, check_plans):
            check(Path(folder))


if __name__ == "__main__":
    main()
