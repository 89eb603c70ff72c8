"""Follows the steps in docs/start/ in Chromium, from an empty server, and retakes docs/images/.

Usage: SPOTTER=target/release/spotter python scripts/pictures.py [class] [programme] [care-plan] [demo]

It needs `chromium`, `pngquant` and the packages in checks/requirements.txt. It finds each control by
the name that the manual gives it, so it stops where a page and the manual no longer agree.
"""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from playwright.sync_api import Locator, Page, ViewportSize, expect, sync_playwright

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "checks/browser"))

from harness import PASSWORD, PHONE, Site  # noqa: E402

LAPTOP: ViewportSize = {"width": 1120, "height": 720}
TV: ViewportSize = {"width": 1280, "height": 720}
# The app ignores a tap that follows another at once, as half of a double tap.
BETWEEN_TAPS_MS = 650


def tap(within: Page | Locator, name: str) -> None:
    """Taps the first button or link that has this name."""
    buttons, links = (within.get_by_role(role, name=name, exact=True) for role in ("button", "link"))
    control = buttons.or_(links).first
    control.click()
    control.page.wait_for_timeout(BETWEEN_TAPS_MS)


def fill(page: Page, fields: dict[str, str]) -> None:
    for label, value in fields.items():
        page.get_by_label(label).filter(visible=True).first.fill(value)


def take(page: Page, name: str) -> None:
    page.wait_for_load_state()
    page.mouse.move(0, 0)
    picture = page.screenshot(animations="disabled")
    smaller = subprocess.run(["pngquant", "--nofs", "128", "-"], input=picture, capture_output=True, check=True)
    (ROOT / f"docs/images/{name}.png").write_bytes(smaller.stdout)


def run_a_class(site: Site) -> None:
    coach = site.owner(LAPTOP)
    tap(coach, "Settings")
    coach.get_by_role("link", name="Equipment").click()
    for kind, count in {"Dumbbells": "6", "Barbell": "1", "Bench": "2", "Kettlebell": "2", "Bands": "4"}.items():
        coach.get_by_label(kind, exact=True).fill(count)
    tap(coach, "Save equipment")

    tap(coach, "Today")
    tap(coach, "New class")
    fill(coach, {"Name": "Evening Strength"})
    tap(coach, "Create class")
    tap(coach, "Add people")
    for name, level in {"Ana Silva": "High", "Ben Okafor": "Moderate", "Chloe Martin": "Low"}.items():
        fill(coach, {"Somebody new": name})
        coach.get_by_label(level, exact=True).check()
        tap(coach, "Add new athlete")
        expect(coach.get_by_text("In the class:")).to_contain_text(name)
    tap(coach, "Done adding")

    phone = site.device(PHONE)
    phone.goto(coach.get_by_role("link", name="Check-in link").get_attribute("href") or "")
    phone.get_by_role("button", name="Ben Okafor").click()
    phone.wait_for_timeout(BETWEEN_TAPS_MS)
    phone.get_by_label("Knees").check()
    phone.evaluate("scrollTo(0, 0)")
    take(phone, "check-in")
    tap(phone, "Check in")
    expect(coach.locator("#roster")).to_contain_text("Sore knees")
    coach.reload()
    take(coach, "lobby")

    tap(coach, "Plan this class")
    expect(coach.locator(".pick").first).to_be_visible()
    plan = coach.url
    tv = site.device(TV)
    tv.goto("/tv")
    tap(coach, "Settings")
    coach.get_by_role("link", name="Screens").click()
    fill(coach, {"Code": tv.locator(".code").inner_text(), "Name": "Main room"})
    tap(coach, "Pair screen")
    coach.goto(plan)
    tap(coach, "Start class")
    expect(tv.get_by_role("heading", level=1)).to_have_text("Round 1")
    tv.keyboard.press("Enter")
    expect(phone.locator(".exercise").first).to_be_visible()
    take(tv, "floor")
    phone.close()
    for _ in range(3):
        tap(coach, "Next round")
    tap(coach, "Finish")
    tap(coach, "Today")
    expect(coach.get_by_role("button", name="Start from this roster")).to_be_visible()


