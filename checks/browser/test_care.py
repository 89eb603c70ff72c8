"""A care plan on phones, from the assessment to a flare on the clinician's list."""

import re
from datetime import date, timedelta

from harness import PHONE, Site, api, check_page, tap_twice
from playwright.sync_api import Locator, Page, expect
from test_clinic import CHINESE, ENGLISH, choose, clinician, finish, new_staff, press
from test_phone import settle

NAME, GOAL, CUE, NOTE = "Mei-Ling Chan", "Stairs to the market", "Push through your heels", "Takes warfarin"
CLINIC_PHONE = "2345 6789"
ADDED = "Standing Calf Raise"
DAYS = 14


def button(within: Page | Locator, name: str) -> Locator:
    return within.get_by_role("button", name=name, exact=True)


def assess(page: Page) -> tuple[str, date]:
    """A visit of two weeks ago. Returns the new patient's id, and the server's date."""
    press(page, "Protocols and settings")
    page.get_by_label("Phone").fill(CLINIC_PHONE)
    press(page, "Save")
    press(page, "Back")
    page.get_by_label("Name", exact=True).fill(NAME)
    tap_twice(button(page, ENGLISH.begin))
    page.get_by_label(ENGLISH.no_flags).check()
    page.get_by_label(ENGLISH.age, exact=True).fill("68")
    choose(page, "demographics.gender", "female")
    choose(page, "side", "left")
    choose(page, "pain", 4)
    page.get_by_label("Activity 1").fill(GOAL)
    page.get_by_label("Rating 1").select_option("3")
    athlete = page.url.split("/")[4]
    today = date.fromisoformat(api(page, f"GET /api/athletes/{athlete}/home")["date"])
    page.get_by_label("Day of the visit").fill(str(today - timedelta(DAYS - 1)))
    page.get_by_label("Notes").fill(NOTE)
    finish(page, ENGLISH, answer=2, stands=10)
    return athlete, today


def change_and_sign(page: Page) -> None:
    plan = page.locator(".plan > li")
    expect(plan).to_have_count(4)
    first = plan.first
    first.locator("summary").click()
    first.get_by_label("Rounds").fill("3")
    first.get_by_label("Times", exact=True).fill("7")
    first.get_by_label("Your cue").fill(CUE)
    check_page(page, "care-dose")
    tap_twice(button(first, "Save the dose"))
    expect(first.locator(".work")).to_contain_text(re.compile(f"7 times.*3 rounds.*{CUE}"))

    page.locator("[name=add]").fill(ADDED)
    tap_twice(button(page, ENGLISH.change))
    expect(plan).to_have_count(5)
    expect(plan.last.get_by_role("heading")).to_have_text(ADDED)
    expect(page.get_by_role("alert")).to_have_count(0)
    tap_twice(button(page, ENGLISH.sign_off))
    expect(page.get_by_text(ENGLISH.signed_off, exact=True)).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)


def print_handouts(page: Page) -> None:
    for words, with_a_code, other in [(ENGLISH, "With a QR code", "中文"), (CHINESE, "附二維碼", "English")]:
        press(page, with_a_code)
        expect(page.get_by_role("heading", level=1)).to_have_text(words.handout_title)
        expect(page.locator("li h2")).to_have_count(5)
        expect(page.locator("li").first).to_contain_text(CUE)
        expect(page.locator(".signature")).to_contain_text(re.compile(f"Priya Nair.*{CLINIC_PHONE}"))
        expect(page.locator(".qr")).to_be_visible()
        for paper in ["A4", "Letter"]:
            assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1, f"{words.language} on {paper}"
        check_page(page, f"care-handout-{words.language}")
        page.go_back()
        press(page, other)


def open_link(site: Site, link: str) -> Page:
    phone = site.device(PHONE)
    phone.goto(link)
    phone.get_by_role("button", name="Open my training").click()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Today")
    return phone


def open_in_chinese(site: Site, link: str) -> None:
    phone = site.device(PHONE)
    phone.route("**/*", lambda it: it.continue_(headers=it.request.headers | {"accept-language": "zh-HK,en;q=0.8"}))
    phone.goto(link)
    phone.get_by_role("button", name="開啟我的運動").click()
    expect(phone.get_by_role("heading", level=1)).to_have_text("你的膝部運動")


def how_it_went(phone: Page, pain: int, effort: str, save: str) -> None:
    phone.locator(f"#how [name='report.pain'][value='{pain}']").check()
    phone.locator("#how").get_by_label(effort, exact=True).check()
    tap_twice(button(phone.locator("#how"), save))


