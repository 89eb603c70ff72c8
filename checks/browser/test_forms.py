"""What all forms share: acting once, keeping what is typed, and asking before harm."""

from urllib.parse import quote

from harness import HELD_CLOCK, PASSWORD, PHONE, Site, api, check_page
from playwright.sync_api import Page, expect
from test_class import NAMES, button, stored_class
from test_clinic import ENGLISH, clinician, finish, press

# What a live update does.
REFRESH = """import(document.querySelector("[src*='/app.js']").src).then((it) => it.refresh())"""


def cue(page: Page, address: str, name: str) -> None:
    version = api(page, f"GET /api{address}")["version"]
    api(page, f"POST /api{address}/run", {"version": version, "cue": name})


def test_typing_outlives_a_live_update_a_refusal_and_the_end_of_a_class(site: Site) -> None:
    coach = site.owner()
    address = stored_class(coach, 3)
    api(coach, "POST /api/athletes", {"name": "Zed"})
    coach.goto(f"{address}/plan")
    coach.get_by_role("link", name="Equipment").click()
    coach.get_by_role("combobox", name="Template").select_option(index=1)
    with coach.expect_event("dialog") as asked:
        coach.evaluate("() => { window.fetch = () => new Promise(() => {}); }")
        button(coach, "Save").click()
    assert "drops the class's plan" in asked.value.message
    coach.reload()

    # The first tap is answered before the second lands. A later tap is meant.
    button(coach, "Start class").click()
    expect(coach.locator("#remote")).to_contain_text("Round 1")
    coach.evaluate(f"{HELD_CLOCK} delete sessionStorage.tap; sessionStorage.now = Date.now()")
    button(coach, "Next round").click()
    expect(coach.locator("#remote")).to_contain_text("Round 2")
    coach.evaluate("addEventListener('submit', () => (window.wasSent = true))")
    button(coach, "Next round").click()
    assert not coach.evaluate("window.wasSent")
    coach.evaluate("delete sessionStorage.now")
    button(coach, "Next round").click()
    expect(coach.locator("#remote")).to_contain_text("Round 3")

    coach.get_by_role("link", name="Equipment").click()
    coach.get_by_label("Kettlebell", exact=True).fill("7")
    coach.get_by_role("textbox", name="Name").fill("Late")
    cue(coach, address, "pause")
    expect(coach.locator("#hold")).to_have_attribute("aria-label", "Resume")
    coach.keyboard.type(" shift")
    button(coach, "Save").click()
    expect(coach.locator("dialog [role=alert]")).to_contain_text("Somebody else has just changed this class")
    expect(coach.get_by_label("Kettlebell", exact=True)).to_have_value("7")
    check_page(coach, "sheet-refused")
    button(coach, "Save").click()
    expect(coach.locator("#top h1")).to_have_text("Late shift")

    # A change that the page doesn't show redraws nothing, though its forms have new keys.
    coach.evaluate("document.querySelector('#plan').wasKept = true")
    secret = api(coach, f"POST /api{address}/roster/{quote(NAMES[1])}/link", {})["secret"]
    coach.evaluate(REFRESH)
    assert coach.evaluate("document.querySelector('#plan').wasKept")

    coach.get_by_role("link", name="Add latecomer").click()
    coach.get_by_label("Zed").check()
    coach.get_by_label("Somebody new").fill("Yan")
    button(coach, "Add new athlete").click()
    expect(coach.locator("#plan")).to_contain_text("Yan")
    expect(coach.get_by_label("Zed")).to_be_checked()

    phone = site.device(PHONE)
    phone.goto(f"/me/{secret}")
    button(phone, "Check in").click()
    phone.get_by_role("button", name="Add a set").first.click()
    phone.locator("#editor textarea").fill("Felt strong")
    for field in phone.locator("#editor input[required]").all():
        field.fill("8")
    with phone.expect_response(lambda reply: reply.status == 404 and reply.url.endswith(secret)):
        cue(coach, address, "finish")
    button(phone, "Save set").click()
    expect(phone.get_by_role("heading", level=1)).to_have_text("The class is over")
    # The page reloads as the set is sent, so its reply may go unseen. Only a stored set has `sentAt`.
    phone.wait_for_function("() => Object.values(localStorage).some((kept) => kept.includes('sentAt'))")
    expect(phone.locator(".notice.bad")).to_have_count(0)
    check_page(phone, "link-ended")
    site.expect_errors("404")
    site.expect_errors("409")


