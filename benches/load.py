"""Loads `spotter serve` with wrk, which shares the machine with it, and times an athlete's pages at scale.

Usage: PYTHONPATH=checks python benches/load.py [PART]...

The parts are loads, throughput, overload and scale, and those of `contention.py`: fairness, abandon, locked, burst
and files. With none named, it runs them all.
It needs wrk and Linux's /proc. The server runs on SQLite with its default settings, logging each request.
"""

import json
import random
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import contention
from serving import Client, Server, create_business
from worst_plans import ROOM

SECONDS = 8
BUSINESSES, WORKOUTS, SETS_EACH = 1_000, 250, 20
LIFTS = ["Squat (Barbell)", "Bench Press (Barbell)", "Deadlift (Barbell)", "Pull Up", "Lateral Raise (Dumbbell)"]
PAGES = ["/athletes/ann", *(f"/api/athletes/ann/{page}" for page in ["history/summary", "briefing", "workouts"])]


def plans(chance: random.Random, count: int) -> list[str]:
    """Classes of six, each different, in a room that is short of equipment."""

    def client(number: int) -> dict[str, Any]:
        return {
            "user_id": f"client-{number}",
            "strength_capacity": chance.choice(["low", "moderate", "high"]),
            "skill_capacity": chance.choice(["low", "moderate", "high"]),
            "intensity": chance.choice(["low", "moderate", "high"]),
            "muscle_target": chance.sample(["glutes", "chest", "lats", "core", "quads"], chance.randint(0, 2)),
            "avoid_joints": chance.sample(["knees", "shoulders", "wrists", "lower_back"], chance.randint(0, 1)),
        }

    classes = ({"equipment": ROOM, "clients": [client(number) for number in range(6)]} for _ in range(count))
    return [f"/api/training-session/generate-group-workout {json.dumps(each)}" for each in classes]


def resolves(chance: random.Random, client: Client) -> list[str]:
    """Every exercise's name, one in a request, with two letters swapped so that none is an exact match."""

    def mistyped(name: str) -> str:
        at = chance.randrange(len(name) - 1)
        return name[:at] + name[at + 1] + name[at] + name[at + 2 :]

    names = [mistyped(exercise["name"].lower()) for exercise in client.ask("GET /api/catalog")["exercises"]]
    return [f"/api/exercises/resolve {json.dumps({'names': [name]})}" for name in names]


def processor_ticks() -> tuple[int, int]:
    """The time that a virtual machine's host has kept for others, and all time."""
    *others, stolen = map(int, Path("/proc/stat").read_text().split()[1:9])
    return stolen, stolen + sum(others)


class Bench:
    def __init__(self, folder: Path, server: Server, token: str) -> None:
        self.folder, self.server, self.token = folder, server, token
        self.ticks_at_start = processor_ticks()
        chance = random.Random(1)
        self.plans, self.resolves = plans(chance, 200), resolves(chance, server.client(token))
        self.mixed = self.plans[: len(self.resolves) // 10] + self.resolves
        chance.shuffle(self.mixed)

    def start(self, requests: list[str], connections: int) -> "subprocess.Popen[str]":
        file = self.folder / "requests"
        file.write_text("\n".join(requests))
        command = ["wrk", "--threads", "1", "--connections", str(connections), "--duration", str(SECONDS)]
        command += ["--timeout", "5", "--header", f"Authorization: Bearer {self.token}"]
        command += ["--script", str(Path(__file__).with_suffix(".lua")), self.server.url, "--", str(file)]
        self.ticks_at_start = processor_ticks()
        return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)

    def report(self, title: str, wrk: "subprocess.Popen[str]") -> None:
        run = json.loads(wrk.communicate()[0].splitlines()[-1])
        rates = ", ".join(f"{count / run['seconds']:,.0f}/s of {status}" for status, count in run["statuses"].items())
        status = Path(f"/proc/{self.server.process.pid}/status").read_text()
        peak_mb = int(status.partition("VmHWM:")[2].split()[0]) / 1024
        stolen, ticks = (now - then for now, then in zip(processor_ticks(), self.ticks_at_start, strict=True))
        print(
            f"{title}: {rates}; p50 {run['p50_ms']:.1f} ms, p99 {run['p99_ms']:.1f} ms; "
            f"{run['unanswered']} unanswered; peak memory {peak_mb:.0f} MB; {stolen / ticks:.0%} stolen"
        )

    def with_loads(self) -> None:
        """The same classes, of members on record who each have eight weeks of lifts."""
        client, chance = self.server.client(self.token), random.Random(2)
        requests = []
        for number, line in enumerate(self.plans[:40]):
            path, _, body = line.partition(" ")
            request = json.loads(body)
            for member in request["clients"]:
                member["user_id"] = name = f"{member['user_id']}-{number}"
                client.ask("POST /api/athletes", {"id": name})
                client.ask(f"POST /api/athletes/{name}/history?unit=kg", history(chance.randint(24, 28)))
            requests.append(f"{path} {json.dumps(request)}")
        assert '"load":' in json.dumps(client.ask(f"POST {path}", request)), "the plans have no loads"
        self.report("Plans with loads, 4 connections", self.start(requests, 4))

    def throughput(self) -> None:
        self.report("Plans, 4 connections", self.start(self.plans, 4))
        fast = [plan.replace("{", '{"effort": "fast", ', 1) for plan in self.plans]
        self.report("Plans at fast effort, 4 connections", self.start(fast, 4))
        self.report("Resolves, 16 connections", self.start(self.resolves, 16))
        self.report("One plan to ten resolves, 16 connections", self.start(self.mixed, 16))

    def overload(self) -> None:
        for connections in [160, 800]:
            wrk, probes = self.start(self.mixed, connections), []
            while wrk.poll() is None:
                probes.append(timed_ms(self.server.client(), "/healthz"))
                time.sleep(0.1)
            self.report(f"One plan to ten resolves, {connections} connections", wrk)
            print(f"  /healthz answered all {len(probes)} probes, the slowest in {max(probes):.0f} ms")


