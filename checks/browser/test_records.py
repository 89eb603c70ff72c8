"""The demo, and the athlete, library and settings pages."""

import json
import os
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

import pytest
from harness import AWKWARD_NAMES, PASSWORD, Site, api, check_page
from playwright.sync_api import Browser, FilePayload, Page, expect

EXPORTS = Path(os.environ["SHARED"]) / "data" / "exports"


@pytest.fixture(scope="module")
def running_demo(browser: Browser) -> Iterator[Site]:
    site = Site(browser, "demo")
    yield site
    site.close()


@pytest.fixture
def demo(running_demo: Site) -> Iterator[Site]:
    yield running_demo
    errors, running_demo.errors = running_demo.errors, []
    assert not errors


@pytest.fixture
def owner(demo: Site) -> Page:
    page = demo.device()
    page.goto(demo.greeting["url"])
    return page


def follow(page: Page, name: str) -> None:
    page.get_by_role("link", name=name).first.press("Enter")


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name, exact=True).first.press("Enter")


def test_the_demo_is_signed_in_and_leads_to_the_clinic(owner: Page) -> None:
    expect(owner.get_by_text("Evening Strength").first).to_be_visible()
    assert owner.request.get("/demo/another-key", max_redirects=0).status == 404
    follow(owner, "Clinic")
    follow(owner, "Try it as the clinician")
    expect(owner.get_by_text("3 visits")).to_be_visible()
    check_page(owner, "clinic")
    follow(owner, "Mei-Ling")
    expect(owner.get_by_role("img", name="Pain").locator("circle")).to_have_count(3)


def test_a_real_export_is_uploaded_settled_and_charted(demo: Site, owner: Page) -> None:
    file = EXPORTS / "fitnotes-android-lbs.csv"
    truth = json.loads((EXPORTS / "truth.json").read_text())[file.name]
    follow(owner, "Athletes")
    owner.get_by_label("Name", exact=True).fill(AWKWARD_NAMES[1])
    press(owner, "Add athlete")
    follow(owner, "Import")
    owner.get_by_label("Export from").set_input_files(EXPORTS / "strong-ios-set-types.csv")
    expect(owner.get_by_role("alert")).to_contain_text("kg or lb")
    owner.get_by_label("Export from").set_input_files(file)
    expect(owner.get_by_text("Nothing is stored yet")).to_be_visible()
    owner.get_by_label("Weights in").select_option("lb")
    press(owner, "Import")
    expect(owner.get_by_label("Weights in")).to_have_value("")
    expect(owner.get_by_text(f"Added {truth['workouts']} workouts and {truth['sets']} sets")).to_be_visible()
    check_page(owner, "import")

    names = owner.locator("#names [role=group]")
    expect(names).to_have_count(2)
    press(owner, "Single-Arm Push-Up")
    expect(names).to_have_count(1)
    names.get_by_label("It is another exercise").fill("Cat-Cow")
    press(owner, "Settle")
    expect(names).to_have_count(0)
    follow(owner, "See the charts")
    expect(owner.get_by_role("cell", name="Single-Arm Push-Up", exact=True)).to_be_visible()
    expect(owner.locator(".stat b").nth(1)).to_have_text(str(truth["sets"]))
    expect(owner.locator("#maxes .chart")).to_have_count(6)
    expect(owner.locator(".chart rect").first).to_be_visible()
    check_page(owner, "athlete")


def test_names_stay_text_and_limits_are_added_and_lifted(owner: Page) -> None:
    names = [AWKWARD_NAMES[0], *AWKWARD_NAMES[2:]]
    for name in names:
        api(owner, "POST /api/athletes", {"name": name})
    follow(owner, "Athletes")
    for name in names:
        expect(owner.get_by_text(name, exact=True)).to_be_visible()
    check_page(owner, "athletes")
    owner.get_by_label("Find an athlete").fill("ana sil")
    expect(owner.locator("#results li")).to_have_count(1)
    follow(owner, "Ana Silva")
    follow(owner, "Limits")
    owner.get_by_label("Wrists").press("Space")
    owner.locator("#add").get_by_label("Last day").fill(str(date.today() + timedelta(days=3)))
    owner.locator("#add").get_by_label("Note").fill(AWKWARD_NAMES[0])
    press(owner, "Avoid it")
    expect(owner.locator("#limits").get_by_text("About to lapse")).to_be_visible()
    expect(owner.locator("#limits").get_by_text(AWKWARD_NAMES[0], exact=True)).to_be_visible()
    check_page(owner, "limits")
    owner.get_by_label("New last day").fill("")
    press(owner, "Save")
    expect(owner.locator("#limits").get_by_text("No last day")).to_be_visible()
    assert api(owner, "GET /api/athletes/ana")["avoid_joints"] == ["wrists"]
    press(owner, "Remove the limit on wrists")
    expect(owner.get_by_text("Past limits (1)")).to_be_visible()
    assert api(owner, "GET /api/athletes/ana")["limits"] == []
    follow(owner, "Profile")
    owner.get_by_label("Date of birth").fill("1990-05-01")
    press(owner, "Save")
    expect(owner.locator("#toast")).to_have_text("Saved")
    assert api(owner, "GET /api/athletes/ana")["date_of_birth"] == "1990-05-01"
    check_page(owner, "profile")
    follow(owner, "Plan")
    expect(owner.locator(".session")).to_have_count(36)
    check_page(owner, "programme")


