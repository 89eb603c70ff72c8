"""Starts `spotter serve` on loopback and talks to it, for the checks and benchmarks."""

import http.client
import json
import os
import signal
import subprocess
from dataclasses import dataclass
from pathlib import Path
from types import TracebackType
from typing import Any, Self
from urllib.parse import urlsplit

SPOTTER = os.environ.get("SPOTTER", str(Path(__file__).parent.parent / "target/release/spotter"))
# What a request raises when the server dies under it.
CUT_OFF = (OSError, http.client.HTTPException)


def cli(database: str, *arguments: str) -> Any:
    """The JSON that a command prints. It must succeed."""
    done = subprocess.run([SPOTTER, "--db", database, "--json", *arguments], capture_output=True, text=True)
    assert done.returncode == 0, f"spotter {' '.join(arguments)}: {done.stdout}{done.stderr}"
    return json.loads(done.stdout)


def create_business(database: str, name: str = "Gym") -> str:
    """Gives its owner's token."""
    return str(cli(database, "admin", "create-business", name)["token"])


def new_postgres_database(name: str) -> str:
    """Gives the URL of an empty database in the server that `postgres_start` started."""
    server = os.environ["POSTGRES_URL"]
    psql = Path(os.environ["POSTGRES_BIN"]) / "psql"
    subprocess.run([psql, "--quiet", server, "--command", f"CREATE DATABASE {name}"], check=True)
    return f"{server.rsplit('/', 1)[0]}/{name}"


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: Any


class Client:
    """One connection, so one thread's."""

    def __init__(self, url: str, token: str | None) -> None:
        self.connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=30)
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    def open(self, line: str, body: Any = None) -> http.client.HTTPResponse:
        """`line` is a method and a path. The body is sent as JSON, unless it is bytes."""
        method, path = line.split(" ")
        encoded = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        self.connection.request(method, path, encoded, self.headers)
        return self.connection.getresponse()

    def send(self, line: str, body: Any = None) -> Reply:
        response = self.open(line, body)
        content = response.read().decode()
        is_json = response.headers.get_content_type() == "application/json"
        return Reply(response.status, response.headers, json.loads(content) if is_json else content)

    def ask(self, line: str, body: Any = None) -> Any:
        """The body of a reply that must be a success."""
        reply = self.send(line, body)
        assert reply.status < 300, f"{line}: {reply.status} {reply.body}"
        return reply.body

    def list_all(self, path: str, key: str) -> list[Any]:
        page = self.ask(f"GET {path}?limit=1000")
        items = list(page[key])
        while "next" in page:
            page = self.ask(f"GET {path}?limit=1000&after={page['next']}")
            items += page[key]
        return items


class Server:
    """A `spotter serve` on a free port. At the end of a `with` block it must stop cleanly."""

    def __init__(
        self, database: str, log: str = "error", log_file: int | None = None, open_files: tuple[int, int] | None = None
    ) -> None:
        """`open_files` is the soft and the hard limit that it starts with."""
        command = [SPOTTER, "--db", database, "--json", "serve", "--listen", "127.0.0.1:0", "--log", log]
        if open_files:
            command = ["prlimit", f"--nofile={open_files[0]}:{open_files[1]}", *command]
        # A model that the developer has set up must not be sent test data.
        environment = {name: value for name, value in os.environ.items() if not name.startswith("SPOTTER_")}
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log_file, env=environment)
        assert self.process.stdout
        first = self.process.stdout.readline()
        assert first.startswith(b'{"url"'), f"the server did not start: {first + self.process.stdout.read()!r}"
        self.url: str = json.loads(first)["url"]

    def client(self, token: str | None = None) -> Client:
        return Client(self.url, token)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: BaseException | TracebackType | None) -> None:
        if kind is not None:
            self.kill()
        elif self.process.returncode is None:
            self.process.send_signal(signal.SIGTERM)
            assert self.process.wait(timeout=30) == 0, "the server did not stop cleanly"