def timed_ms(client: Client, path: str) -> float:
    started = time.perf_counter()
    client.ask(f"GET {path}")
    return (time.perf_counter() - started) * 1000


def history(workouts: int = WORKOUTS) -> bytes:
    rows = ["Date,Workout Name,Duration,Exercise Name,Set Order,Weight,Reps"]
    for workout in range(workouts):
        day = date.today() - timedelta(days=2 * workout)
        for number in range(SETS_EACH):
            rows.append(f"{day} 07:00:00,A,45m,{LIFTS[number // 4]},{number % 4 + 1},{20 + workout % 40},8")
    return "\n".join(rows).encode()


def multiply(database: str) -> None:
    """Copies the one business, with each athlete's rows scattered among the others' as time would leave them."""
    with closing(sqlite3.connect(database)) as db:
        db.executescript(f"""
            PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF; PRAGMA cache_size = -500000;
            WITH RECURSIVE numbers(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM numbers WHERE n < {BUSINESSES})
            INSERT INTO businesses (id, name) SELECT 'gym-' || n, 'Gym' FROM numbers;
        """)
        for table in ["athletes", "accounts", "credentials", "logged_workouts", "logged_sets"]:
            columns = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
            changed = {"business_id": "b.id", "secret_hash": "iif(b.id = 'default', '', b.id) || secret_hash"}
            cells = ", ".join(changed.get(column, f"one.{column}") for column in columns)
            db.executescript(f"""
                CREATE TEMP TABLE one AS SELECT * FROM {table}; DELETE FROM {table};
                INSERT INTO {table} SELECT {cells} FROM one CROSS JOIN businesses b; DROP TABLE one;
            """)
        db.execute("PRAGMA journal_mode = WAL")


def scale(folder: Path) -> None:
    small, large = str(folder / "small.db"), str(folder / "large.db")
    token = create_business(small)
    with Server(small) as server:
        server.client(token).ask("POST /api/athletes/ann/history?unit=kg", history())
    Path(large).write_bytes(Path(small).read_bytes())
    multiply(large)
    size = f"{BUSINESSES:,} businesses and {BUSINESSES * WORKOUTS * SETS_EACH:,} sets"
    print(f"Median of 200 for an athlete with {WORKOUTS * SETS_EACH:,} sets, alone and then among {size}:")
    with Server(small) as alone, Server(large) as crowded:
        clients = [alone.client(token), crowded.client(token)]
        for page in PAGES:
            pairs = [[timed_ms(client, page) for client in clients] for _ in range(200)]
            print(f"  {page}:", " and ".join(f"{statistics.median(ms):.2f} ms" for ms in zip(*pairs, strict=True)))


def under_load(measure: Callable[[Bench], None]) -> Callable[[Path], None]:
    def run(folder: Path) -> None:
        database = str(folder / "load.db")
        token = create_business(database)
        with (folder / "log").open("w") as log, Server(database, "info", log.fileno()) as server:
            measure(Bench(folder, server, token))

    return run


def main() -> None:
    parts: dict[str, Callable[[Path], None]] = {
        "loads": under_load(Bench.with_loads),
        "throughput": under_load(Bench.throughput),
        "overload": under_load(Bench.overload),
        "scale": scale,
        **contention.PARTS,
    }
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as folder:
            parts[name](Path(folder))


if __name__ == "__main__":
    main()
