"""Runs 20 live classes, each with 30 phones and a coach's plan page, and a TV, on one `spotter serve`.

Usage: PYTHONPATH=checks python benches/live_classes.py [DATABASE]

Each screen does as its script does: it follows its stream, and fetches its page whenever the pulse changes. The
database is a new SQLite file unless an empty one is named. It needs Linux's /proc. It exits with 1 if a request is
refused, or if the idle server takes 5% of a core.
"""

import asyncio
import json
import os
import random
import re
import resource
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Awaitable
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

from serving import Client, Server, create_business

CLASSES, PHONES, IDLE_SECONDS, TAPS, SECONDS_OF_TAPS = 20, 30, 20, 200, 10
# Longer than the server's pause between repeats of a pulse, by which each stream has settled.
SETTLING_SECONDS = 11
LEVELS = ["low", "moderate", "high"]


class Gym:
    """Counts the requests of all its screens."""

    def __init__(self, server: Server, token: str) -> None:
        self.server, self.staff = server, f"Authorization: Bearer {token}\r\n"
        self.statuses = Counter[int]()
        self.fetches = self.in_flight = 0
        self.last_shown = 0.0

    async def open(
        self, line: str, headers: str, body: str = ""
    ) -> tuple[int, asyncio.StreamReader, asyncio.StreamWriter]:
        url = urlsplit(self.server.url)
        reader, writer = await asyncio.open_connection(url.hostname, url.port)
        head = f"{line} HTTP/1.1\r\nHost: {url.netloc}\r\nConnection: close\r\nContent-Length: {len(body)}\r\n"
        writer.write(f"{head}{headers}\r\n{body}".encode())
        status = int((await reader.readline()).split()[1])
        self.statuses[status] += 1
        return status, reader, writer

    async def send(self, line: str, headers: str = "", body: str = "") -> int:
        self.in_flight += 1
        status, reader, writer = await self.open(line, headers, body)
        await reader.read()
        writer.close()
        self.in_flight -= 1
        return status

    async def submit(self, path: str, fields: dict[str, Any]) -> None:
        await self.send(f"POST {path}", "Content-Type: application/x-www-form-urlencoded\r\n", urlencode(fields))

    async def follow(self, page: str, events: str, headers: str) -> None:
        while True:
            status, reader, writer = await self.open(f"GET {events}", headers)
            shown = None
            while status < 400 and (line := await reader.readline()):
                if line.startswith(b"data:") and line != shown:
                    shown, self.fetches = line, self.fetches + 1
                    status = await self.send(f"GET {page}", headers)
                    self.last_shown = time.monotonic()
            writer.close()
            await asyncio.sleep(2)

    def processor_seconds(self) -> float:
        fields = Path(f"/proc/{self.server.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    async def report(self, title: str, *actions: Awaitable[object]) -> float:
        """Gives the share of a core that the server took, until its screens had been still for a second."""
        started, used, fetches, refused = time.monotonic(), self.processor_seconds(), self.fetches, self.refused()
        await asyncio.gather(*actions)
        ended = time.monotonic()
        while self.in_flight or time.monotonic() < max(ended, self.last_shown) + 1:
            await asyncio.sleep(0.1)
        share = (self.processor_seconds() - used) / (time.monotonic() - started)
        last = f", the last after {self.last_shown - started:.2f} s" if self.fetches > fetches else ""
        print(
            f"{title}: {self.fetches - fetches} pages fetched{last}; {self.refused() - refused} refused; "
            f"{share:.1%} of a core"
        )
        return share

    def refused(self) -> int:
        return sum(count for status, count in self.statuses.items() if status >= 400)


def planned_class(staff: Client, number: int) -> tuple[str, list[tuple[str, str]]]:
    """Its path, and each person's page with their first exercise. Everybody has checked in."""
    people = [f"member-{number * PHONES + seat}" for seat in range(PHONES)]
    for seat, person in enumerate(people):
        level = LEVELS[seat % len(LEVELS)]
        staff.ask("POST /api/athletes", {"id": person, "strength_capacity": level, "skill_capacity": level})
    path = "/classes/" + staff.ask("POST /api/classes", {"roster": people})["session_id"]
    links = {person: staff.ask(f"POST /api{path}/roster/{person}/link", {})["secret"] for person in people}
    for person in people:
        staff.ask(f"POST /api{path}/roster/{person}/check-in", {})
    picks = staff.ask(f"POST /api{path}/plan", {})["plan"]["blocks"][0]["assignments"]
    return path, [(f"/me/{links[pick['client']]}", pick["exercise"]) for pick in picks]


def paired_tv(server: Server, staff: Client) -> str:
    """Its Cookie header."""
    tv = server.client()
    for method in ["GET", "POST"]:
        cookie = tv.send(f"{method} /tv").headers["Set-Cookie"].partition(";")[0]
        tv.headers = {"Cookie": cookie, "Sec-Fetch-Site": "same-origin"}
    staff.ask("POST /api/screens", {"code": re.findall('class="code">([^<]*)', tv.ask("GET /tv"))[0], "name": "Wall"})
    return f"Cookie: {cookie}\r\n"


async def run(server: Server, token: str) -> bool:
    gym, staff, chance = Gym(server, token), server.client(token), random.Random(1)
    classes = dict(planned_class(staff, number) for number in range(CLASSES))
    phones = [phone for own in classes.values() for phone in own]
    screens = [(page, f"{page}/events", "") for page, _ in phones]
    screens += [(f"{path}/plan", f"/api{path}/events", gym.staff) for path in classes]
    screens.append(("/tv", "/tv/events", paired_tv(server, staff)))
    following = []

    async def arrive() -> None:
        for screen in screens:
            following.append(asyncio.create_task(gym.follow(*screen)))
            await asyncio.sleep(0.01)

    def cues(paths: list[str]) -> list[Awaitable[int]]:
        bodies = {
            path: {"version": server.client(token).ask(f"GET /api{path}")["version"], "cue": "next"} for path in paths
        }
        return [gym.send(f"POST /api{path}/run", gym.staff, json.dumps(body)) for path, body in bodies.items()]

    async def tap(page: str, exercise: str, after: float = 0) -> None:
        await asyncio.sleep(after)
        await gym.submit(f"{page}/rating", {"exercise": exercise, "rating": "like"})

    await gym.report(f"{len(screens)} screens connect, 100 a second", arrive())
    await gym.report("Every coach starts at the same moment", *cues(list(classes)))
    await gym.report("One coach goes to the next round", *cues(list(classes)[:1]))
    await gym.report("One person likes an exercise", tap(*phones[0]))
    taps = (tap(*phone, chance.uniform(0, SECONDS_OF_TAPS)) for phone in chance.sample(phones[1:], TAPS))
    await gym.report(f"{TAPS} people do in {SECONDS_OF_TAPS} s", *taps)
    await asyncio.sleep(SETTLING_SECONDS)
    idle = await gym.report(f"Idle for {IDLE_SECONDS} s", asyncio.sleep(IDLE_SECONDS))
    peak_mb = int(Path(f"/proc/{server.process.pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024
    print(f"Replies by status: {dict(gym.statuses)}; peak memory {peak_mb:.0f} MB")
    for task in following:
        assert task.cancel(), f"a screen failed: {task.exception()!r}"
    return gym.refused() == 0 and idle < 0.05


def main() -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with tempfile.TemporaryDirectory() as folder:
        database = sys.argv[1] if sys.argv[1:] else f"{folder}/live.db"
        token = create_business(database)
        with Server(database) as server:
            has_passed = asyncio.run(run(server, token))
    raise SystemExit(not has_passed)


if __name__ == "__main__":
    main()