def log_two_weeks(phone: Page, athlete: str, today: date) -> None:
    """Easy days through the API, then two that hurt by tapping, the second in Chinese."""
    home, target = f"/api/athletes/{athlete}/home", phone.locator(".set b").first
    for ago in range(DAYS - 1, 1, -2):
        report = {"morning": "usual", "pain": 1, "effort": 3}
        api(phone, f"POST {home}/days", {"date": str(today - timedelta(ago)), "report": report, "done": True})
    yesterday = api(phone, f"GET {home}?date={today - timedelta(1)}")
    assert [move["direction"] for move in yesterday["plans"][0]["moves"]] == ["up"] * 3

    phone.goto(f"/athletes/{athlete}/log/{yesterday['workout_id']}")
    tap_twice(button(phone, "As usual, or better"))
    expect(button(phone, "As usual, or better")).to_have_attribute("aria-pressed", "true")
    hardest = target.inner_text()
    expect(phone.locator(".exercise").first).to_contain_text(CUE)
    expect(phone.locator(".exercise img").first).not_to_have_js_property("naturalWidth", 0)
    expect(phone.get_by_text("Nobody watches this log")).to_contain_text(CLINIC_PHONE)
    phone.locator(".tick").first.dblclick()
    settle(phone)
    expect(phone.locator(".set.done")).to_have_count(1)
    how_it_went(phone, 7, "Hard", "Save")
    expect(phone.locator("#how").get_by_role("status")).to_contain_text("too much pain")
    check_page(phone, "care-at-home-en")

    phone.get_by_role("link", name="Finish").click()
    phone.locator(".task").click()
    expect(phone.get_by_text("a step easier")).to_be_visible()
    expect(target).not_to_have_text(hardest)
    press(phone, "中文")
    tap_twice(button(phone, "較差"))
    expect(button(phone, "較差")).to_have_attribute("aria-pressed", "true")
    phone.locator(".tick").first.click()
    settle(phone)
    how_it_went(phone, 6, "吃力", "儲存")
    expect(phone.locator("#how").get_by_role("status")).to_contain_text("太痛")
    check_page(phone, "care-at-home-zh-Hant")
    days = api(phone, f"GET {home}")["plans"][0]["days"]
    assert [(day["sets_done"], day["pain"]) for day in days[-2:]] == [(1, 7), (1, 6)]


def leave_without_saving(phone: Page, athlete: str) -> None:
    """A ticked box, and a pain score that is followed by Finish, both reach the record."""
    with phone.expect_navigation():
        phone.locator("[name='report.swelling']").click()
    settle(phone)
    phone.locator("#how [name='report.pain'][value='8']").check()
    with phone.expect_response(lambda it: it.request.method == "POST"):
        phone.locator("[data-finish]").click()
    expect(phone.locator("#how [name='report.pain'][value='8']")).to_have_attribute("checked", "")
    day = api(phone, f"GET /api/athletes/{athlete}/home")["plans"][0]["days"][-1]
    assert (day["report"]["swelling"], day["pain"]) == (True, 8)


def follow_up(page: Page) -> None:
    page.goto("/clinic")
    row = page.locator("#alerts").get_by_role("link", name=NAME)
    expect(row).to_contain_text("Flaring")
    check_page(page, "care-list")
    row.click()
    expect(page.get_by_role("img", name="Pain in the exercises").locator("circle")).to_have_count(8)
    expect(page.get_by_role("img", name="Days exercised each week").locator("rect")).to_have_count(2)
    check_page(page, "care-patient")
    tap_twice(button(page, "I have followed this up"))
    page.goto("/clinic")
    expect(page.locator("#alerts")).to_contain_text("Nobody, for now")
    expect(page.locator("#results").get_by_role("link", name=NAME)).to_have_count(1)


def look_as_a_coach(site: Site, owner: Page, athlete: str) -> None:
    coach = new_staff(site, owner, "Cy Okafor", "coach", "/sign-in")
    coach.wait_for_url("/")
    coach.goto(f"/athletes/{athlete}/limits")
    expect(coach.get_by_text(re.compile("kneeling", re.IGNORECASE)).filter(visible=True).first).to_be_visible()
    tabs = [tab.get_attribute("href") or "" for tab in coach.locator(".tabs a").all()]
    assert len(tabs) > 1
    for address in ["/", "/clinic", *tabs]:
        reply = coach.request.get(address)
        assert reply.ok, address
        for clinical in [GOAL, CUE, NOTE, "Flaring", "KOOS", "Pain in the exercises"]:
            assert clinical not in reply.text(), f"{address} shows {clinical}"
    pages = [f"/clinic/{athlete}{rest}" for rest in ["", "/visits/1", "/visits/1/handout"]]
    for address in [*pages, f"/api/athletes/{athlete}/home", "/api/rehab/attention"]:
        assert coach.request.get(address).status == 403, address


