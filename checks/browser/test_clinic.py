"""A clinic visit from start to end, in both languages."""

import re
from dataclasses import dataclass

import pytest
from harness import AWKWARD_NAMES, PASSWORD, PHONE, Site, api, check_page
from playwright.sync_api import Page, expect


@dataclass
class Words:
    language: str
    patient: str
    name: str
    begin: str
    no_flags: str
    age: str
    saved: str
    stand: str
    recommend: str
    stages: list[str]
    change: str
    reason: str
    sign_off: str
    signed_off: str
    handout: str
    handout_title: str
    progress: str
    new_visit: str
    pain: str
    better: str
    kneeling: str


ENGLISH = Words(
    language="en",
    patient=AWKWARD_NAMES[0],
    name="Name",
    begin="Start the questionnaire",
    no_flags="None of these",
    age="Age",
    saved="Saved",
    stand="+1 stand",
    recommend="Recommend",
    stages=["1 · Recommended", "2 · Safety review"],
    change="Review and add",
    reason="It kneels, at high risk",
    sign_off="Sign off",
    signed_off="Signed off",
    handout="Handout",
    handout_title="Your knee exercises",
    progress="Progress",
    new_visit="New visit",
    pain="Pain",
    better="Better",
    kneeling="Kneeling",
)
CHINESE = Words(
    language="zh-Hant",
    patient=AWKWARD_NAMES[2],
    name="姓名",
    begin="開始問卷",
    no_flags="以上皆沒有",
    age="年齡",
    saved="已儲存",
    stand="加一次",
    recommend="建議運動",
    stages=["第一階段：建議", "第二階段：安全覆核"],
    change="覆核並加入",
    reason="需要跪地，屬高風險",
    sign_off="簽核",
    signed_off="已簽核",
    handout="運動單張",
    handout_title="你的膝部運動",
    progress="進度",
    new_visit="新評估",
    pain="疼痛",
    better="好轉",
    kneeling="跪地",
)
# Forty real clicks for each visit would take most of the test's time.
ANSWER_THE_REST = """(answer) => document.querySelectorAll(".scale:not(:has(:checked))")
    .forEach((scale) => scale.querySelectorAll("input")[answer - 1].click())"""


def clinician(site: Site, owner: Page) -> Page:
    return new_staff(site, owner, "Priya Nair", "clinician", "/clinic")


def new_staff(site: Site, owner: Page, name: str, role: str, path: str) -> Page:
    """A new account's phone, signed in from `path`."""
    account = {"name": name, "role": role, "email": f"{name.split()[0].lower()}@example.com", "password": PASSWORD}
    api(owner, "POST /api/accounts", account)
    page = site.device(PHONE)
    page.goto(path)
    page.get_by_label("Email").fill(account["email"])
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    return page


def press(page: Page, name: str) -> None:
    """Uses a button or a link by keyboard."""
    control = page.get_by_role("button", name=name, exact=True).or_(page.get_by_role("link", name=name, exact=True))
    control.press("Enter")


def choose(page: Page, field: str, value: object) -> None:
    page.locator(f"[name='patient.{field}'][value='{value}']").press("Space")


def finish(page: Page, words: Words, answer: int, stands: int) -> None:
    """Answers what is left, but that kneeling is as hard as can be, and does the tests."""
    choose(page, "answers.sp5", 5)
    page.evaluate(ANSWER_THE_REST, answer)
    for field in ["trunk_sway", "hip_sway"]:
        choose(page, f"sts_assessment.{field}", "absent")
    choose(page, "sts_assessment.knee_alignment", "valgus")
    choose(page, "flexibility.toe_touch_test", "can")
    page.locator("#start").press("Enter")
    expect(page.get_by_role("timer")).to_have_text(re.compile("0:2"))
    page.get_by_role("button", name=words.stand).click(click_count=stands)
    press(page, words.recommend)
    expect(page.locator(".stages")).to_be_visible()


