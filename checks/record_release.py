"""Records a release for `server/tests/releases.rs`: a small database, its backup, and sample replies.

Run it once for each release, with $SPOTTER naming that release's binary.
"""

import json
import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from serving import SPOTTER, Client, Server, cli, create_business

ROOT = Path(__file__).parent.parent
CLINICIAN = {"email": "cleo@gym.example", "password": "a sample password"}
# What these hold depends on the choices made, so only their presence is kept in a computed reply.
OPEN_ENDED = {"alternatives", "equipment", "modifications", "shared_with", "timings_ms", "warnings"}

# A call, its body, and whether the reply is computed by rules that may improve.
Sample = tuple[str, Any, bool]


def example(name: str) -> Any:
    content = (ROOT / "examples" / name).read_bytes()
    return json.loads(content) if name.endswith(".json") else content


def fill_gym(owner: Client) -> list[Sample]:
    """Stores a little of everything, and gives the calls that read it back."""
    ana = {"id": "ana", "name": "Ana", "strength_capacity": "moderate", "avoid_joints": ["wrists"], "unit": "kg"}
    owner.ask("POST /api/athletes", ana)
    owner.ask("POST /api/athletes/ana/history", example("strong.csv"))
    owner.ask("POST /api/athletes/ana/history?column=notes=Felt", example("own-sheet.csv"))
    owner.ask("POST /api/athletes/ana/journal", {"text": "Slept badly"})
    owner.ask("POST /api/athletes/ana/goals", {"exercise": "push-up", "reps": 30, "by": "2099-06-01"})
    owner.ask("POST /api/catalog/import", example("own-exercises.csv"))
    owner.ask("POST /api/catalog/alias", {"exercise": "kettlebell-swing", "alias": "bell hikes"})
    owner.ask("POST /api/catalog/map", {"from": "CUSTOM:Zorblat_Raise", "to": "dumbbell-lateral-raise"})
    owner.ask("POST /api/catalog/hide", {"exercises": ["burpee"]})
    owner.ask("PUT /api/settings/equipment", {"equipment": {"dumbbells": 6, "bench": 2}})
    template = {"id": "short", "name": "Short", "blocks": [{"id": "A", "name": "A", "max_exercises": 1}]}
    owner.ask("POST /api/settings/templates", {"template": template})

    soon = datetime.now(UTC).date() + timedelta(days=3)
    sets = [{"exercise_id": "glute-bridge", "count": 3, "reps": 12}]
    workout = {"date": str(soon), "blocks": [{"sets": sets}]}
    workout_id = owner.ask("POST /api/athletes/ana/workouts", {"workouts": [workout]})["workouts"][0]["id"]
    programme = {"name": "Base", "start": str(soon + timedelta(days=7)), "builtin": "full-body-2"}
    programme_id = owner.ask("POST /api/athletes/ana/programmes", {"programme": programme})["programme"]["id"]

    morning = "/api/classes/" + owner.ask("POST /api/classes", {"name": "Morning", "roster": ["ana"]})["session_id"]
    owner.ask(f"POST {morning}/roster/ana/check-in", {"intensity": "low"})
    owner.ask(f"POST {morning}/plan", {})
    stored = ["/api/me", "/api/accounts", "/api/tokens", "/api/audit", "/api/athletes/ana", "/api/athletes/mei"]
    stored += ["/api/athletes/ana/history/summary", "/api/athletes/ana/programmes", f"/api/workouts/{workout_id}"]
    stored += ["/api/catalog/exercises/CUSTOM:Keg_Load", "/api/classes", f"{morning}/roster/ana/check-in"]
    stored += [f"/api/athletes/ana/{part}" for part in ("journal", "imports", "logs")] + ["/api/limits"]
    logs = [f"/api/athletes/ana/logs/{log['workout_id']}" for log in owner.ask("GET /api/athletes/ana/logs")["logs"]]
    computed = [
        *logs,
        "/api/athletes/ana/goals",
        "/api/settings",
        "/api/catalog?own=true",
        f"/api/programmes/{programme_id}?week=1",
    ]
    computed += [morning, f"{morning}/plan", f"{morning}/roster/ana/workout"]
    return [(f"GET {path}", None, path in computed) for path in stored + computed]


