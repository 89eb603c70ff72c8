"""A coach's week from end to end: the whiteboard, the week's plan, the TV, a phone and next week."""

from datetime import date, timedelta

from harness import PHONE, TV, Site, api, check_page
from playwright.sync_api import expect

BOARD = "A back squat 3x5\nB row 3x8"


def test_a_pasted_class_repeats_runs_and_is_heavier_next_week(site: Site) -> None:
    coach, tv, phone = site.owner(PHONE), site.device(TV), site.device(PHONE)
    levels = {"strength_capacity": "moderate", "skill_capacity": "moderate", "unit": "kg"}
    api(coach, "POST /api/athletes", {"id": "ana", "name": "Ana"} | levels)
    today = date.fromisoformat(api(coach, "GET /api/athletes/ana/today")["date"])
    earlier = [{"exercise_id": "barbell-back-squat", "count": 3, "reps": 5, "load_kg": 60}]
    api(coach, "POST /api/athletes/ana/logs", {"date": str(today - timedelta(7)), "sets": earlier})

    coach.goto("/classes/new")
    coach.get_by_label("Or write the class yourself").fill(BOARD)
    coach.get_by_label("Length in minutes").fill("15")
    coach.get_by_role("button", name="Create class").click()
    expect(coach.get_by_text("Which is “row”?")).to_be_visible()
    check_page(coach, "whiteboard")
    coach.locator(".chips label").first.click()
    coach.get_by_role("button", name="Create class").click()
    coach.locator("#repeat").wait_for()
    address = "/classes/" + coach.url.rsplit("/", 1)[1]
    api(coach, f"POST /api{address}/roster", {"athletes": ["ana"]})
    coach.locator("#repeat").click()
    coach.get_by_role("button", name="Repeat every week").click()
    expect(coach.locator("#repeat")).to_contain_text("later weeks")
    for day in [today, today + timedelta(7)]:
        coach.goto(f"/week?date={day}")
        coach.locator("#plan-week").click()
        expect(coach.get_by_text("Planned", exact=True)).to_be_visible()

    tv.goto("/tv")
    api(coach, "POST /api/screens", {"code": tv.locator(".code").inner_text(), "name": "Wall"})
    coach.goto(f"{address}/plan")
    expect(coach.get_by_text("To make it fit, allow")).to_be_visible()
    expect(coach.locator(".pick").first).to_contain_text("3 × 5 at 62.5 kg")
    coach.locator(".pick").nth(1).click()
    coach.get_by_text("Change their dose").click()
    coach.get_by_label("Sets").fill("2")
    coach.get_by_role("button", name="Save dose").dblclick()
    expect(coach.locator(".pick").nth(1)).to_contain_text("2 × 8")
    coach.locator("#next").click()
    expect(tv.get_by_text("Barbell Back Squat").first).to_be_visible()
    expect(tv.locator("body")).not_to_contain_text("62.5")

    phone.goto("/me/" + api(coach, f"POST /api{address}/roster/ana/link", {})["secret"])
    phone.get_by_role("button", name="Check in").click()
    for number in [1, 2, 3]:
        phone.get_by_role("button", name=f"Done: set {number} of Barbell Back Squat", exact=True).click()
    expect(phone.locator(".set.done")).to_have_count(3)
    expect(phone.locator("#outbox")).to_be_empty()
    coach.get_by_role("button", name="Next round").click()
    coach.get_by_role("button", name="Finish").click()
    expect(phone.get_by_role("heading", name="The class is over")).to_be_visible()
    site.expect_errors("404")
    expect(coach.get_by_text("62.5 kg × 5")).to_be_visible()

    coach.goto(f"/week?date={today + timedelta(7)}")
    coach.get_by_role("link", name="Coach's Class").click()
    expect(coach.locator(".pick").first).to_contain_text("3 × 5 at 65 kg")