def first_visit(page: Page, words: Words) -> None:
    page.get_by_label(words.name, exact=True).fill(words.patient)
    press(page, words.begin)
    expect(page.locator("html")).to_have_attribute("lang", words.language)
    page.get_by_label(words.no_flags).press("Space")
    page.get_by_label(words.age, exact=True).fill("68")
    choose(page, "demographics.gender", "female")
    for item in ["s1", "p1", "f1"]:
        choose(page, f"answers.{item}", 3)
    expect(page.locator("#saved")).to_have_text(words.saved)

    page.reload()
    expect(page.get_by_role("heading", level=1)).to_have_text(words.patient)
    expect(page.get_by_label(words.no_flags)).to_be_checked()
    expect(page.get_by_label(words.age, exact=True)).to_have_value("68")
    expect(page.locator(".scale [value='3']:checked")).to_have_count(3)
    expect(page.locator("#answered")).to_have_text("3")
    check_page(page, f"questionnaire-{words.language}")
    finish(page, words, answer=2, stands=10)


def replace_the_first(page: Page, words: Words, exercise: str) -> None:
    page.locator("[name=add]").fill(exercise)
    page.locator("select[name=remove]").select_option(index=1)
    press(page, words.change)


def review(site: Site, page: Page, words: Words) -> None:
    page.set_viewport_size({"width": 1280, "height": 800})
    left, right = (page.get_by_role("heading", name=name).bounding_box() for name in words.stages)
    assert left and right and left["y"] == right["y"] and left["x"] < right["x"]
    prescribed = page.locator(".plan h3")
    before = prescribed.all_inner_texts()
    assert len(before) == 4

    replace_the_first(page, words, "donkey-kick")
    expect(page.get_by_role("alert")).to_contain_text(words.reason)
    site.expect_errors("422")
    expect(prescribed).to_have_text(before)
    check_page(page, f"review-{words.language}")

    replace_the_first(page, words, "quad-set")
    expect(prescribed.first).not_to_have_text(before[0])
    after = prescribed.all_inner_texts()
    assert after[1:] == before[1:]

    press(page, words.sign_off)
    expect(page.get_by_text(words.signed_off, exact=True)).to_be_visible()
    press(page, words.handout)
    expect(page.get_by_role("heading", level=1)).to_have_text(words.handout_title)
    expect(page.locator("li h2")).to_contain_text(after)
    check_page(page, f"handout-{words.language}")
    page.evaluate("() => { window.print = () => (window.wasPrinted = true); }")
    page.locator("#print").click()
    assert page.evaluate("window.wasPrinted")
    page.go_back()


def second_visit(page: Page, words: Words) -> None:
    press(page, words.progress)
    press(page, words.new_visit)
    expect(page.get_by_label(words.age, exact=True)).to_have_value("68")
    expect(page.locator(".scale :checked")).to_have_count(0)
    page.get_by_label(words.no_flags).press("Space")
    finish(page, words, answer=1, stands=13)
    press(page, words.progress)
    expect(page.get_by_role("img", name=re.compile(f"^{words.pain}")).locator("circle")).to_have_count(2)
    expect(page.get_by_text(words.better, exact=True)).to_be_visible()
    expect(page.locator(".badge", has_text=words.kneeling)).to_be_visible()
    check_page(page, f"patient-{words.language}")


def next_class(owner: Page, athlete: str) -> None:
    session = api(owner, "POST /api/classes", {"roster": [athlete]})["session_id"]
    owner.goto(f"/classes/{session}")
    expect(owner.get_by_text(re.compile("kneeling", re.IGNORECASE)).first).to_be_visible()
    blocks = api(owner, f"POST /api/classes/{session}/plan", {})["plan"]["blocks"]
    planned = [each["exercise"] for block in blocks for each in block["assignments"]]
    assert planned
    for exercise in planned:
        assert "kneeling" not in api(owner, f"GET /api/catalog/exercises/{exercise}")["demands"]


@pytest.mark.parametrize("words", [ENGLISH, CHINESE], ids=lambda words: words.language)
def test_two_visits_and_the_next_class(site: Site, words: Words) -> None:
    owner = site.owner()
    page = clinician(site, owner)
    if words is CHINESE:
        press(page, "中文")
    first_visit(page, words)
    review(site, page, words)
    second_visit(page, words)
    next_class(owner, words.patient)


