"""What the server says in other languages: pages, errors, advice, names, posts and files."""

import re

import pydantic
import pytest

from samedeal.language import ENGLISH, best_language, languages
from samedeal.language.names import player_names
from samedeal.language.sentences import ERRORS
from samedeal.settings import Settings
from samedeal_protocol.notation import read_name
from tests.features.test_events import play_round
from tests.features.test_links import table
from tests.support.process import get

GERMAN, FRENCH, JAPANESE = map(best_language, ("de", "fr", "ja"))


async def speaker(world, language, node=None, **fields):
    return await (await world.connect(node)).hello(language=language, **fields)


@pytest.mark.parametrize(
    ("wanted", "tag"),
    [
        ("es-MX", "es"),
        ("pt-PT,en;q=0.8", "pt-BR"),
        (" PT_br ", "pt-BR"),
        ("nl-BE, nl;q=0.9, fr;q=0.8, en;q=0.7", "fr"),
        ("en;q=0.2,ja", "ja"),
        ("de;q=0, fr;q=x, es;q=0.1", "es"),
        ("ko, *", None),
        ("", None),
        ("../de", None),
        ("x," * 100_000 + "de", None),
    ],
    ids=lambda value: str(value)[:20],
)
def test_the_best_language_is_chosen(wanted, tag):
    assert getattr(best_language(wanted), "tag", None) == tag


def test_the_operator_s_language_must_exist():
    assert Settings(language="de_DE.UTF-8").language == "de"
    with pytest.raises(pydantic.ValidationError, match="choose from en, de, es, fr, ja, pt-BR"):
        Settings(language="tlh")


async def test_a_page_is_in_the_reader_s_language_and_its_preview_in_the_operator_s(world):
    node = await world.add_node(language="fr")
    for headers, tag in [
        ({}, "fr"),
        ({"Accept-Language": "ko"}, "fr"),
        ({"Accept-Language": "en-US"}, "en"),
        ({"Accept-Language": "en-US", "Cookie": "other=1; samedeal-language=de"}, "de"),
        ({"Accept-Language": "ja", "Cookie": "samedeal-language=<b>"}, "ja"),
    ]:
        _, answer, body = await get(f"{node.url}/race/abc", **headers)
        assert re.search(r'<html lang="(.*?)"', body.decode())[1] == tag
        assert f'og:title" content="{FRENCH.t("Race me at solitaire")}"' in body.decode()
        assert {"Accept-Language", "Cookie"} <= set(answer["Vary"].split(", "))


async def test_a_script_holds_one_language_whoever_asks_for_it(world):
    url = world.nodes[0].url
    release = re.search(r'data-release="(\w+)"', (await get(url))[2].decode())[1]
    script = (await get(f"{url}/static/main.js?v={release}&lang=de", **{"Accept-Language": "fr"}))[2].decode()
    english = "A new version is ready."
    assert [one.t(english) in script for one in (GERMAN, FRENCH, ENGLISH)] == [True, False, False]
    assert GERMAN.t("No signal") in (await get(f"{url}/service-worker.js?lang=de"))[2].decode()


async def test_an_error_keeps_its_reason_and_parameters_in_any_language(world, ada):
    hans = await speaker(world, "de-CH")
    answers = [await one.send("rename", name="x" * 99) for one in (ada, hans, await speaker(world, "tlh"))]
    assert answers[0]["message"] == answers[2]["message"] == "name: a name has 1 to 24 characters"
    assert answers[1]["message"] == "name: " + GERMAN.t(ERRORS["name_length"], limit=24)
    assert [(one["reason"], one["params"]) for one in answers] == [("name_length", answers[0]["params"])] * 3


@pytest.mark.usefixtures("compiled_solver")
async def test_advice_names_cards_by_their_local_letters_and_keeps_the_notation(world):
    anne = await speaker(world, "fr")
    game = await anne.ask("play", rules={"game": "freecell"}, deal={"microsoft": 1})
    await anne.do(game, "resign")
    steps = (await anne.ask("par", game=game["game"], line=True))["steps"]
    of_queens = [step for step in steps if step["params"]["card"] == "QH"]
    assert of_queens
    assert all("D♥" in step["message"] for step in of_queens)
    assert not re.search(r"[JQK][♣♦♥♠]|\bthe\b", " ".join(step["message"] for step in steps))


async def test_a_new_player_is_named_in_their_language_or_else_the_site_s(world):
    node = await world.add_node(language="fr")
    for asked, language in (("ja", JAPANESE), (None, FRENCH)):
        player = await speaker(world, asked, node)
        assert player.name in player_names(language)
        assert (await world.again(player)).received[0]["name_is_generated"]


def test_every_generated_name_is_a_valid_one():
    for language in languages().values():
        names = player_names(language)
        assert len(set(names)) >= 900
        assert [read_name(name) for name in names] == list(names)


async def test_a_club_posts_in_its_own_language(world, chat):
    hans, bob = await speaker(world, "de", name="Hans"), await world.player("Bob")
    club = await hans.ask("club_create", name="Büro")
    code = club["club"]
    await bob.ask("club_join", club=code)
    await hans.ask("webhook_set", club=code, url=chat.slack)
    await hans.ask("webhook_test", club=code)
    assert await bob.refused("club_language", club=code, language="fr") == "owner_only"
    assert await hans.refused("club_language", club=code, language="tlh") == "unknown_choice"
    assert (club["language"], (await hans.ask("club_language", club=code, language=" JA "))["language"]) == (
        "de",
        "ja",
    )
    await world.daily(bob, home=3)
    await world.advance(hours=14)
    await world.advance(seconds=5)
    test = "{club} will post here: its events, and the top of each day and week."
    assert chat.texts[0] == GERMAN.t(test, club="Büro")
    assert "1月1日" in chat.texts[1]
    assert chat.texts[1].endswith(JAPANESE.t("{count} of {goal} cards", count=3, goal=52))

    chat.failures.append((503, {}))
    (webhook,) = (await hans.ask("webhook_test", club=code))["webhooks"]
    assert webhook["problem"] == GERMAN.t("The chat service failed, with status {status}.", status="503")


async def test_csv_headers_after_the_first_three_follow_the_reader(world, ada):
    url, code = world.nodes[0].url, await world.event(ada, ada)
    await play_round(world, ada, code, {ada: 1})
    _, headers, body = await get(f"{url}/event/{code}/results.csv", **{"Accept-Language": "ja"})
    assert table(body)[0][:4] == ["rank", "name", "points", JAPANESE.t("round {round} place", round=1)]
    assert "Accept-Language" in headers["Vary"]
