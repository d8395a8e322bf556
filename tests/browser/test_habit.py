"""A family's first days, on phones."""

import re

import pytest
from playwright.async_api import expect

from tests.support.client import eventually

TALL_PHONE = (390, 780)
AUTHENTICATOR = {
    "protocol": "ctap2",
    "transport": "internal",
    "hasResidentKey": True,
    "hasUserVerification": True,
    "isUserVerified": True,
}
SYNCING = {"defaultBackupEligibility": True, "defaultBackupState": True}


async def authenticator_of(person, kind=SYNCING):
    await person.devtools.send("WebAuthn.enable")
    return await person.devtools.send("WebAuthn.addVirtualAuthenticator", {"options": AUTHENTICATOR | kind})


async def three_days(world, player):
    for _ in range(3):
        await world.advance(days=1)
        await world.daily(player, 3)


@pytest.mark.parametrize(("locale", "word"), [("en-GB", "Solitaire"), ("de-DE", "Solitär")])
async def test_a_newcomers_home_is_small_and_says_what_it_is(people, locale, word):
    person = await people.open("/", TALL_PHONE, locale=locale)
    await expect(person.page.locator("h1")).to_contain_text(word)
    await person.page.wait_for_selector(".daily.featured")
    assert await person.page.locator("a[href], button, input, select").filter(visible=True).count() <= 16
    assert await person.page.evaluate("document.documentElement.scrollHeight") <= 1.5 * TALL_PHONE[1]


async def test_a_result_leads_to_the_next_daily_and_shares_its_day(world, people, ada):
    game = await world.daily(ada, 52, seconds=200)
    person = await people.open(f"/game/{game['game']}?result", player=ada, permissions=["clipboard-read"])
    await person.sees("1 day in a row")
    await person.press("Share")
    await person.sees("Copied")
    assert (await person.page.evaluate("navigator.clipboard.readText()")).endswith(
        "/daily/klondike-3/2027-01-01"
    )
    await person.page.click("dialog .primary")
    await person.page.wait_for_url(f"**/daily/{(await ada.ask('home'))['featured']}")


async def test_a_missed_day_is_made_up_from_the_calendar(world, people, ada):
    await world.rig("klondike-3")
    await world.advance(days=2)
    person = await people.open("/me", player=ada)
    await person.press("Friday 1 January")
    await person.page.get_by_role("link", name="Klondike, draw 3").click()
    await person.press("Play this deal")
    await person.reaches(0)
    await person.play("s-w")
    await person.press("Restart")
    await person.reaches(0)
    await person.sees("Making up 1 Jan")
    await expect(person.page.get_by_role("button", name="Hint")).to_have_count(0)


async def test_a_late_daily_warns_and_says_why_it_ended(world, people, ada):
    world.clock.set("2027-01-01T23:55:00Z")
    await ada.ask("daily_prepare", challenge="klondike-3")
    person = await people.open("/daily/klondike-3", player=ada, timezone_id="UTC")
    await person.sees("This day closes at 1:00")
    await person.press("Start the clock")
    await person.reaches(0)
    await world.advance(minutes=60)
    await person.page.reload()
    await person.sees("The day closes in 5 min")
    await world.advance(minutes=6)
    await person.sees("which ended your game")


async def test_a_passkey_is_offered_and_signs_a_member_in_at_an_invitation(world, people, ada):
    club = (await ada.ask("club_create", name="Family"))["club"]
    await three_days(world, ada)
    url = f"http://localhost:{world.nodes[0].port}"
    phone = await people.open("/", player=ada, url=url)
    made_on = await authenticator_of(phone)
    await phone.press("Make a passkey")
    await expect(phone.page.get_by_text("Keep your streak safe")).to_have_count(0)
    (credential,) = (await phone.devtools.send("WebAuthn.getCredentials", made_on))["credentials"]

    tablet = await people.open(f"/club/{club}", url=url)
    await tablet.devtools.send(
        "WebAuthn.addCredential", await authenticator_of(tablet) | {"credential": credential}
    )
    await tablet.page.get_by_label("Your name").fill(" ADA")
    await tablet.press("Join the club")
    await tablet.press("Yes, that’s me")
    await tablet.press("Use my passkey")
    await tablet.page.wait_for_selector(".club-day")
    assert len((await ada.ask("club", club=club))["members"]) == 1
    account = await ada.ask("account")
    assert (account["devices"], account["passkeys_of_others"]) == (2, 1)
    assert (await ada.ask("sign_out_others"))["passkeys"] == 0


