"""Times planning a week of 40 classes of 12, for members with two years of history.

Usage: PYTHONPATH=checks python benches/studio_week.py

160 members each come three times a week, and have logged as often for two years. The classes repeat
weekly, in a room that is short of equipment. A time is the whole of one `POST /api/week/plan` on
SQLite, which makes the week's 40 classes and stores each plan. It plans five weeks in turn, and
exits 1 if the slowest takes 1 s or more. `$SPOTTER` names another binary than the release build.
"""

import random
import statistics
import sys
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from history_import import HEADER
from serving import Client, Server, create_business
from worst_plans import ROOM

CLASSES, PLACES, VISITS_A_WEEK = 40, 12, 3
MEMBERS = CLASSES * PLACES // VISITS_A_WEEK
HISTORY_WEEKS, WEEKS_PLANNED, OPEN_DAYS = 104, 5, 6
TEMPLATES = ["full_body_bmf", "lower_body", "upper_body", "full_body_bmf", "circuit_training"]
LEVELS = ["low", "moderate", "high"]
# Each with a middling load in kilograms.
LIFTS = {
    "Squat (Barbell)": 70,
    "Bench Press (Barbell)": 50,
    "Deadlift (Barbell)": 90,
    "Overhead Press (Barbell)": 35,
    "Bent Over Row (Barbell)": 45,
    "Goblet Squat": 20,
    "Romanian Deadlift (Dumbbell)": 20,
    "Bench Press (Dumbbell)": 18,
    "Lat Pulldown (Cable)": 45,
    "Lateral Raise (Dumbbell)": 6,
    "Bicep Curl (Dumbbell)": 10,
    "Kettlebell Swing": 16,
}


def history(chance: random.Random, monday: date) -> bytes:
    """An export of five lifts a visit, three sets each, whose loads rise by a third over the years."""
    rows, strength = [HEADER], chance.uniform(0.6, 1.3)
    for week in range(HISTORY_WEEKS):
        for visit in range(VISITS_A_WEEK):
            day = monday - timedelta(weeks=HISTORY_WEEKS - week, days=-2 * visit)
            for name in chance.sample(list(LIFTS), 5):
                kg = round(LIFTS[name] * strength * (1 + week / HISTORY_WEEKS / 3))
                reps = chance.randint(6, 10)
                rows += [f'{day} 07:00:00,"Class",1h,"{name}",{at},{kg},{reps},0,0,"","",\n' for at in (1, 2, 3)]
    return "".join(rows).encode()


def fill(client: Client, monday: date) -> None:
    """The members, and a series for each class, whose first date was last week."""
    chance = random.Random(1)
    client.ask("PUT /api/settings/equipment", {"equipment": ROOM})
    for number in range(MEMBERS):
        member = {
            "id": f"m{number}",
            "strength_capacity": chance.choice(LEVELS),
            "skill_capacity": chance.choice(LEVELS),
            "avoid_joints": chance.sample(["knees", "shoulders", "wrists", "lower_back"], int(number % 4 == 0)),
        }
        client.ask("POST /api/athletes", member)
        client.ask(f"POST /api/athletes/m{number}/history?unit=kg", history(chance, monday))
    for number in range(CLASSES):
        first = {
            "date": str(monday + timedelta(days=number * OPEN_DAYS // CLASSES - 7)),
            "time": f"{6 + 2 * (number % 7):02}:00",
            "template": TEMPLATES[number % len(TEMPLATES)],
            "warmup": True,
            "roster": [f"m{(number * PLACES + place) % MEMBERS}" for place in range(PLACES)],
        }
        client.ask(f"PUT /api/classes/{client.ask('POST /api/classes', first)['session_id']}/repeat", {})


def timed(client: Client, line: str, body: Any = None) -> tuple[float, Any]:
    start = time.perf_counter()
    reply = client.ask(line, body)
    return time.perf_counter() - start, reply


def main() -> int:
    monday = date.today() - timedelta(days=date.today().weekday())
    with tempfile.TemporaryDirectory() as folder:
        database = str(Path(folder) / "studio.db")
        token = create_business(database)
        with Server(database) as server:
            client, times = server.client(token), []
            fill(client, monday)
            for ahead in range(1, WEEKS_PLANNED + 1):
                seconds, week = timed(client, "POST /api/week/plan", {"date": str(monday + timedelta(weeks=ahead))})
                assert len(week["planned"]) == CLASSES, week["failed"]
                assert all(entry["clients"] == PLACES for entry in week["entries"])
                times.append(seconds)
            attention = statistics.median(timed(client, "GET /api/attention")[0] for _ in range(5))
    print(f"a week of {CLASSES} classes of {PLACES}: median {statistics.median(times):.2f} s, worst {max(times):.2f} s")
    print(f"who needs a word, of {MEMBERS} members: median {attention:.2f} s")
    return int(max(times) >= 1)


if __name__ == "__main__":
    sys.exit(main())
