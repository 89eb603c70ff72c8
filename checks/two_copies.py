"""Checks that two copies of the server on one PostgreSQL act as one, and that either can stop cleanly."""

import json
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPResponse

from serving import Client, Server, create_business, new_postgres_database

RACES = 40


def next_event(stream: HTTPResponse) -> bytes:
    return next(line for line in stream if line.startswith(b"data:"))


def check_in_reaches_the_other_screen(one: Server, other: Server, token: str, path: str) -> None:
    screen = other.client(token).open(f"GET {path}/events")
    first, started = next_event(screen), time.monotonic()
    one.client(token).ask(f"POST {path}/roster/ann/check-in", {"avoid_joints": ["rotator_cuff"]})
    assert next_event(screen) != first
    took = time.monotonic() - started
    assert "rotator_cuff" in json.dumps(other.client(token).ask(f"GET {path}"))
    print(f"A check-in on one copy reached a screen on the other in {took:.2f} s")


def a_new_link_ends_the_old_ones_stream(one: Server, other: Server, token: str, path: str) -> None:
    line = f"POST {path}/roster/ann/link"
    phone = other.client().open(f"GET /me/{one.client(token).ask(line, {})['secret']}/events")
    next_event(phone)
    one.client(token).ask(line, {})
    assert b"data:" not in phone.read()


def one_of_two_edits_wins(copies: list[Client], path: str) -> None:
    together = threading.Barrier(len(copies))

    def rename(copy: Client, name: str, version: int) -> int:
        together.wait()
        return copy.send(f"PATCH {path}", {"name": name, "version": version}).status

    with ThreadPoolExecutor(len(copies)) as pool:
        for race in range(RACES):
            version, names = copies[0].ask(f"GET {path}")["version"], [f"left {race}", f"right {race}"]
            statuses = list(pool.map(rename, copies, names, [version, version]))
            assert sorted(statuses) == [200, 409], statuses
            assert {copy.ask(f"GET {path}")["name"] for copy in copies} == {names[statuses.index(200)]}
    print(f"{RACES} pairs of simultaneous edits to {path.split('/')[2]}: each gave one 200 and one 409")


def revoking_reaches_the_other(one: Server, other: Server, token: str) -> None:
    made = one.client(token).ask("POST /api/tokens", {"name": "brief"})
    other.client(made["token"]).ask("GET /api/me")
    one.client(token).ask(f"DELETE /api/tokens/{made['id']}")
    assert other.client(made["token"]).send("GET /api/me").status == 401


def stopping_finishes_requests(leaving: Server, staying: Server, token: str, path: str) -> None:
    screen = leaving.client(token).open(f"GET {path}/events")
    slow, body = leaving.client(token), b'{"id": "last"}'
    headers = slow.headers | {"Content-Length": str(len(body)), "Expect": "100-continue"}
    slow.connection.request("POST", "/api/athletes", headers=headers)
    # The server asks for the body once the request is under way.
    assert slow.connection.sock.recv(100).startswith(b"HTTP/1.1 100")
    leaving.process.send_signal(signal.SIGTERM)
    screen.read()
    slow.connection.send(body)
    assert slow.connection.getresponse().status == 201
    assert leaving.process.wait(timeout=10) == 0
    staying.client(token).ask("GET /api/athletes/last")
    print("A copy that was told to stop ended its streams and finished the request in flight")


def main() -> None:
    database = new_postgres_database("copies")
    token = create_business(database)
    with Server(database) as one, Server(database) as other:
        copies = [one.client(token), other.client(token)]
        copies[0].ask("POST /api/athletes", {"id": "ann"})
        path = "/api/classes/" + copies[1].ask("POST /api/classes", {"roster": ["ann"]})["session_id"]
        check_in_reaches_the_other_screen(one, other, token, path)
        a_new_link_ends_the_old_ones_stream(one, other, token, path)
        one_of_two_edits_wins(copies, path)
        one_of_two_edits_wins(copies, "/api/athletes/ann")
        revoking_reaches_the_other(one, other, token)
        stopping_finishes_requests(one, other, token, path)


if __name__ == "__main__":
    main()