def test_typing_outlives_a_redraw_back_and_an_ended_sign_in(site: Site) -> None:
    page = site.owner(PHONE)
    api(page, "POST /api/athletes", {"id": "ann", "name": "Ann"})
    page.goto("/athletes/ann/profile")
    page.get_by_label("Goal").select_option("strength")
    page.get_by_label("May end or edit").check()
    page.get_by_label("Notes").fill("Likes rowing")
    page.keyboard.press("Home")
    api(page, "PATCH /api/athletes/ann", {"name": "Anne"})
    page.evaluate(REFRESH)
    expect(page.get_by_label("Name", exact=True)).to_have_value("Anne")
    page.keyboard.type("Runs. ")

    page.context.clear_cookies()
    button(page, "Save").click()
    expect(page.get_by_role("alert")).to_contain_text("Your sign-in had ended")
    check_page(page, "sign-in-again")
    page.get_by_label("Email").fill("sam@example.com")
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Sign in").click()
    expect(page.get_by_role("heading")).to_have_text("You are signed in again")
    check_page(page, "send-again")
    button(page, "Send it now").click()
    expect(page.get_by_label("Notes")).to_have_value("Runs. Likes rowing")
    expect(page.get_by_label("Goal")).to_have_value("strength")
    expect(page.get_by_label("May end or edit")).to_be_checked()
    site.expect_errors("401")

    page.goto("/classes/new")
    button(page, "Create class").click()
    expect(page.get_by_role("link", name="Add people")).to_be_visible()
    made = page.url
    page.go_back()
    button(page, "Create class").click()
    page.wait_for_url(made)

    page.goto("/classes/new?again")
    page.get_by_label("Name").fill("Dawn")
    page.route("**/classes/new", lambda route: route.abort(), times=1)
    button(page, "Create class").click()
    page.wait_for_url("chrome-error://**")
    page.go_back()
    expect(page.get_by_label("Name")).to_have_value("Dawn")


def test_a_questionnaire_says_what_it_cannot_save_and_is_one_visit(site: Site) -> None:
    page = clinician(site, site.owner())
    page.get_by_label("Name", exact=True).fill("Mei")
    press(page, ENGLISH.begin)
    page.get_by_label(ENGLISH.age, exact=True).fill("68.5")
    expect(page.locator("#refusal")).to_contain_text("Age")
    check_page(page, "questionnaire-refused")
    site.expect_errors("400")
    page.get_by_label(ENGLISH.age, exact=True).fill("68")
    stands = page.get_by_label("Stands", exact=True)
    stands.fill("12")
    page.locator("#start").click()
    expect(stands).to_have_value("12")
    expect(page.locator("#saved")).to_have_text("Saved")

    cookies = page.context.cookies()
    page.context.clear_cookies()
    page.get_by_label(ENGLISH.no_flags).check()
    expect(page.locator("#signed-out")).to_be_visible()
    page.context.add_cookies([{"name": it["name"], "value": it["value"], "url": site.url} for it in cookies])
    finish(page, ENGLISH, answer=2, stands=10)
    visit = page.url

    page.go_back()
    expect(page.locator(".scale :checked")).to_have_count(0)
    press(page, ENGLISH.recommend)
    expect(page.get_by_role("alert")).to_contain_text("no visit was added")
    assert page.request.get(visit.replace("/visits/1", "/visits/2")).status == 404
    site.expect_errors("400")
