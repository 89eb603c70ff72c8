"""Times the worst legal plans that are known, each as a whole command on one core.

Usage: PYTHONPATH=checks python benches/worst_plans.py [WORD]...

Each case stands at a cap, or is a shape on which the search is slow. With words, it runs only the
cases whose names have one. It exits 1 if any takes 5 s or more, or isn't answered as expected.
"""

import json
import random
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from serving import SPOTTER, cli

MOST_SECONDS = 5
ROOM = {"barbell": 2, "bench": 2, "dumbbells": 6, "kettlebell": 3, "bands": 4, "cable_machine": 1, "pull_up_bar": 1}
LEVELS = ["low", "moderate", "high"]
LAPS = {"rounds": 3, "work_seconds": 40, "rest_seconds": 20, "round_rest_seconds": 60}
# So that 50,000 exercises fit in a JSON file.
LEFT_OUT = ("aliases", "name_zh", "cue", "easier", "harder", "secondary_patterns", "light_joints", "label_set")

Json = dict[str, Any]


def clients(chance: random.Random, count: int) -> list[Json]:
    return [
        {
            "user_id": f"client-{number}",
            "strength_capacity": chance.choice(LEVELS),
            "skill_capacity": chance.choice(LEVELS),
            "intensity": chance.choice(LEVELS),
            "muscle_target": chance.sample(["glutes", "chest", "lats", "core", "quads"], chance.randint(0, 2)),
            "avoid_joints": chance.sample(["knees", "shoulders", "wrists", "lower_back"], chance.randint(0, 1)),
        }
        for number in range(count)
    ]


def request(people: int, blocks: int, places: int, block: Json | None = None, **more: Any) -> Json:
    """In a room that is short of equipment. Unless `block` has filters, each takes every exercise."""
    shapes = [{"id": f"b{number}", "max_exercises": places, **(block or {})} for number in range(blocks)]
    template = {"id": "worst", "blocks": shapes, **more.pop("template", {})}
    return {"template": template, "equipment": ROOM, "clients": clients(random.Random(1), people), **more}


@dataclass
class Case:
    name: str
    request: Json
    command: tuple[str, ...] = ("plan",)
    # How many exercises the catalogue has, if it isn't the built-in one.
    exercises: int | None = None
    is_refused: bool = False


def cases(ids: list[str]) -> Iterator[Case]:
    best: Json = {"effort": "best", "warmup": True}
    timed: Json = {"minutes": 240, "share": {"bench": 3, "barbell": 3, "dumbbells": 2}, **best}
    asking = request(500, 4, 3, **best)
    for number, client in enumerate(asking["clients"]):
        client["exercise_requests"] = {"include": random.Random(number).sample(ids, 20)}
    written = request(7, 50, 12, **best)
    for number, block in enumerate(written["template"]["blocks"]):
        block["exercises"] = [{"exercise": it} for it in ids[12 * number : 12 * number + 12]]
    usual = {"equipment": ROOM, "clients": clients(random.Random(1), 500), **best}
    yield Case("8 clients, 12 blocks of 3, best", request(8, 12, 3, **best))
    yield Case("1 client, 50 blocks of 12, best", request(1, 50, 12, **best))
    yield Case("60 clients, 50 blocks of 12", request(60, 50, 12))
    yield Case("100 clients, 50 blocks of 12, best", request(100, 50, 12, **best))
    yield Case("the same, replanned for a bare room", request(100, 50, 12, equipment={}, **best), ("replan",))
    yield Case(
        "the same, asked why", request(100, 50, 12, **best), ("why", "--client", "client-0", "--exercise", ids[0])
    )
    yield Case("the same, with minutes and turns", request(100, 50, 12, **timed))
    yield Case("the same, of stand-ins", request(100, 50, 12, {"equipment_filter": {"required": ["sled"]}}, **best))
    yield Case("a circuit of 340 clients, 50 stations", request(340, 50, 1, template={"circuit": LAPS}, **best))
    yield Case("500 clients, the usual template, best", usual)
    yield Case("500 clients, 24 blocks of 1, minutes", request(500, 24, 1, **{**timed, "minutes": 60}))
    yield Case("500 clients, 2 blocks of 12, any equipment", request(500, 2, 12, equipment=None, **best))
    yield Case("500 clients with 20 requests each", asking)
    yield Case("a blueprint of 500 clients, 5 blocks", request(500, 5, 1), ("blueprint",))
    yield Case("5,000 exercises, 500 clients, 4 blocks of 6", request(500, 4, 6, **timed), exercises=5_000)
    yield Case("50,000 exercises, 80 clients, 1 block", request(80, 1, 12, **best), exercises=50_000)
    yield Case("50,000 exercises, 7 clients, 50 blocks of 12", request(7, 50, 12, **timed), exercises=50_000)
    yield Case("the same, with all 600 written", written, exercises=50_000)
    yield Case("500 clients, 50 blocks of 12", request(500, 50, 12), is_refused=True)


def catalogue(builtin: list[Json], size: int) -> list[Json]:
    """Copies of the built-in exercises, each copy with families of its own."""

    def copy(number: int) -> Json:
        turn, at = divmod(number, len(builtin))
        exercise = {key: value for key, value in builtin[at].items() if key not in LEFT_OUT}
        own = [key for key in ("id", "name", "family") if turn and exercise.get(key)]
        return exercise | {key: f"{exercise[key]}-{turn}" for key in own}

    return [copy(number) for number in range(size)]


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(folder: Path, case: Case, builtin: list[Json]) -> bool:
    file, reply, earlier = folder / "request.json", folder / "reply.json", folder / "earlier.json"
    file.write_text(json.dumps(case.request))
    command = [SPOTTER, "--db", str(folder / "none.db"), "--json"]
    if case.exercises:
        (folder / "catalogue.json").write_text(json.dumps(catalogue(builtin, case.exercises)))
        command += ["--catalog", str(folder / "catalogue.json")]
    verb, *options = case.command
    if verb == "replan":
        options += ["--from", str(earlier)]
        earlier.write_text(json.dumps(choices(case.request, command, folder)))
    before = processor_seconds()
    with reply.open("w") as out:
        status = subprocess.run([*command, "group", verb, str(file), *options], stdout=out, timeout=60).returncode
    seconds, megabytes = processor_seconds() - before, reply.stat().st_size / 1e6
    outcome = f"{megabytes:.0f} MB of JSON" if status == 0 else json.loads(reply.read_text())["error"]["message"]
    print(f"{seconds:5.2f} s  {case.name}: {outcome}", flush=True)
    return seconds < MOST_SECONDS and (status != 0) == case.is_refused


def choices(request: Json, command: list[str], folder: Path) -> Json:
    """The picks of a plan for the same class in the usual room."""
    (folder / "before.json").write_text(json.dumps({**request, "equipment": ROOM, "effort": "fast"}))
    plan = json.loads(subprocess.check_output([*command, "group", "plan", str(folder / "before.json")]))

    def picks(block: Json) -> list[Json]:
        return [{"client": row["client"], "exercise": row["exercise"]} for row in block["assignments"]]

    return {"blocks": [{"id": block["id"], "assignments": picks(block)} for block in plan["blocks"]]}


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        builtin = cli(str(folder / "none.db"), "exercises", "export")["exercises"]
        wanted = [
            case
            for case in cases([exercise["id"] for exercise in builtin])
            if any(word in case.name for word in sys.argv[1:] or [""])
        ]
        passed = [run(folder, case, builtin) for case in wanted]
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
