"""A class from start to end, a crowded one, and a floor screen that loses the network."""

import re
from contextlib import closing
from datetime import date, timedelta

import pytest
from cable import Cable
from harness import AWKWARD_NAMES, PHONE, TV, Site, api, check_page, check_weight
from playwright.sync_api import Locator, Page, expect

FIRST_NAMES = [
    "Ana",
    "Ben",
    "Chloe",
    "Dev",
    "Elena",
    "Finn",
    "Grace",
    "Hugo",
    "Imani",
    "Jonas",
    "Keiko",
    "Luis",
    "Maya",
]
NAMES = AWKWARD_NAMES + [f"{first} {last}" for last in ["Silva", "Okafor"] for first in FIRST_NAMES]
LEVELS = ["moderate", "low", "high"]
ACHES = [[], ["knees"], [], ["shoulders"], [], [], ["lower_back"]]
ROOM = {"barbell": 2, "bench": 4, "dumbbells": 12, "kettlebell": 6, "bands": 10, "trx": 3, "pull_up_bar": 2}
# At 1080 lines on a 55-inch TV, capitals of this size are 13 mm high: 9 minutes of arc from 5 metres.
SMALLEST_ON_TV = 28


def button(where: Page | Locator, name: str) -> Locator:
    return where.get_by_role("button", name=name, exact=True)


def row(plan: Page, name: str) -> Locator:
    return plan.get_by_role("row").filter(has_text=name)


def add_new(coach: Page, opener: str, name: str, level: str) -> None:
    if not coach.get_by_role("dialog").is_visible():
        coach.get_by_role("link", name=opener).click()
    coach.get_by_label("Somebody new").fill(name)
    coach.get_by_label(level, exact=True).check()
    button(coach, "Add new athlete").click()
    expect(coach.locator("main").get_by_text(name, exact=False).first).to_be_visible()


def scan(site: Site, link: str, name: str) -> Page:
    phone = site.device(PHONE)
    phone.goto(link)
    phone.get_by_role("button", name=name).click()
    expect(phone.get_by_role("heading", level=1)).to_have_text(name)
    return phone


def press(page: Page, control: Locator, key: str = "Enter") -> None:
    """Reaches `control` with the Tab key alone, and presses `key` on it."""
    expect(control).to_be_visible()
    for _ in range(80):
        if control.evaluate("control => control === document.activeElement"):
            return page.keyboard.press(key)
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {control}")


def stored_class(coach: Page, size: int, template: str = "full_body_bmf", planned: bool = True) -> str:
    """Gives the address of a class of `size` people with mixed levels and aches."""
    for at, name in enumerate(NAMES[:size]):
        level = LEVELS[at % len(LEVELS)]
        levels = {"strength_capacity": level, "skill_capacity": level}
        api(coach, "POST /api/athletes", {"name": name, "avoid_joints": ACHES[at % len(ACHES)]} | levels)
    fields = {"name": "Saturday Strength", "roster": NAMES[:size], "equipment": ROOM, "template": template}
    session = api(coach, "POST /api/classes", fields)["session_id"]
    if planned:
        api(coach, "POST /api/training-session/generate-group-workout", {"session_id": session})
    return f"/classes/{session}"