def test_a_plan_is_signed_printed_and_followed_at_home_until_it_flares(site: Site) -> None:
    owner = site.owner(PHONE)
    page = clinician(site, owner)
    athlete, today = assess(page)
    change_and_sign(page)
    print_handouts(page)

    by_a_coach = open_link(site, api(owner, f"POST /api/athletes/{athlete}/link", {})["path"])
    expect(by_a_coach.get_by_text("Nothing for today")).to_be_visible()
    assert by_a_coach.request.get(f"/api/athletes/{athlete}/home").status == 403
    handout = api(page, f"POST /api/athletes/{athlete}/visits/1/handout", {"site": site.url})
    phone = open_link(site, handout["link"])
    log_two_weeks(phone, athlete, today)
    look_as_a_coach(site, owner, athlete)
    follow_up(page)
    leave_without_saving(phone, athlete)
    open_in_chinese(site, handout["link"])


def test_a_referral_is_weighed_and_a_red_flag_at_home_stops_another_protocol(site: Site) -> None:
    page = clinician(site, site.owner())
    press(page, "Protocols and settings")
    press(page, "Open shoulder")
    expect(page.locator("textarea")).to_contain_text('"shoulder"')
    check_page(page, "care-settings")
    press(page, "Back")
    page.get_by_label("Name", exact=True).fill(NAME)
    page.get_by_label("Protocol").select_option("shoulder")
    press(page, ENGLISH.begin)
    page.get_by_label("Unexplained weight loss").check()
    page.get_by_label(ENGLISH.age, exact=True).fill("55")
    choose(page, "side", "right")
    choose(page, "pain", 4)
    page.get_by_role("group", name="Painful arc").get_by_label("Yes").check()
    page.get_by_label("Resisted outward rotation").fill("1")
    page.get_by_label("Active elevation").fill("140")
    check_page(page, "care-shoulder-intake")
    tap_twice(button(page, ENGLISH.recommend))
    expect(page.get_by_role("combobox", name="Protocol")).to_have_value("shoulder")
    press(page, "Consider it, and make the plan")
    expect(page.locator("#plan")).to_have_count(0)
    check_page(page, "care-referral")
    tap_twice(button(page, "I have considered them: make the plan"))
    press(page, ENGLISH.sign_off)
    expect(page.get_by_text(ENGLISH.signed_off, exact=True)).to_be_visible()
    check_page(page, "care-shoulder-plan")

    athlete = page.url.split("/")[4]
    phone = open_link(site, api(page, f"POST /api/athletes/{athlete}/link", {})["path"])
    check_page(phone, "care-today")
    phone.locator(".task").click()
    phone.get_by_text("Something else is wrong").click()
    phone.get_by_label("chest pain").first.check()
    check_page(phone, "care-signs")
    tap_twice(button(phone, "Report it"))
    expect(phone.get_by_role("alert")).to_contain_text("Stop your exercises")
    expect(phone.locator(".tick")).to_have_count(0)
    check_page(phone, "care-stop")
    page.goto("/clinic")
    page.locator("#alerts").get_by_role("link", name="Red flag").click()
    expect(page.get_by_text("They reported")).to_contain_text("chest pain", ignore_case=True)
    check_page(page, "care-held")


def test_a_plan_is_overruled_corrected_and_ended(site: Site) -> None:
    page = clinician(site, site.owner())
    assess(page)
    plan = page.locator(".plan > li")
    page.locator("[name=add]").fill("Donkey Kick")
    press(page, ENGLISH.change)
    expect(page.get_by_role("alert")).to_contain_text(ENGLISH.reason)
    site.expect_errors("422")
    page.get_by_label("To overrule the review").fill("Kneels without pain on a cushion")
    tap_twice(button(page, ENGLISH.change))
    expect(plan.last).to_contain_text(re.compile("Overruled by Priya Nair.*on a cushion"))
    plan.first.locator("summary").click()
    tap_twice(button(plan.first, "Remove"))
    expect(plan).to_have_count(4)
    page.get_by_text("Change the aerobic work").click()
    page.get_by_label("Minutes").fill("15")
    page.get_by_label("Your advice").fill("Bring your stick next time.")
    tap_twice(button(page, "Save"))
    expect(page.locator("#plan > p", has_text="Walking")).to_contain_text("15 minutes")
    press(page, ENGLISH.sign_off)

    press(page, "Correct the answers")
    expect(page.get_by_label("Activity 1")).to_have_value(GOAL)
    page.get_by_label("Why the answers are being corrected").fill("Wrong age")
    page.get_by_label(ENGLISH.age, exact=True).fill("69")
    press(page, ENGLISH.recommend)
    expect(page.get_by_text("Wrong age")).to_be_visible()
    expect(page.locator("#plan > p", has_text="Bring your stick")).to_be_visible()
    press(page, ENGLISH.sign_off)
    page.get_by_text("Discharge", exact=True).click()
    page.get_by_label("Why the plan is over").fill("Goals met")
    check_page(page, "care-corrected")
    tap_twice(button(page, "End the plan"))
    expect(page.get_by_role("link", name="Visit 1")).to_contain_text("Discharged")
