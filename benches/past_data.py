"""Times every page of a studio that has one year behind it, and of the same studio with ten.

Usage: PYTHONPATH=checks python benches/past_data.py [--all]

It prints the pages that grew most, or with `--all` each one. It exits with 1 if a page took more than twice as
long, unless that page is asked to go through somebody's whole history.
"""

import html
import json
import os
import re
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from serving import SPOTTER, Client, Server

APP = Path(__file__).parent.parent / "crates/spotter"
MONTHS_A_YEAR, GROUPS, TIMES, SHOWN = 13, 4, 9, 12
WHOLE_HISTORY = re.compile(r"_all_time=true|doubted=true")
NAMED = ["/", "/attention", "/week", "/athletes", "/athletes/ana", "/clinic", "/settings/reports", "/settings/audit"]


def seed(folder: Path, file: Path) -> dict[str, tuple[str, list[str]]]:
    """Saves the demo's database. Gives each visitor's cookie, and the pages that they start from."""
    environment = os.environ | {"TMPDIR": str(folder)}
    with subprocess.Popen([SPOTTER, "--json", "demo"], stdout=subprocess.PIPE, env=environment) as demo:
        try:
            assert demo.stdout
            seats = json.loads(demo.stdout.readline())
            owner, clinician = (Client(seats[seat], None) for seat in ["url", "clinic_url"])
            for client, seat in [(owner, "url"), (clinician, "clinic_url")]:
                cookie = client.send(f"GET {urlsplit(seats[seat]).path}").headers["Set-Cookie"]
                client.headers = {"Cookie": cookie.partition(";")[0], "Sec-Fetch-Site": "same-origin"}
            today, last = (each["session_id"] for each in owner.ask("GET /api/classes?limit=2")["classes"])
            link = owner.ask(f"POST /api/classes/{today}/roster/ana/link", {})["secret"]
            login = {"email": "ana@gym.example", "password": "a long password"}
            owner.ask("POST /api/accounts", login | {"name": "Ana", "role": "client", "athlete": "ana"})
            member = Client(seats["url"], None).send("POST /api/sign-in", login).headers["Set-Cookie"]
            with (
                closing(sqlite3.connect(next(folder.glob("*/*.db")))) as source,
                closing(sqlite3.connect(file)) as copy,
            ):
                source.backup(copy)
        finally:
            demo.terminate()
    classes = [f"/classes/{today}", f"/classes/{last}"]
    searches = ["/athletes?query=silva", f"/classes/{today}/add?_search=silva"]
    return {
        "owner": (owner.headers["Cookie"], ["/athletes/ana", *classes, "/", "/attention", "/tv", *searches]),
        "clinician": (clinician.headers["Cookie"], ["/clinic/mei", "/clinic", "/clinic?query=chan"]),
        "member": (member.partition(";")[0], ["/", f"/me/{link}"]),
    }


def add_past(file: Path, first_year: int, years: int) -> str:
    with closing(sqlite3.connect(file)) as db:
        months = f"{first_year * MONTHS_A_YEAR} AS first_month, {years * MONTHS_A_YEAR} AS months"
        db.executescript(f"""
            PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -400000;
            CREATE TEMP TABLE size AS SELECT {months}, {GROUPS} AS groups;
            {(APP / "tests/data/older.sql").read_text()}
            PRAGMA journal_mode = WAL;
        """)
        tables = ["athletes", "classes", "logged_sets", "knee_visits", "audit_log"]
        return ", ".join(f"{db.execute(f'SELECT count(*) FROM {name}').fetchone()[0]:,} {name}" for name in tables)


def crawl(client: Client, starts: list[str], words: set[str]) -> list[str]:
    """One page of each kind. A part of a path that is not among `words` is an id."""

    def kind(address: str) -> str:
        url = urlsplit(address)
        parts = [it if it in words else re.sub(r"^(class-|import-|care-)?.*", r"\1*", it) for it in url.path.split("/")]
        query = [key + value[0] * (value[0] == "true") for key, value in parse_qs(url.query).items()]
        return " ".join(parts + sorted(query))

    waiting, seen, pages = list(starts), set(map(kind, starts)), []
    for address in waiting:
        response = client.open(f"GET {address}")
        text = response.read().decode(errors="replace")
        assert response.status < 500, address
        if response.status != 200 or response.headers.get_content_type() != "text/html":
            continue
        pages.append(address)
        for link in map(html.unescape, re.findall(r'<a [^>]*href="([/?][^"#]*)', text)):
            whole = urlsplit(address).path + link if link.startswith("?") else link
            if kind(whole) not in seen:
                seen.add(kind(whole))
                waiting.append(whole)
    return pages


def timed_ms(client: Client, address: str) -> float:
    started = time.perf_counter()
    response = client.open(f"GET {address}")
    response.read()
    assert response.status == 200, f"{address}: {response.status}"
    return (time.perf_counter() - started) * 1000


def measure(folder: Path) -> dict[tuple[str, str], list[float]]:
    small, large = folder / "one-year.db", folder / "ten-years.db"
    visitors = seed(folder, small)
    print("One year: ", add_past(small, 0, 1))
    shutil.copy(small, large)
    print("Ten years:", add_past(large, 1, 10))
    routes = " ".join(" ".join(re.findall(r'"(/[^" ]*)"', it.read_text())) for it in (APP / "src/web").rglob("*.rs"))
    times = {}
    with Server(str(small)) as young, Server(str(large)) as old:
        for visitor, (cookie, starts) in visitors.items():
            clients = [young.client(), old.client()]
            for client in clients:
                client.headers = {"Cookie": cookie}
            for address in crawl(clients[0], starts, set(re.split("[ /?]", " ".join([routes, *starts])))):
                # The two are asked in turn, so that a busy moment slows both.
                pairs = [[timed_ms(client, address) for client in clients] for _ in range(TIMES)]
                times[visitor, address] = [statistics.median(ms) for ms in zip(*pairs, strict=True)]
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        times = measure(Path(folder))
    growth = {page: old / young for page, (young, old) in times.items()}
    ranked = sorted(growth, key=lambda page: -growth[page])
    bounded = [page for page in ranked if not WHOLE_HISTORY.search(page[1])]
    named = [page for page in bounded if page[1] in NAMED or page[1].endswith("/add")]
    for title, pages in [
        ("The pages that grew most", bounded if "--all" in sys.argv else bounded[:SHOWN]),
        ("The main pages", named),
        ("Pages that are asked for a whole history", [page for page in ranked if page not in bounded]),
    ]:
        print(f"{title}, as the median of {TIMES} with one year and with ten:")
        for page in pages:
            print(f"  {growth[page]:5.2f} times {times[page][0]:7.2f} ms {times[page][1]:7.2f} ms ", *page)
    over = sum(growth[page] > 2 for page in bounded)
    print(f"{over} of {len(bounded)} pages took more than twice as long")
    raise SystemExit(over > 0)


if __name__ == "__main__":
    main()