def test_a_class_from_start_to_end(site: Site) -> None:
    coach = site.owner()
    check_page(coach, "today-empty")
    coach.get_by_role("link", name="Start your first class").click()
    coach.get_by_label("Name").fill("Evening Strength")
    button(coach, "Create class").click()
    for name, level in [("Ana Silva", "Moderate"), ("Ben O'Brien", "Moderate"), ("陳大文", "Low")]:
        add_new(coach, "Add people", name, level)
        expect(coach.get_by_label("Somebody new")).to_be_focused()
    coach.get_by_role("link", name="Done adding").click()
    coach.get_by_role("link", name="Change").click()
    for kind, count in [("Dumbbells", "4"), ("Kettlebell", "2"), ("Bench", "1"), ("Pull up bar", "1"), ("Bands", "3")]:
        coach.get_by_label(kind, exact=True).fill(count)
    check_page(coach, "class-setup")
    button(coach, "Save").click()
    expect(coach.locator("#room")).to_contain_text("4 × dumbbells")
    lobby = coach.url
    link = coach.get_by_role("link", name="Check-in link").get_attribute("href") or ""
    coach.evaluate("window.neverReloaded = true")

    ana = scan(site, link, "Ana Silva")
    ana.get_by_label("Hard").check()
    ana.get_by_label("Glutes", exact=True).check()
    button(ana, "Check in").click()
    ben = scan(site, link, "Ben O'Brien")
    ben.locator(".sore [data-part=knees]").first.click()
    expect(ben.get_by_label("Knees")).to_be_checked()
    check_page(ben, "check-in")
    button(ben, "Check in").click()
    man = scan(site, link, "陳大文")
    man.get_by_label("An exercise you'd like").fill("pull up")
    man.get_by_label("Or say it in your own words").fill("no burpees")
    button(man, "Check in").click()
    expect(man.get_by_text("waits for your coach's OK")).to_be_visible()
    expect(coach.locator("#roster")).to_contain_text("3 of 3 checked in")
    expect(coach.locator("#roster li", has_text="Ben")).to_contain_text("Sore knees")
    assert coach.evaluate("window.neverReloaded")
    check_page(coach, "lobby")
    button(coach, "Approve").click()
    expect(coach.get_by_text("Wants Pull-Up")).to_be_visible()

    button(coach, "Plan this class").click()
    expect(row(coach, "陳大文")).to_contain_text("Pull-Up")
    tv = site.device(TV, signed_in_as=coach)
    tv.goto("/tv")
    row(coach, "Ben").locator(".pick").first.click()
    expect(coach.get_by_role("heading", name="Why this one")).to_be_visible()
    check_page(coach, "why")
    offered = {each.get_attribute("value") for each in coach.locator(".swap").all()}
    pool = api(coach, f"GET /api{lobby.removeprefix(site.url)}/blueprint")["clients"][1]
    hard_on_knees = {each["id"] for each in pool["excluded"] if each["rule"] == "joint"}
    assert offered and "goblet-squat" in hard_on_knees and not offered & hard_on_knees
    coach.get_by_label("Why not something else?").fill("goblet squat")
    coach.keyboard.press("Enter")
    expect(coach.locator("dialog")).to_contain_text("loads the knees")
    swapped_in = coach.locator(".swap b").first.inner_text()
    coach.locator(".swap").first.click()
    expect(row(coach, "Ben").locator(".pick").first).to_contain_text(swapped_in)
    expect(tv.locator(".group", has_text="Ben")).to_contain_text(swapped_in)

    button(coach, "Start class").click()
    button(coach, "Next round").click()
    expect(tv.get_by_role("heading", level=1)).to_have_text("Round 2")
    first_round = coach.locator("td[data-round='Round 1'] b").all_inner_texts()
    add_new(coach, "Add latecomer", "Dev Patel", "Low")
    expect(row(coach, "Dev").locator("td").first).to_have_text("Not here")
    assert coach.locator("td[data-round='Round 1'] b").all_inner_texts() == first_round
    expect(tv.locator(".group", has_text="Dev Patel")).to_be_visible()
    assert not re.search("sore|knees|avoid", tv.content(), re.IGNORECASE)
    check_page(coach, "plan-running")

    lift = ana.locator(".exercise").first
    name = lift.get_by_role("heading").inner_text()
    lift.get_by_role("button", name="Change set 1").click()
    ana.get_by_label("Weight, kg").fill("22.5")
    ana.get_by_label("Reps", exact=True).fill("8")
    button(ana, "Save set").click()
    expect(lift.locator(".set.done:not(.changed)")).to_contain_text("22.5 kg × 8")
    button(lift, f"Like {name}").click()
    expect(button(lift, f"Like {name}")).to_have_attribute("aria-pressed", "true")
    check_page(ana, "workout")

    for step in ["Round 3", "Final Round"]:
        button(coach, "Next round").click()
        expect(coach.locator("#remote")).to_contain_text(step)
    button(coach, "Finish").click()
    expect(tv.get_by_role("heading", level=1)).to_have_text("That's a wrap")
    for phone in [ana, ben, man]:
        expect(phone.get_by_role("heading", level=1)).to_have_text("The class is over")
    site.expect_errors("404")

    coach.goto("/")
    check_page(coach, "today")
    button(coach, "Start from this roster").click()
    link = coach.get_by_role("link", name="Check-in link").get_attribute("href") or ""
    button(coach, "Plan this class").click()
    with coach.expect_popup() as opened:
        coach.get_by_role("link", name="Show on TV").click()
    expect(opened.value.locator(".board b")).to_have_count(4)
    opened.value.close()

    ana.goto(link)
    check_page(ana, "join")
    ana.get_by_role("button", name="Ana Silva").click()
    ana.get_by_label("An exercise you'd like").fill(name)
    button(ana, "Check in").click()
    expect(ana.locator(".exercise").first).to_be_visible()
    button(coach, "Refit").click()
    expect(ana.locator(".exercise", has_text=name).first).to_contain_text(re.compile(r"Last time, .*: 22\.5 kg × 8"))


