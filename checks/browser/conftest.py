"""The fixtures of the browser tests, which `.ci/run browser` runs."""

import shutil
from collections.abc import Iterator
from pathlib import Path

import pytest
from harness import PLAIN_HOST, Site
from playwright.sync_api import Browser, expect, sync_playwright

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--no-proxy-server", f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1"]
        yield playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"), args=flags)


@pytest.fixture
def site(browser: Browser, tmp_path: Path) -> Iterator[Site]:
    """A server on an empty database."""
    site = Site(browser, "--db", str(tmp_path / "spotter.db"), "serve")
    yield site
    site.close()
    assert not site.errors
