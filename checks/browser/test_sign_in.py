"""The first visit, signing in and out, and the page that isn't there."""

from harness import PASSWORD, PHONE, Site, check_page
from playwright.sync_api import expect


def test_setting_up_and_signing_in_by_keyboard(site: Site) -> None:
    page = site.device(PHONE)
    page.goto("/")
    check_page(page, "setup")
    site.owner()

    page.goto("/?from=bookmark")
    for text in ["sam@example.com", "not the password\n"]:
        page.keyboard.press("Tab")
        page.keyboard.type(text)
    expect(page.get_by_role("alert")).to_have_text("The email address or the password is wrong.")
    check_page(page, "sign-in")
    site.expect_errors("401")
    page.get_by_label("Password").press_sequentially(f"{PASSWORD}\n")
    page.wait_for_url("/?from=bookmark")

    page.goto("/no-such-page")
    expect(page.get_by_role("heading")).to_have_text("There is nothing here")
    check_page(page, "not-found")
    site.expect_errors("404")
    page.get_by_role("link", name="Go back").click()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("heading")).to_have_text("Sign in")