def test_the_library_is_searched_and_kept(owner: Page) -> None:
    api(owner, "POST /api/exercises/resolve", {"names": ["Zorblat Quux"]})
    follow(owner, "Library")
    owner.get_by_label("Name, muscle or movement").fill("goblet sq")
    expect(owner.locator("#results li").first).to_contain_text("Goblet Squat")
    check_page(owner, "library")
    follow(owner, "Goblet Squat")
    press(owner, "Hide")
    expect(owner.get_by_role("button", name="Offer it again")).to_be_visible()
    check_page(owner, "exercise")

    owner.goto("/library/gaps")
    check_page(owner, "gaps")
    owner.get_by_role("form", name="Zorblat Quux").get_by_role("link").press("Enter")
    owner.get_by_label("Pattern", exact=False).first.select_option("squat")
    check_page(owner, "labels")
    press(owner, "Save exercise")
    expect(owner.get_by_text("Its joints are unknown")).to_be_visible()
    for tab, text in {"hidden": "Goblet Squat", "own": "Zorblat Quux", "doubts": "Zorblat Quux"}.items():
        owner.goto(f"/library/{tab}")
        expect(owner.get_by_role("link", name=text).first).to_be_visible()
    check_page(owner, "doubts")


def test_settings_are_changed(owner: Page) -> None:
    follow(owner, "Settings")
    check_page(owner, "settings")
    follow(owner, "Equipment")
    owner.get_by_label("Kettlebell").fill("7")
    press(owner, "Save equipment")
    expect(owner.locator("#toast")).to_contain_text("Saved")
    owner.reload()
    expect(owner.get_by_label("Kettlebell")).to_have_value("7")
    check_page(owner, "equipment")

    follow(owner, "All settings")
    follow(owner, "Templates")
    follow(owner, "Make your own copy")
    owner.get_by_label("Template name").fill("Lunch hour")
    added = owner.get_by_role("region", name="Add a block")
    added.get_by_label("Name", exact=True).fill("Finisher")
    added.get_by_label("Exercises").fill("2")
    check_page(owner, "template")
    press(owner, "Save template")
    expect(owner.get_by_role("form", name="Lunch hour")).to_contain_text("Finisher × 2")
    check_page(owner, "templates")

    follow(owner, "All settings")
    follow(owner, "Staff")
    form = owner.get_by_role("form", name="Add somebody")
    for label, text in {"Name": AWKWARD_NAMES[3], "Email": "max@example.com", "Password": PASSWORD}.items():
        form.get_by_label(label).first.fill(text)
    press(owner, "Add account")
    expect(owner.locator("#accounts")).to_contain_text("max@example.com")
    check_page(owner, "staff")

    follow(owner, "All settings")
    follow(owner, "Access")
    owner.get_by_label("What it is for").fill("Front desk")
    press(owner, "Make token")
    bearer = {"authorization": f"Bearer {owner.locator('code').inner_text()}"}
    assert owner.request.get("/api/athletes", headers=bearer).ok
    check_page(owner, "access")
    press(owner, "Revoke Front desk")
    expect(owner.get_by_text("Front desk")).to_have_count(0)
    assert owner.request.get("/api/athletes", headers=bearer).status == 401

    for tab, text in {"Reports": "Ana Silva", "Audit log": "Priya Nair"}.items():
        follow(owner, "All settings")
        follow(owner, tab)
        expect(owner.get_by_text(text).first).to_be_visible()
        check_page(owner, tab.lower().replace(" ", "-"))


def own_sheet(day: str) -> FilePayload:
    text = f"when;<b>menu</b>;done as;kg\n{day};Goblet Squat;3x5;22,5\n{day};Push-Up;2x12;\n"
    return {"name": "log.csv", "mimeType": "text/csv", "buffer": text.encode()}


def test_columns_are_picked_with_a_live_preview_and_remembered(demo: Site, owner: Page) -> None:
    owner.set_viewport_size({"width": 360, "height": 740})
    api(owner, "POST /api/athletes", {"id": "zelda"})
    owner.goto(f"{demo.url}/athletes/zelda/import")
    owner.get_by_label("Export from").set_input_files(own_sheet("2026-02-03"))
    expect(owner.get_by_role("alert")).to_contain_text("which columns hold")
    check_page(owner, "import-columns")
    for heading, holds in [("when", "date=#1"), ("<b>menu</b>", "exercise=#2"), ("done as", "sets_x_reps=#3")]:
        with owner.expect_response("**/import"):
            owner.get_by_label(heading).select_option(holds)
        expect(owner.get_by_label(heading)).to_contain_text("Let Spotter decide")
    expect(owner.locator("#preview")).to_contain_text("5 sets in 1 workout")
    expect(owner.locator("#preview")).to_contain_text("22.5")
    check_page(owner, "import-preview")
    owner.get_by_role("button", name="Import", exact=True).dblclick()
    expect(owner.get_by_text("Added 1 workout and 5 sets")).to_be_visible()
    assert len(api(owner, "GET /api/athletes/zelda/imports")["imports"]) == 1

    owner.get_by_label("Export from").set_input_files(own_sheet("2026-02-05"))
    expect(owner.locator("#preview")).to_contain_text("Import will add 5 sets")