def fill_clinic(clinician: Client) -> list[Sample]:
    visit = clinician.ask("POST /api/rehab/prescribe?athlete=mei", example("knee-patient.json"))["visit"]
    clinician.ask(f"POST /api/athletes/mei/visits/{visit}/sign-off", {})
    return [("GET /api/athletes/mei/visits", None, False), (f"GET /api/athletes/mei/visits/{visit}", None, True)]


def requests() -> list[Sample]:
    return [
        ("POST /api/sign-in", CLINICIAN, False),
        ("POST /api/training-session/generate-group-workout", example("class.json"), True),
        ("POST /api/training-session/visualize-group-workout", {"clients": [{"user_id": "ana"}]}, True),
        ("POST /api/exercises/resolve", {"names": ["bell hikes", "rdl"]}, True),
        ("POST /api/exercises/suggest", {"athlete": "ana", "intents": [{"patterns": ["squat"]}]}, True),
        ("POST /api/checkin/parse", {"text": "left knee is sore, more glutes"}, True),
        ("POST /api/rehab/score", example("knee-patient.json"), False),
        ("POST /api/rehab/prescribe", example("knee-patient.json"), True),
        ("POST /api/athletes", {"id": "ben", "avoid_joints": ["kness"]}, True),
    ]


def is_open_ended(key: str, value: Any) -> bool:
    is_keyed_by_id = key == "exercises" and isinstance(value, dict)
    return key in OPEN_ENDED or is_keyed_by_id


def shape(value: Any) -> Any:
    """A computed reply, cut down to the first of each list."""
    if isinstance(value, dict):
        return {key: type(each)() if is_open_ended(key, each) else shape(each) for key, each in value.items()}
    return [shape(each) for each in value[:1]] if isinstance(value, list) else value


def answer(server: Server, token: str, sample: Sample) -> str:
    call, body, computed = sample
    reply = server.client(token).send(call, body)
    print(reply.status, call)
    if not computed:
        # Their wording is free to change.
        reply.body.pop("warnings", None)
    asked = {"at": datetime.now(UTC).isoformat(timespec="seconds"), "token": token, "call": call, "body": body}
    answered = {"status": reply.status, "computed": computed, "reply": shape(reply.body) if computed else reply.body}
    return json.dumps(asked | answered, ensure_ascii=False, separators=(",", ":")) + "\n"


def record(database: str, folder: Path) -> None:
    owner = create_business(database)
    with Server(database) as server:
        ask = server.client(owner).ask
        account = ask("POST /api/accounts", {"name": "Cleo", "role": "clinician", **CLINICIAN})
        clinician = ask("POST /api/tokens", {"name": "tablet", "account": account["id"]})["token"]
        clinic, gym = fill_clinic(server.client(clinician)), fill_gym(server.client(owner))

        folder.mkdir(parents=True)
        cli(database, "backup", str(folder / "backup.jsonl"))
        with closing(sqlite3.connect(database)) as connection:
            (folder / "database.sql").write_text("".join(f"{line}\n" for line in connection.iterdump()))
        lines = [answer(server, owner, sample) for sample in gym + requests()]
        lines += [answer(server, clinician, sample) for sample in clinic]
    (folder / "samples.jsonl").write_text("".join(lines))


def main() -> None:
    version = subprocess.check_output([SPOTTER, "--version"], text=True).split()[-1]
    folder = ROOT / "crates/spotter/tests/data/releases" / version
    if folder.exists():
        sys.exit(f"{version} is recorded already, and a record is never changed")
    # The test's fixed clock is in UTC.
    os.environ["TZ"] = "UTC"
    with tempfile.TemporaryDirectory() as scratch:
        record(f"{scratch}/spotter.db", folder)


if __name__ == "__main__":
    main()