# Safari before 18.4 lacks the first two, and some password managers break the third.
WITHOUT_JSON = """
delete PublicKeyCredential.parseCreationOptionsFromJSON;
delete PublicKeyCredential.parseRequestOptionsFromJSON;
PublicKeyCredential.prototype.toJSON = () => { throw new TypeError("Illegal invocation"); };"""


async def test_a_passkey_that_does_not_sync_says_so_follows_a_rename_and_outlasts_a_sign_in_given_up(
    world, people, ada
):
    await three_days(world, ada)
    url = f"http://localhost:{world.nodes[0].port}"
    laptop = await people.open("/", player=ada, url=url)
    await laptop.page.add_init_script(WITHOUT_JSON)
    await laptop.page.reload()
    made_on = await authenticator_of(laptop, {})
    await laptop.press("Make a passkey")
    await laptop.sees("may work only on the device that made it")
    await laptop.sees("Make a code")

    async def credential():
        return (await laptop.devtools.send("WebAuthn.getCredentials", made_on))["credentials"][0]

    async def is_renamed():
        return (await credential())["userName"] == "Marta"

    await ada.ask("rename", name="Marta")
    await eventually(is_renamed)

    tablet = await people.open("/recover", url=url, player=await world.player("Someone"))
    holding = await authenticator_of(tablet, {}) | {"credential": await credential()}
    await tablet.devtools.send("WebAuthn.addCredential", holding)
    await tablet.press("Use my passkey")
    await tablet.press("Not now")
    account = await ada.ask("sign_out_others")
    assert (account["passkeys"], account["passkeys_synced"]) == (1, 0)
    page = await world.connect(origin=world.nodes[0].url)
    assert (await page.ask("passkey_begin", purpose="sign_in"))["options"]["timeout"] == 300_000


async def test_a_club_asks_for_a_name_that_is_taken_before_it_lets_anyone_join(people, ada):
    club = (await ada.ask("club_create", name="Family"))["club"]
    person = await people.open(f"/club/{club}")
    for typed, said in (("", "Type your name first"), ("A" * 28, "1 to 24 characters")):
        await person.page.get_by_label("Your name").fill(typed)
        await person.press("Join the club")
        await person.sees(said)
    assert len((await ada.ask("club", club=club))["members"]) == 1
    await person.page.get_by_label("Your name").fill("\u0410da\u200b")
    await person.press("Join the club")
    await person.press("No, I’m new here")
    await expect(person.page.locator(".club-day .name")).to_have_text([re.compile(r"da\W* #\w{3}")] * 2)


async def test_a_member_who_takes_another_members_name_later_is_asked_too(world, people, ada):
    club, guest = (await ada.ask("club_create", name="Family"))["club"], await world.player()
    await guest.ask("club_join", club=club)
    person = await people.open(f"/club/{club}", player=guest)
    await person.page.get_by_label("Your name").fill("ada")
    await person.press("Save")
    await person.press("Yes, that’s me")
    await person.page.get_by_label("Recovery code").fill((await ada.ask("recovery_code"))["code"])
    assert len((await ada.ask("club", club=club))["members"]) == 2
    await person.press("Find my player")
    await person.press("Yes, that’s me")
    await person.page.wait_for_selector(".club-day")
    assert len((await ada.ask("club", club=club))["members"]) == 1


async def test_at_a_bare_address_a_code_is_offered_once(world, people, ada):
    await three_days(world, ada)
    person = await people.open("/", player=ada)
    await person.sees("Make a code")
    await world.advance(days=1)
    await person.page.reload()
    await person.sees("3 days in a row")
    await expect(person.page.get_by_text("Keep your streak safe")).to_have_count(0)


async def test_a_club_shows_everyone_and_takes_a_reaction(world, people, ada, bob):
    club = (await ada.ask("club_create", name="Family"))["club"]
    await bob.ask("rename", name="🇧🇷 Ana")
    await bob.ask("club_join", club=club)
    await world.daily(ada, 52, seconds=200)
    await world.daily(bob, 26, challenge="klondike-1")
    person = await people.open(f"/club/{club}", player=ada)
    await expect(person.page.locator(".club-day > li > strong")).to_have_text(["+100", "+30"])
    await expect(person.page.locator(".club-day .avatar")).to_have_text(["A", "🇧🇷"])
    await expect(person.page.locator(".day-points .scored")).to_have_text(["100", "30"])
    await person.page.click(f"[data-player='{bob.id}'] button")
    await person.press("👏")
    await person.sees("26/52 👏")

    async def has_heard():
        return (await bob.ask("home"))["reactions"]

    await eventually(has_heard)
    await person.press("The day before")
    await person.sees("31 December 2026")