def test_a_coach_can_do_it_all_by_keyboard(site: Site) -> None:
    page = site.owner()
    address = stored_class(page, 3, planned=False)
    for tab, name in [("/floor", "floor-welcome"), ("/add", "add-people")]:
        page.goto(address + tab)
        check_page(page, name)
    page.goto(address)
    press(page, page.get_by_role("link", name="Check in 陳大文"))
    press(page, page.get_by_label("Wrists"), "Space")
    press(page, button(page, "Check in"))
    expect(page.get_by_text("Sore wrists")).to_be_visible()
    press(page, page.get_by_role("link", name="Edit 陳大文"))
    press(page, page.get_by_label("Wrists"), "Space")
    press(page, button(page, "Save"))
    expect(page.get_by_text("1 of 3 checked in")).to_be_visible()
    expect(page.get_by_text("Sore wrists")).to_have_count(0)

    press(page, button(page, "Plan this class"))
    pick = page.locator(".pick").first
    press(page, pick)
    press(page, page.get_by_role("button", name="Pin"))
    expect(pick).to_contain_text("pinned")
    expect(pick).to_be_focused()
    press(page, button(page, "Start class"))
    expect(button(page, "Next round")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#remote")).to_contain_text("Round 2")


def test_thirty_clients_with_awkward_names(site: Site) -> None:
    coach = site.owner()
    address = stored_class(coach, 30)
    for tab, name in [("", "lobby-30"), ("/blueprint?block=Round3", "blueprint-30"), ("/plan", "plan-30")]:
        coach.goto(address + tab)
        check_page(coach, name)
    for name in AWKWARD_NAMES:
        expect(row(coach, name).locator(".pick")).to_have_count(6)
    pick = row(coach, AWKWARD_NAMES[0]).locator(".pick b").first
    before = pick.inner_text()
    pick.click()
    coach.locator(".swap").first.click()
    expect(pick).not_to_have_text(before)
    button(coach, "Undo").click()
    expect(coach.get_by_text("Undid the swap for")).to_be_visible()
    expect(pick).to_have_text(before)


@pytest.mark.parametrize("template", ["full_body_bmf", "circuit_training"])
def test_the_floor_shows_twelve_from_across_the_room(site: Site, template: str) -> None:
    tv = site.owner(TV)
    tv.goto(stored_class(tv, 12, template) + "/floor")
    button(tv, "Start class").click()
    for number in [1, 2, 3]:
        expect(tv.get_by_role("heading", level=1)).to_have_text(f"Round {number}")
        names = tv.locator(".board:visible b")
        assert sorted(names.evaluate_all("all => all.map(b => b.title)")) == sorted(NAMES[:12])
        assert len(set(names.all_text_contents())) == 12
        size = tv.evaluate("parseFloat(getComputedStyle(document.querySelector('.board:not([hidden]) b')).fontSize)")
        print(f"{template}, round {number}: names at {size:.0f} px")
        assert size >= SMALLEST_ON_TV, f"names are {size} px in round {number}"
        cut_short = names.evaluate_all("all => all.filter(b => b.scrollWidth > b.clientWidth).map(b => b.textContent)")
        assert not cut_short
        assert tv.evaluate("document.documentElement.scrollHeight <= innerHeight")
        # Each round has its own figures, so each is weighed as a page.
        tv.reload()
        for picture in tv.locator(".board:visible img:visible").all():
            expect(picture).to_have_js_property("complete", True)
        check_weight(tv, f"floor-{template}, round {number}")
        if number < 3:
            button(tv, "Next round").click()
    check_page(tv, f"floor-{template}")


def test_the_floor_keeps_time_and_catches_up_after_the_network_drops(site: Site) -> None:
    coach = site.owner(PHONE)
    address = stored_class(coach, 3)
    coach.goto(address + "/plan")
    button(coach, "Start class").click()
    with closing(Cable(site.url)) as cable:
        tv = site.device(TV, signed_in_as=coach)
        tv.goto(cable.url + address + "/floor")
        expect(tv.get_by_role("heading", level=1)).to_have_text("Round 1")
        check_page(tv, "floor-3")
        cable.unplug()
        expect(tv.get_by_text("Reconnecting")).to_be_visible()
        button(coach, "Next round").click()
        expect(coach.locator("#remote")).to_contain_text("Round 2")
        expect(tv.locator(".clock")).not_to_have_text(tv.locator(".clock").inner_text())
        expect(tv.get_by_role("heading", level=1)).to_have_text("Round 1")
        cable.plug_in()
        expect(tv.get_by_role("heading", level=1)).to_have_text("Round 2")
        expect(tv.get_by_text("Reconnecting")).to_be_hidden()
        tv.close()
    site.expect_errors("net::ERR_")


def test_a_warning_sign_reaches_the_phone_and_the_coach(site: Site) -> None:
    coach = site.owner()
    coach.goto(stored_class(coach, 0, planned=False))
    add_new(coach, "Add people", "Ana Silva", "Moderate")
    coach.get_by_role("link", name="Done adding").click()
    ana = scan(site, coach.get_by_role("link", name="Check-in link").get_attribute("href") or "", "Ana Silva")
    expect(ana.get_by_role("radio", name="Go light")).to_have_count(0)
    ana.locator(".sore").get_by_label("Shoulders").check()
    ana.get_by_role("radio", name="Go light").check()
    ana.get_by_role("radio", name="Left").check()
    ana.get_by_label("Anything new with your health?").fill("I'm pregnant and my calf is hot and swollen")
    ana.get_by_label("Or say it in your own words").fill("more glutes unless zorblat")
    check_page(ana, "check-in-health")
    button(ana, "Check in").click()
    expect(ana.get_by_role("alert").filter(has_text="Don't train")).to_be_in_viewport()
    check_page(ana, "check-in-urgent")

    roster = coach.locator("#roster")
    expect(roster).to_contain_text("Go light on left shoulder")
    expect(roster).to_contain_text("4 to tick")
    check_page(coach, "lobby-to-tick")
    coach.get_by_role("link", name="Add as a limit").click()
    coach.get_by_label("Due date").fill(str(date.today() + timedelta(weeks=20)))
    button(coach, "Confirm").click()
    expect(roster).not_to_contain_text("Add as a limit")
    for left in (2, 1, 0):
        button(coach, "Done").first.click()
        expect(button(coach, "Done")).to_have_count(left)

    button(coach, "Plan this class").click()
    expect(coach.get_by_text("calf is hot and swollen")).to_be_visible()
    check_page(coach, "plan-questions")
    coach.emulate_media(media="print")
    assert not re.search("swollen|pregnan|zorblat|doctor", coach.locator("body").inner_text(), re.IGNORECASE)