def follow_a_programme(site: Site) -> None:
    coach = site.owner(LAPTOP)
    tap(coach, "Athletes")
    fill(coach, {"Name": "Ana Silva"})
    for level in ("Strength", "Skill"):
        coach.get_by_role("combobox", name=level).select_option(label="Moderate")
    tap(coach, "Add athlete")
    tap(coach, "Limits")
    coach.get_by_label("Wrists").check()
    tap(coach, "Go light")
    tap(coach, "Plan")
    tap(coach, "Start programme")
    expect(coach.get_by_role("heading", name="Week 1", exact=True)).to_be_visible()
    take(coach, "programme")
    tap(coach, "Profile")
    tap(coach, "Make a link and QR code")

    phone = site.device(PHONE)
    phone.goto(coach.get_by_role("link", name="/in/").inner_text())
    tap(phone, "Open my training")
    take(phone, "today")
    phone.get_by_text("Start", exact=True).click()
    phone.wait_for_timeout(BETWEEN_TAPS_MS)
    lift = phone.locator(".exercise:visible", has_text=" kg × ").first
    lift.locator(".set:not(.ramp) .tick").first.click()
    expect(phone.locator(".set.done:not(.changed)")).to_have_count(1)
    lift.evaluate("(card) => card.scrollIntoView({ block: 'center' })")
    take(phone, "logging")
    tap(phone, "Finish")
    expect(phone.get_by_text("Add more sets")).to_be_visible()


def sign_a_care_plan(site: Site) -> None:
    page = site.owner(LAPTOP)
    tap(page, "Clinic")
    tap(page, "Add a clinician")
    form = page.get_by_role("form", name="Add somebody")
    for label, value in {"Name": "Priya Nair", "Email": "priya@example.com", "Password": PASSWORD}.items():
        form.get_by_role("textbox", name=label).fill(value)
    form.get_by_role("combobox", name="Role").select_option(label="Clinician")
    tap(page, "Add account")
    tap(page, "Sign out")
    fill(page, {"Email": "priya@example.com", "Password": PASSWORD})
    tap(page, "Sign in")

    tap(page, "Clinic")
    tap(page, "Protocols and settings")
    fill(page, {"Phone": "555 0100"})
    tap(page, "Save")
    tap(page, "Back")
    page.get_by_label("Name", exact=True).fill("Mei Chan")
    page.get_by_label("Protocol").select_option("shoulder")
    tap(page, "Start the questionnaire")
    page.get_by_label("None of these").check()
    page.get_by_label("Age", exact=True).fill("55")
    page.get_by_label("Right", exact=True).check()
    page.locator("[name='patient.pain'][value='4']").check()
    page.get_by_role("group", name="Painful arc").get_by_label("Yes").check()
    fill(page, {"Resisted outward rotation": "1", "Active elevation": "150"})
    tap(page, "Recommend")
    expect(page.locator("#plan")).to_be_visible()
    take(page, "clinic")
    tap(page, "Sign off")
    expect(page.get_by_text("Signed off", exact=True)).to_be_visible()
    tap(page, "With a QR code")
    expect(page.locator(".qr")).to_be_visible()


def show_the_demo(site: Site) -> None:
    page = site.device({"width": 1280, "height": 800})
    page.goto(site.greeting["url"])
    page.get_by_role("link", name="Evening Strength").first.click()
    page.wait_for_timeout(BETWEEN_TAPS_MS)
    tap(page, "Plan")
    take(page, "plan")


WALKS: dict[str, Callable[[Site], None]] = {
    "class": run_a_class,
    "programme": follow_a_programme,
    "care-plan": sign_a_care_plan,
    "demo": show_the_demo,
}


def main() -> None:
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        flags = ["--disable-gpu", "--no-proxy-server"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        for name in sys.argv[1:] or WALKS:
            command = ["demo"] if name == "demo" else ["--db", f"{folder}/{name}.db", "serve"]
            with closing(Site(browser, *command)) as site:
                WALKS[name](site)
            assert not site.errors, site.errors
            print(f"{name}: done")


if __name__ == "__main__":
    main()