def test_a_red_flag_stops_the_visit_until_it_is_cleared(site: Site) -> None:
    page = clinician(site, site.owner())
    page.get_by_label("Name", exact=True).fill(AWKWARD_NAMES[3])
    press(page, ENGLISH.begin)
    page.get_by_label("A swollen calf").press("Space")
    press(page, "Record it and stop")
    expect(page.get_by_role("heading", name="On hold for a red flag")).to_be_visible()
    expect(page.get_by_role("button", name="New visit")).to_have_count(0)
    check_page(page, "red-flag")
    press(page, "Clear the red flag")
    expect(page.get_by_role("button", name="New visit")).to_be_visible()


def test_an_unscreened_visit_is_a_draft_until_its_flags_are_answered(site: Site) -> None:
    page = clinician(site, site.owner())
    page.get_by_label("Name", exact=True).fill("Mei")
    press(page, ENGLISH.begin)
    page.get_by_label(ENGLISH.age, exact=True).fill("68")
    finish(page, ENGLISH, answer=2, stands=10)
    expect(page.get_by_text("Draft", exact=True)).to_be_visible()
    expect(page.get_by_role("button", name=ENGLISH.sign_off)).to_have_count(0)
    check_page(page, "draft")
    press(page, ENGLISH.no_flags)
    press(page, ENGLISH.sign_off)
    expect(page.get_by_text(ENGLISH.signed_off, exact=True)).to_be_visible()

    press(page, ENGLISH.progress)
    press(page, ENGLISH.new_visit)
    page.get_by_label("Notes").fill("Left calf is swollen")
    press(page, ENGLISH.recommend)
    expect(page.get_by_role("heading", name="On hold for a red flag")).to_be_visible()
    page.get_by_role("link", name="Answer the red flags").press("Enter")
    expect(page.get_by_label("A swollen calf")).to_be_checked()
    check_page(page, "noted-flag")
    press(page, "Record those ticked, and stop")
    expect(page.get_by_role("heading", name="On hold for a red flag")).to_be_visible()
    expect(page.get_by_role("link", name="Answer the red flags")).to_have_count(0)


def test_a_signed_visit_stays_through_a_new_limit_and_an_amendment(site: Site) -> None:
    page = clinician(site, site.owner())
    page.get_by_label("Name", exact=True).fill("Mei")
    press(page, ENGLISH.begin)
    page.get_by_label(ENGLISH.no_flags).press("Space")
    page.get_by_label(ENGLISH.age, exact=True).fill("68")
    finish(page, ENGLISH, answer=2, stands=10)
    athlete = page.url.split("/")[4]
    visit = f"/api/athletes/{athlete}/visits/1"
    first = api(page, f"GET {visit}")["exercises"][0]
    api(page, f"POST {visit}/swap", {"from": first, "to": "scissors"})
    press(page, ENGLISH.sign_off)
    expect(page.get_by_role("alert")).to_contain_text("changed since you read it")
    site.expect_errors("409")
    press(page, ENGLISH.sign_off)
    expect(page.get_by_text(ENGLISH.signed_off, exact=True)).to_be_visible()

    api(page, f"PATCH /api/athletes/{athlete}", {"exercise_requests": {"avoid": ["scissors"]}})
    press(page, ENGLISH.progress)
    expect(page.get_by_text("Scissors is on their avoid list")).to_be_visible()
    check_page(page, "out-of-date-patient")
    page.get_by_role("link", name="Out of date").press("Enter")
    expect(page.locator(".stages")).to_be_visible()
    check_page(page, "out-of-date-visit")
    replace_the_first(page, ENGLISH, first)
    expect(page.get_by_text("the patient has version 1")).to_be_visible()
    check_page(page, "amendment")
    page.get_by_role("link", name="Version 1").press("Enter")
    press(page, ENGLISH.handout)
    expect(page.locator("li").first).to_contain_text("Don't do this one")
    check_page(page, "out-of-date-handout")
