"""A member logs workouts on a phone 360 px wide, over plain HTTP that comes and goes."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

import pytest
from cable import Cable
from harness import PASSWORD, PHONE, PLAIN_HOST, Site, api, check_page
from playwright.sync_api import Error, Locator, Page, expect

SQUAT = {"exercise_id": "barbell-back-squat", "sets": 3, "reps": 5, "start_load": 80}
BENCH = {"exercise_id": "barbell-bench-press", "sets": 2, "reps": 8, "start_load": 50}


@dataclass
class Gym:
    site: Site
    coach: Page
    cable: Cable
    phone: Page
    url: str
    today: date

    def sign_in(self, name: str) -> None:
        self.phone.goto(f"{self.url}/sign-in")
        self.phone.get_by_label("Email").fill(f"{name}@example.com")
        self.phone.get_by_label("Password").fill(PASSWORD)
        self.phone.get_by_role("button", name="Sign in").click()
        expect(self.phone.get_by_role("heading", level=1)).to_have_text("Today")

    def weekly(self, slots: list[dict[str, Any]], days_ago: int = 0) -> str:
        """Gives Ana a programme of one day a week, and returns the id of its first session."""
        start = self.today - timedelta(days_ago)
        programme = {
            "start": str(start),
            "unit": "kg",
            "weekdays": [start.strftime("%a")],
            "phases": [{"type": "accumulation", "weeks": 4}],
            "days": [{"name": "Squat and bench", "slots": slots}],
        }
        made = api(self.coach, "POST /api/athletes/ana/programmes", {"programme": programme})
        return f"{made['programme']['id']}-w1d1"

    def logged(self) -> list[tuple[str, str, str]]:
        """The exercise, weight and reps of each set that the server has for Ana."""
        rows = [row.split(",") for row in self.coach.request.get("/api/athletes/ana/history").text().splitlines()]
        return [(row[3], row[5], row[7]) for row in rows[1:]]

    def forgive_lost_requests(self) -> None:
        self.site.expect_errors("net::ERR_")


@pytest.fixture
def gym(site: Site) -> Iterator[Gym]:
    coach = site.owner()
    for name in ["ana", "ben"]:
        athlete = {"id": name, "name": name.title(), "strength_capacity": "high", "skill_capacity": "high"}
        api(coach, "POST /api/athletes", athlete)
        account = {"name": name.title(), "role": "client", "athlete": name}
        api(coach, "POST /api/accounts", account | {"email": f"{name}@example.com", "password": PASSWORD})
    today = date.fromisoformat(api(coach, "GET /api/athletes/ana/today")["date"])
    with closing(Cable(site.url)) as cable:
        yield Gym(site, coach, cable, site.device(PHONE), cable.url.replace("127.0.0.1", PLAIN_HOST), today)


def tick(phone: Page, name: str) -> Locator:
    return phone.get_by_role("button", name=f"Done: {name}", exact=True)


def change(phone: Page, name: str) -> Locator:
    phone.get_by_role("button", name=f"Change {name}:").click()
    return phone.get_by_role("dialog")


def settle(phone: Page) -> None:
    """Waits until the server has every change, and the page shows the server's copy."""
    expect(phone.locator(".set.done.changed")).to_have_count(0)
    expect(phone.locator("#outbox")).to_be_empty()


