"""A real server, real browsers on it, and what every page is held to."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, ConsoleMessage, Locator, Page, ViewportSize

PHONE: ViewportSize = {"width": 360, "height": 740}
LAPTOP: ViewportSize = {"width": 1280, "height": 800}
TV: ViewportSize = {"width": 1920, "height": 1080}
# The browser takes this for 127.0.0.1, but as on a gym's network it is no secure context.
PLAIN_HOST = "gym.test"
HEAVIEST_PAGE = 150_000
PASSWORD = "correct horse battery"
AWKWARD_NAMES = [
    "<script>alert(1)</script>",
    "Siobhán O'Brien",
    "陳大文",
    "Wolfeschlegelsteinhausenbergerdorff-Featherstonehaugh Maximiliana",
]

SERIOUS_FAULTS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .filter((fault) => ["serious", "critical"].includes(fault.impact))
    .map((fault) => `${fault.id}: ${fault.nodes[0].html} ${fault.nodes[0].failureSummary}`)"""
CONTRAST_FAULTS = SERIOUS_FAULTS.replace("resultTypes", 'runOnly: ["color-contrast"], resultTypes')
WEIGHT = """() => performance.getEntries()
    .filter((entry) => entry.entryType === "navigation" || entry.name.includes("/assets/"))
    .reduce((bytes, entry) => bytes + entry.decodedBodySize, 0)"""
# While `sessionStorage.now` is set the clock stands still, so two taps are close however slow the machine is.
HELD_CLOCK = "{ const now = Date.now; Date.now = () => Number(sessionStorage.now ?? now()); }"
# A test clicks faster than anybody can, and each click is meant, unless it is a double click or the clock is held.
EACH_CLICK_MEANT = """addEventListener("mousedown", ({ detail }) => {
    if (detail === 1 && !sessionStorage.now) delete sessionStorage.tap;
}, true)"""
SIDEWAYS = "() => document.documentElement.scrollWidth - document.documentElement.clientWidth"


class Site:
    """`spotter serve` or `spotter demo` on a free port, and the browsers that visit it."""

    def __init__(self, browser: Browser, *arguments: str) -> None:
        command = [os.environ["SPOTTER"], "--json", *arguments, "--listen", "127.0.0.1:0"]
        # A model or database that the developer has set up must not be sent test data.
        environment = {name: value for name, value in os.environ.items() if not name.startswith("SPOTTER_")}
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, env=environment | {"SPOTTER_LOG": "error"})
        assert self.process.stdout
        self.greeting: dict[str, str] = json.loads(self.process.stdout.readline())
        self.url = "/".join(self.greeting["url"].split("/")[:3])
        self.browser = browser
        self.pages: list[Page] = []
        self.errors: list[str] = []

    def device(self, size: ViewportSize = LAPTOP, signed_in_as: Page | None = None) -> Page:
        """A browser of its own. Its console errors fail the test, and it says yes to questions."""
        state = signed_in_as.context.storage_state() if signed_in_as else None
        page = self.browser.new_context(base_url=self.url, viewport=size, storage_state=state).new_page()
        page.set_default_timeout(20_000)
        page.add_init_script(EACH_CLICK_MEANT)
        page.on("console", self._note)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("dialog", lambda ask: ask.accept() if ask.type == "confirm" else self.errors.append(ask.message))
        self.pages.append(page)
        return page

    def owner(self, size: ViewportSize = LAPTOP) -> Page:
        """Sets the empty server up as its first visitor would."""
        page = self.device(size)
        page.goto("/")
        page.get_by_label("Set-up code").fill(self.greeting["setup_code"])
        page.get_by_label("Gym or clinic").fill("Northside Strength")
        page.get_by_label("Your name").fill("Sam Rivera")
        page.get_by_label("Email").fill("sam@example.com")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Set up").click()
        page.wait_for_url("/")
        return page

    def expect_errors(self, text: str) -> None:
        """Forgives the console errors that the test has just caused, such as a refusal's status."""
        assert any(text in error for error in self.errors), self.errors
        self.errors = [error for error in self.errors if text not in error]

    def close(self) -> None:
        for page in self.pages:
            page.context.close()
        self.process.terminate()
        self.process.wait(timeout=30)

    def _note(self, message: ConsoleMessage) -> None:
        if message.type == "error":
            self.errors.append(f"{message.location['url']}: {message.text}")


def api(page: Page, line: str, body: Any = None) -> Any:
    """Calls the API as whoever is signed in on `page`. `line` is a method and a path."""
    method, path = line.split(" ")
    origin = "/".join(page.url.split("/")[:3])
    reply = page.request.fetch(path, method=method, data=body, headers={"origin": origin})
    assert reply.ok, f"{line}: {reply.status} {reply.text()}"
    return reply.json()


def tap_twice(control: Locator) -> None:
    """Sends a form with a double tap. The second tap lands on the next page, on whatever is under the finger."""
    page = control.page
    page.add_init_script(HELD_CLOCK)
    page.wait_for_load_state()
    control.evaluate("(it) => it.scrollIntoView({ block: 'center' })")
    control.hover()
    page.evaluate(f"{HELD_CLOCK} sessionStorage.now = Date.now()")
    with page.expect_navigation():
        page.mouse.down()
        page.mouse.up()
    page.evaluate("document.body.addEventListener('click', () => (window.wasTapped = true))")
    page.mouse.down()
    page.mouse.up()
    assert not page.evaluate("window.wasTapped")
    page.evaluate("delete sessionStorage.now; delete sessionStorage.tap")


def check_weight(page: Page, name: str) -> int:
    """Holds all that the page has fetched since it was opened to 150 kB, and returns it."""
    weight: int = page.evaluate(WEIGHT)
    assert 0 < weight < HEAVIEST_PAGE, f"{name} weighs {weight} bytes"
    return weight


def check_page(page: Page, name: str) -> None:
    """No serious axe fault in light or dark, no sideways scroll at 360 px, and under 150 kB.

    With $SCREENSHOTS set to a folder, it also saves the page there at each size.
    """
    page.wait_for_load_state()
    size = page.viewport_size or LAPTOP
    if folder := os.environ.get("SCREENSHOTS"):
        for label, other in {"phone": PHONE, "laptop": LAPTOP, "tv": TV}.items():
            page.set_viewport_size(other)
            page.screenshot(path=Path(folder) / f"{name}-{label}.png", full_page=True)
    page.set_viewport_size(PHONE)
    assert page.evaluate(SIDEWAYS) == 0, f"{name} scrolls sideways"
    page.set_viewport_size(size)
    weight = check_weight(page, name)
    page.evaluate(Path(os.environ["AXE"]).read_text())
    faults = page.evaluate(SERIOUS_FAULTS)
    page.emulate_media(color_scheme="dark")
    faults += page.evaluate(CONTRAST_FAULTS)
    page.emulate_media(color_scheme="light")
    assert not faults, f"{name}: {faults}"
    print(f"{name}: {weight / 1000:.0f} kB")
