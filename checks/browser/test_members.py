"""Importing a member list on a phone."""

from pathlib import Path

from harness import PHONE, Site, api, check_page, tap_twice
from playwright.sync_api import expect

MEMBERS = Path(__file__).parents[2] / "examples" / "members.csv"


def test_a_list_is_chosen_once_settled_and_stored_once(site: Site) -> None:
    coach = site.owner(PHONE)
    api(coach, "POST /api/athletes", {"id": "mei", "name": "Mei Chan"})
    coach.goto("/athletes")
    coach.get_by_role("link", name="Import members").click()
    coach.get_by_label("Member list").set_input_files(MEMBERS)
    coach.get_by_role("button", name="Preview").click()
    expect(coach.get_by_text("In doubt (1)")).to_be_visible()
    check_page(coach, "members-preview")

    coach.get_by_label("Mei Chan (id 1001").select_option(label="Same person as Mei Chan (id mei)")
    coach.get_by_label("Sam Lee (id 1003").select_option(label="Leave out")
    tap_twice(coach.get_by_role("button", name="Import", exact=True))
    expect(coach.get_by_text("Added 2 athletes.")).to_be_visible()
    check_page(coach, "members-done")
    stored = api(coach, "GET /api/athletes")["athletes"]
    assert [(it["id"], it.get("linked_ids", [])) for it in stored] == [("1002", []), ("1004", []), ("mei", ["1001"])]
