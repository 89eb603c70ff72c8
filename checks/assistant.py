"""An assistant: the official MCP client, connected to Spotter."""

import json
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import httpx2
import jsonschema
from anyio.from_thread import BlockingPortal, start_blocking_portal
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client
from serving import SPOTTER

EXAMPLES = Path(__file__).parent.parent / "examples"
NEXT_MONDAY = date.today() + timedelta(7 - date.today().weekday())
LEVELS = {"strength_capacity": "moderate", "skill_capacity": "moderate"}


def day(offset: int) -> str:
    return (NEXT_MONDAY + timedelta(offset)).isoformat()


def workout(offset: int, *ids: str) -> dict[str, Any]:
    sets = [{"exercise_id": id, "count": 3, "reps": 8} for id in ids]
    return {"date": day(offset), "blocks": [{"type": "main", "sets": sets}]}


def exercises_of(planned: Any) -> list[str]:
    return [sets["exercise_id"] for block in planned["blocks"] for sets in block["sets"]]


def example(name: str) -> Any:
    return json.loads((EXAMPLES / name).read_text())


def size(value: Any) -> int:
    """In bytes, as it is sent."""
    return len(json.dumps(value, separators=(",", ":"), ensure_ascii=False).encode())


class Assistant:
    """Checks every reply, refusals too, against its tool's output schema."""

    def __init__(self, portal: BlockingPortal, client: Client) -> None:
        self.portal, self.client = portal, client
        listed = portal.call(client.list_tools).tools
        self.tools = {tool.name: tool.model_dump(by_alias=True, exclude_none=True) for tool in listed}
        self.calls = 0

    def send(self, tool: str, arguments: Any) -> Any:
        """The whole result."""
        self.calls += 1
        result = self.portal.call(self.client.call_tool, tool, arguments).model_dump(by_alias=True, exclude_unset=True)
        jsonschema.validate(result["structuredContent"], self.tools[tool]["outputSchema"])
        assert json.loads(result["content"][0]["text"]) == result["structuredContent"]
        return result

    def ask(self, tool: str, /, **arguments: Any) -> Any:
        result = self.send(tool, arguments)
        assert not result["isError"], f"{tool}: {result['structuredContent']}"
        return result["structuredContent"]

    def refused(self, tool: str, /, **arguments: Any) -> Any:
        result = self.send(tool, arguments)
        assert result["isError"], f"{tool}: {result['structuredContent']}"
        return result["structuredContent"]["error"]


@contextmanager
def connected(client: AbstractAsyncContextManager[Client]) -> Iterator[Assistant]:
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(client) as entered:
        yield Assistant(portal, entered)


def database(folder: Path) -> str:
    return str(folder / "spotter.db")


@contextmanager
def over_stdio(folder: Path, *flags: str, mode: str = "auto") -> Iterator[Assistant]:
    """`mode` is `legacy` for the handshake that older clients make."""
    command = StdioServerParameters(command=SPOTTER, args=["--db", database(folder), *flags, "mcp"])
    with connected(Client(command, mode=mode, read_timeout_seconds=60)) as assistant:
        yield assistant


@contextmanager
def with_sam(folder: Path, **fields: Any) -> Iterator[Assistant]:
    """On a database with one athlete, and with no call counted yet."""
    with over_stdio(folder) as assistant:
        assistant.ask("save_athlete", user_id="sam", **(LEVELS | fields))
        assistant.calls = 0
        yield assistant


@asynccontextmanager
async def http_client(url: str, token: str, mode: str) -> AsyncIterator[Client]:
    async with (
        httpx2.AsyncClient(headers={"Authorization": f"Bearer {token}"}, trust_env=False, timeout=60) as http,
        Client(streamable_http_client(f"{url}/mcp", http_client=http), mode=mode) as client,
    ):
        yield client