def test_a_set_done_as_written_is_one_tap(gym: Gym) -> None:
    gym.weekly([SQUAT, BENCH])
    gym.sign_in("ana")
    phone = gym.phone
    assert phone.evaluate("[isSecureContext, 'serviceWorker' in navigator]") == [False, False]
    check_page(phone, "home")
    phone.get_by_text("Start", exact=True).click()
    expect(phone.locator(".exercise").first).to_contain_text("a side")
    check_page(phone, "logging")

    first = tick(phone, "set 1 of Barbell Back Squat")
    box = first.bounding_box()
    assert box and min(box["width"], box["height"]) >= 56
    first.click()
    expect(first).to_have_attribute("aria-pressed", "true")
    expect(phone.get_by_role("timer")).to_be_visible()
    settle(phone)
    assert gym.logged() == [("Barbell Back Squat", "80", "5")]

    editor = change(phone, "set 2 of Barbell Back Squat")
    editor.locator("[data-field=reps]").get_by_role("button", name="Less").click()
    editor.locator("[data-field=rpe]").get_by_role("button", name="More").dblclick()
    editor.get_by_label("3", exact=True).check()
    editor.get_by_label("Note").fill("<b>left knee</b>")
    check_page(phone, "set-editor")
    editor.get_by_role("button", name="Save set").click()
    settle(phone)
    expect(phone.locator(".set.done").last).to_contain_text("80 kg × 4RPE 8.5 · pain 3 · <b>left knee</b>")

    bench = phone.locator(".choices").last
    bench.get_by_text("Swap Barbell Bench Press").click()
    check_page(phone, "swaps")
    swap = bench.locator("[data-choose]:visible").first
    name = swap.locator(".grow").inner_text().splitlines()[0]
    swap.click()
    tick(phone, f"set 1 of {name}").click()
    settle(phone)
    phone.get_by_role("link", name="Finish").click()
    expect(phone.locator(".task")).to_contain_text("3 of 5 sets done")
    phone.get_by_text("Add more sets").click()
    expect(bench.locator(".exercise:visible")).to_contain_text(["In place of Barbell Bench Press"])
    check_page(phone, "logging-half-done")

    gym.cable.unplug()
    editor = change(phone, "set 2 of Barbell Back Squat")
    editor.get_by_label("7", exact=True).check()
    editor.get_by_role("button", name="Save set").click()
    expect(phone.get_by_role("alert")).to_contain_text("Stop this exercise")
    expect(tick(phone, "set 3 of Barbell Back Squat")).to_be_hidden()
    gym.cable.plug_in()
    settle(phone)
    expect(phone.get_by_role("alert")).to_contain_text("Stop this exercise")
    gym.forgive_lost_requests()


def test_a_workout_logged_with_the_network_cut_a_reload_and_a_double_tap_arrives_once_and_whole(gym: Gym) -> None:
    gym.weekly([SQUAT, BENCH])
    gym.sign_in("ana")
    phone = gym.phone
    with phone.expect_response("**/start") as kept:
        phone.get_by_text("Start", exact=True).click()
    kept.value.finished()

    # The first set arrives and its answer is lost, so it is sent again.
    gym.cable.is_deaf = True
    tick(phone, "set 1 of Barbell Back Squat").click()
    expect(phone.locator("#outbox")).to_contain_text("No signal. 1 set kept on this phone")
    assert len(gym.logged()) == 1
    gym.cable.unplug()
    tick(phone, "set 2 of Barbell Back Squat").dblclick()
    expect(phone.locator(".set.done")).to_have_count(2)
    expect(phone.get_by_role("dialog")).to_be_hidden()

    with pytest.raises(Error, match="net::ERR_"):
        phone.reload()
    phone = phone.context.new_page()
    gym.phone.close()
    phone.goto(f"{gym.url}/start")
    expect(phone.locator(".set.done")).to_have_count(2)
    expect(phone.locator(".exercise img").first).not_to_have_js_property("naturalWidth", 0)
    check_page(phone, "logging-offline")
    tick(phone, "set 3 of Barbell Back Squat").click()
    tick(phone, "set 1 of Barbell Bench Press").click()
    editor = change(phone, "set 1 of Barbell Bench Press")
    editor.get_by_label("Reps").fill("7")
    editor.get_by_role("button", name="Save set").dblclick()
    tick(phone, "set 2 of Barbell Bench Press").click()
    assert len(gym.logged()) == 1

    gym.cable.plug_in()
    settle(phone)
    phone.reload()
    expect(phone.locator(".set.done")).to_have_count(5)
    squat, bench = ("Barbell Back Squat", "80"), ("Barbell Bench Press", "50")
    assert gym.logged() == [(*squat, "5")] * 3 + [(*bench, "7"), (*bench, "8")]
    gym.forgive_lost_requests()


def test_a_set_corrected_a_week_later_changes_the_next_load(gym: Gym) -> None:
    api(gym.coach, "POST /api/athletes/ana/logs", {"workout_id": gym.weekly([SQUAT], days_ago=7)})
    gym.sign_in("ana")
    phone, target = gym.phone, gym.phone.locator(".set:not(.ramp) b").first
    phone.get_by_text("Start", exact=True).click()
    expect(target).to_have_text("82.5 kg × 5")
    expect(phone.locator(".last-time").first).to_contain_text("80 kg × 5, 5, 5")

    phone.goto(gym.url)
    phone.get_by_role("link", name="All past workouts").click()
    check_page(phone, "past-workouts")
    phone.locator(".links").last.get_by_role("link").click()
    editor = change(phone, "set 3 of Barbell Back Squat")
    editor.get_by_label("Reps").fill("3")
    editor.get_by_role("button", name="Save set").click()
    settle(phone)
    phone.get_by_role("link", name="Finish").click()
    phone.get_by_text("Start", exact=True).click()
    expect(target).to_have_text("80 kg × 5")


