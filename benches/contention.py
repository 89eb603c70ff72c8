"""The parts of `load.py` in which one caller could keep another waiting. Run them through it."""

import json
import os
import resource
import sqlite3
import statistics
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from serving import Client, Server, create_business
from worst_plans import ROOM, request

SECONDS = 12
PLAN = "POST /api/training-session/generate-group-workout"
# The longest search, the largest reply, and the most blocks.
WORST = [request(8, 12, 3, effort="best"), request(500, 2, 12, equipment=None), request(100, 50, 12, effort="best")]


def planned_class(client: Client, name: str, size: int) -> str:
    """Gives its path under `/api`. Its members are `name-0` and so on."""
    roster = [f"{name}-{number}" for number in range(size)]
    for athlete in roster:
        client.ask("POST /api/athletes", {"id": athlete, "strength_capacity": "moderate", "skill_capacity": "moderate"})
    made = client.ask("POST /api/classes", {"name": name, "roster": roster, "equipment": ROOM})
    client.ask(f"POST /api/classes/{made['session_id']}/plan", {})
    return f"/classes/{made['session_id']}"


def timed(client: Client, line: str, body: object = None) -> tuple[int, float]:
    """The status and the milliseconds. The reply isn't parsed, which would slow the other threads."""
    started = time.perf_counter()
    response = client.open(line, body)
    while response.read(1 << 20):
        pass
    return response.status, (time.perf_counter() - started) * 1000


def summary(answers: list[tuple[int, float]]) -> str:
    times = sorted(ms for _, ms in answers)
    statuses = ", ".join(f"{count} of {status}" for status, count in Counter(it for it, _ in answers).items())
    p99 = times[len(times) * 99 // 100]
    return f"{statuses}; p50 {statistics.median(times):.0f} ms, p99 {p99:.0f} ms, slowest {times[-1]:.0f} ms"


def fairness(folder: Path) -> None:
    database = str(folder / "fair.db")
    greedy, modest = create_business(database, "Greedy"), create_business(database, "Modest")
    with Server(database) as server, ThreadPoolExecutor(8) as threads:
        path = planned_class(server.client(modest), "evening", 12)
        end = time.monotonic() + SECONDS

        def repeat(token: str, lines: list[str], body: object, pause: float) -> list[tuple[int, float]]:
            client, answers = server.client(token), list[tuple[int, float]]()
            while time.monotonic() < end:
                answers.append(timed(client, lines[len(answers) % len(lines)], body))
                time.sleep(pause)
            return answers

        pages = ["/", f"{path}/floor", f"{path}/plan", "/athletes", f"/api{path}/roster/evening-0/workout"]
        worst = [threads.submit(repeat, greedy, [PLAN], json.dumps(it).encode(), 0) for it in WORST * 2]
        reads = threads.submit(repeat, modest, [f"GET {page}" for page in pages], None, 0.01)
        plans = threads.submit(repeat, modest, [PLAN], request(6, 1, 1) | {"template": "full_body_bmf"}, 0.2)
        print("One business's worst plans, on 6 connections:", summary([it for one in worst for it in one.result()]))
        print("  another's pages meanwhile:", summary(reads.result()))
        print("  and its plans of six:", summary(plans.result()))


def processor_seconds(server: Server) -> float:
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def abandon(folder: Path) -> None:
    database = str(folder / "abandon.db")
    token = create_business(database)
    with Server(database) as server:
        clients = [server.client(token) for _ in range(2)]
        for client in clients:
            client.connection.request("POST", PLAN.split()[1], json.dumps(WORST[0]), client.headers)
        time.sleep(0.3)
        for client in clients:
            client.connection.close()
        before = processor_seconds(server)
        time.sleep(1.5)
        print(f"Two long plans take {processor_seconds(server) - before:.2f} s of a core after their callers hang up")


def locked(folder: Path) -> None:
    database = str(folder / "locked.db")
    token = create_business(database)
    with Server(database) as server, ThreadPoolExecutor(8) as threads, closing(sqlite3.connect(database)) as other:
        client = server.client(token)
        path = planned_class(client, "evening", 8)
        rows = client.ask(f"GET /api{path}/plan")["plan"]["blocks"][0]["assignments"]
        other.execute("BEGIN IMMEDIATE")

        def save(row: dict[str, str]) -> tuple[int, float]:
            sets = {"exercise": row["exercise"], "sets": [{"reps": 5}]}
            return timed(server.client(token), f"PUT /api{path}/roster/{row['client']}/sets", sets)

        saves = threads.map(save, rows)
        time.sleep(0.3)
        pages = [timed(client, f"GET {path}/{page}") for page in ["floor", "plan"]]
        other.rollback()
        print("The floor and the plan, while sets wait for a write lock:", summary(pages))
        print("  those sets:", summary(list(saves)))


def burst(folder: Path) -> None:
    database = str(folder / "burst.db")
    token = create_business(database)
    with Server(database) as server:
        paths = {f"c{number:02}": planned_class(server.client(token), f"c{number:02}", 30) for number in range(20)}
        lines = [f"POST /api{path}/roster/{name}-{at}/check-in" for at in range(30) for name, path in paths.items()]
        together = threading.Barrier(len(lines))

        def check_in(number: int) -> tuple[int, float]:
            client = server.client(token)
            together.wait()
            return timed(client, lines[number], {"intensity": "low", "avoid_joints": ["knees"] * (number % 7 == 0)})

        with ThreadPoolExecutor(len(lines)) as threads:
            answers = list(threads.map(check_in, range(len(lines))))
        print("600 check-ins at once, to 20 planned classes, a seventh with a new ache:", summary(answers))


def files(folder: Path) -> None:
    for hard in [256, resource.getrlimit(resource.RLIMIT_NOFILE)[1]]:
        database = str(folder / f"files-{hard}.db")
        token = create_business(database)
        with (folder / "log").open("w") as log, Server(database, "warn", log.fileno(), (256, hard)) as server:
            path = planned_class(server.client(token), "evening", 2)
            screens = [server.client(token) for _ in range(300)]
            streams = [screen.open(f"GET /api{path}/events") for screen in screens]
            probes = [timed(server.client(), "GET /healthz") for _ in range(20)]
        statuses, warnings = dict(Counter(it.status for it in streams)), (folder / "log").read_text().count("shedding")
        print(f"300 streams with 256 files allowed and a hard limit of {hard}: {statuses}, {warnings} warnings")
        print("  /healthz:", summary(probes))


PARTS: dict[str, Callable[[Path], None]] = {part.__name__: part for part in [fairness, abandon, locked, burst, files]}
