"""Every screen, with something on it, and its sheets."""

from samedeal.features.moderation.service import Moderation
from tests.support.deals import SEEDS

# As a link does it, which spares the page, and any script that a test has added, a new start.
GO = """path => {
    document.querySelector("#screen").replaceChildren();
    history.pushState(null, "", path);
    dispatchEvent(new PopStateEvent("popstate"));
}"""


async def every_screen(person, world, ada, bob, reloads=False):
    """Takes `person`, who plays as `ada`, to each in turn. Yields its path, and the sheet that is open."""
    ended = await ada.do(await ada.ask("daily", challenge="klondike-1"), "s-w resign")
    lost = await ada.do(await ada.play(SEEDS["klondike-1"]["seed"]), "s-w resign")
    closed = await bob.ask("daily", challenge="calculation")
    club = (await ada.ask("club_create", name="Family"))["club"]
    await bob.ask("club_join", club=club)
    await bob.do(await bob.ask("duel_start", game=ended["game"]), "resign")
    rated, adas, bobs = await world.match(ada, bob)
    await ada.do(adas, "resign")
    await bob.do(bobs, "resign")
    haunted = await ada.ask("duel_start", game=bobs["game"])
    finished, *_ = await world.race(ada, bob)
    await ada.ask("race_end", race=finished)
    running, *_ = await world.race(ada, bob, open_table=True)
    lobby = await world.lobby(ada, bob)
    coming = await world.event(ada, bob, club=club, starts_at=world.clock.ms + 3_600_000, repeat="weekly")
    cup = await world.event(bob, ada, bob, rounds=1)
    for player, game in zip((ada, bob), await world.round(bob, cup, ada, bob), strict=True):
        await player.do(game, "s-w resign")
    await bob.ask("report", player=ada.id)
    await bob.ask("report", game=ended["game"])
    match = await ada.do(await ada.ask("match_play", challenge="klondike-3"), "s-w resign")
    await world.nodes[0].services[Moderation].set_moderator(ada.id, True)
    for path, ready, *sheets in [
        ("/", ".habit", "Settings", "Language"),
        ("/play", ".panel", "Winnable deals and options"),
        ("/friends", ".panel", "Custom race", "Run an event", "Start a club"),
        ("/live", ".panel"),
        ("/daily/klondike-3/2026-12-30", ".eyebrow"),
        ("/daily/klondike-3", ".eyebrow"),
        ("/board/klondike-1", ".histogram"),
        ("/board/klondike-3", ".empty"),
        ("/moves/klondike-1", ".empty"),
        (f"/game/{ended['game']}", ".card", "Result"),
        (f"/game/{lost['game']}?review", ".review .segments"),
        (f"/game/{closed['game']}", ".closed"),
        (f"/race/{lobby}", ".seats li"),
        (f"/race/{running}", ".card", "Help", "End", "React"),
        (f"/race/{running}/watch", ".tile"),
        (f"/race/{finished}", ".podium"),
        (f"/compare/{adas['game']}/{bobs['game']}", ".two-tables .card"),
        (f"/race/{rated}", ".my-rating"),
        ("/match/klondike-3", ".waiting-for"),
        ("/week/klondike-1", ".day-points"),
        ("/me/games", ".list"),
        (f"/game/{ended['game']}?back", ".comeback .button"),
        (f"/ghost/{ended['game']}", ".badge"),
        (f"/game/{haunted['game']}", "[data-ghost]"),
        (f"/club/{club}", ".ranking", "Manage", "Invite", ".results-of button"),
        (f"/event/{coming}", ".entrants li", "Edit", "Players"),
        (f"/event/{cup}", ".podium"),
        (f"/event/{coming}/screen", ".fitted li"),
        ("/me", ".chart", ".calendar [aria-current]", "Change name"),
        ("/account", ".tick", "Add a device", "Make a code"),
        ("/admin", ".case", "Rename"),
        (f"/admin/{ended['game']}", ".evidence .card"),
        (f"/game/{match['game']}", ".card", "Result"),
        ("/learn/calculation", ".card"),
        ("/play/freecell?n=1", ".card"),
        ("/learn/freecell", ".card", "Help"),
        ("/learn/tripeaks", ".card"),
        ("/learn/pyramid", ".card", "Help"),
        ("/learn/spider", ".card"),
        ("/me/insights/klondike-3", ".losses"),
        ("/rules/calculation", ".ranks"),
        ("/mat", ".mat"),
        ("/race/NOSUCH", "form"),
        ("/ladder/klondike-3", ".ranking"),
        ("/recover", "form"),
        ("/nowhere", ".empty"),
    ]:
        if reloads or path == "/":
            await person.page.goto(path)
        else:
            await person.page.evaluate(GO, path)
        await person.page.wait_for_selector(ready)
        yield path, None
        for sheet in sheets:
            await (person.page.click(sheet) if sheet.startswith(".") else person.press(sheet))
            await person.page.wait_for_selector("dialog[open]")
            yield path, sheet
            await person.page.keyboard.press("Escape")