def test_the_screen_asks_only_for_what_the_plan_leaves_open(gym: Gym) -> None:
    press = {"exercise_id": "barbell-overhead-press", "reps": "5+", "load_kg": 40, "tempo": "3010"}
    helped = {"exercise_id": "assisted-pull-up", "reps": 8, "load_kg": 30}
    rounds = {"type": "finisher", "format": "amrap", "minutes": 6, "sets": [{"exercise_id": "push-up", "reps": 10}]}
    workout = {"date": str(gym.today), "blocks": [{"sets": [press, helped]}, rounds]}
    api(gym.coach, "POST /api/athletes/ana/workouts", {"workouts": [workout]})
    gym.sign_in("ana")
    phone = gym.phone
    phone.get_by_text("Start", exact=True).click()
    for words in ["40 kg × 5+", "tempo 3-0-1-0", "30 kg of help × 8", "As many rounds as possible in 6 min"]:
        expect(phone.locator("#worksheet")).to_contain_text(words)
    check_page(phone, "logging-kinds")
    phone.locator(".tick").first.click()
    phone.get_by_label("Reps", exact=True).fill("9")
    phone.get_by_role("button", name="Save set").click()
    push_ups = phone.locator("[data-exercise=push-up]")
    push_ups.locator(".tick").click()
    push_ups.get_by_role("button", name="Add a set").click()
    phone.get_by_label("Reps", exact=True).press("Enter")
    expect(push_ups.locator(".set.done")).to_have_count(2)
    settle(phone)
    assert [(weight, reps) for _, weight, reps in gym.logged()] == [("40", "9"), ("", "10"), ("", "10")]

    change(phone, "set 2 of Push-Up").get_by_role("button", name="Delete").press("Enter")
    expect(push_ups.locator(".set")).to_have_count(1)
    assert len(gym.logged()) == 2


def test_kept_sets_wait_for_their_owner_and_a_refused_one_is_shown(gym: Gym) -> None:
    blocks = [{"sets": [{"exercise_id": "glute-bridge", "count": 2, "reps": 12}]}]
    made = api(gym.coach, "POST /api/athletes/ana/workouts", {"workouts": [{"date": str(gym.today), "blocks": blocks}]})
    gym.sign_in("ana")
    phone, outbox = gym.phone, gym.phone.locator("#outbox")
    phone.get_by_text("Start", exact=True).click()
    phone.wait_for_load_state("networkidle")
    phone.route("**/sets", lambda route: route.abort())
    tick(phone, "set 1 of Glute Bridge").click()
    expect(outbox).to_contain_text("No signal")
    gym.sign_in("ben")
    phone.unroute("**/sets")
    expect(outbox).to_have_text("1 set kept on this phone until whoever entered them signs in")

    api(gym.coach, f"DELETE /api/workouts/{made['workouts'][0]['id']}")
    gym.sign_in("ana")
    expect(outbox).to_contain_text("Not saved: Glute Bridge, 12 reps. Spotter says: no workout has the id")
    phone.reload()
    check_page(phone, "refused-set")
    outbox.get_by_role("button", name="Discard").click()
    expect(outbox).to_be_empty()
    assert gym.logged() == []
    gym.site.expect_errors("404")
    gym.forgive_lost_requests()


def test_a_set_entered_with_no_signal_as_a_class_ends_still_arrives(gym: Gym) -> None:
    address = "/api/classes/" + api(gym.coach, "POST /api/classes", {"roster": ["ana", "ben"]})["session_id"]
    secret = api(gym.coach, f"POST {address}/roster/ana/link", {})["secret"]
    api(gym.coach, f"POST {address}/roster/ana/check-in", {})
    version = api(gym.coach, f"POST {address}/plan", {})["class"]["version"]
    phone = gym.phone
    phone.goto(f"{gym.url}/me/{secret}")
    check_page(phone, "class-logging")
    gym.cable.unplug()
    phone.locator(".words").first.click()
    phone.get_by_role("button", name="Save set").click()
    expect(phone.locator("#outbox")).to_contain_text("No signal")
    api(gym.coach, f"POST {address}/run", {"version": version, "cue": "finish"})
    gym.cable.plug_in()
    expect(phone.get_by_role("heading", level=1)).to_have_text("The class is over")
    phone.wait_for_function("() => Object.values(localStorage).some((kept) => kept.includes('sentAt'))")
    assert len(gym.logged()) == 1
    gym.site.expect_errors("404")
    gym.forgive_lost_requests()
