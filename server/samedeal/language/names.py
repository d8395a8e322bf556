"""The names of games, and those that new players are given."""

import re
import secrets
import unicodedata
from functools import cache

from samedeal.language.catalogues import Language, languages, message
from samedeal.rules.solitaire import Solitaire
from samedeal_protocol.errors import Refusal

_MOODS = message(
    "Amber Bold Brave Bright Calm Clever Cosy Dapper Eager Gentle Golden Happy Jolly Keen Kind Lively "
    "Lucky Mellow Merry Nimble Plucky Quiet Rapid Rosy Silver Snowy Steady Sunny Swift Velvet Wise Witty"
)
_ANIMALS = message(
    "Badger Beaver Crane Dolphin Falcon Finch Fox Gecko Hare Hedgehog Heron Ibis Koala Lark Lemur Llama "
    "Lynx Magpie Marten Moose Newt Otter Owl Panda Penguin Puffin Robin Seal Tapir Tiger Walrus Wren"
)
_SITES_OWN = (
    message("Easy bot"),
    message("Medium bot"),
    message("Hard bot"),
    message("Former player"),
    message("Private player"),
)
_UNSEEN = re.compile(r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U000e0000-\U000e0fff]")
_LIKE_A_SMALL_L = re.compile(r"(?<=[a-z])[I1|]+|(?<=[^\W_])[I1|]+(?=[a-z])")
_LOOK_ALIKES = str.maketrans(
    "авгеёзіїјкмнорсѕтухһԁԛԝүαβεζηικμνορτυχıɡ0", "abreë3iïjkmhopcstyxhdqwyabezhikmnoptyxigo"
)


def game_title(language: Language, rules: Solitaire) -> str:
    title, params = rules.full_title()
    return language.t(title, **params)


@cache
def player_names(language: Language) -> tuple[str, ...]:
    return tuple(
        language.t("{mood} {animal}", mood=mood, animal=animal)
        for mood in language.t(_MOODS).split()
        for animal in language.t(_ANIMALS).split()
    )


def friendly_name(language: Language) -> str:
    return secrets.choice(player_names(language))


def is_generated(name: str) -> bool:
    return name in every_player_name()


@cache
def every_player_name() -> frozenset[str]:
    return frozenset(name for language in languages().values() for name in player_names(language))


def check_not_reserved(name: str) -> None:
    if _letters_of(name) in _reserved_names():
        raise Refusal.of("name_is_reserved").about("name")


def as_it_looks(name: str) -> str:
    """Without what nobody can see, and with Latin letters for those that pass for them, as on the page."""
    name = _UNSEEN.sub("", unicodedata.normalize("NFKC", name))
    name = "".join(letter for letter in name if unicodedata.category(letter) != "Cf")
    name = _LIKE_A_SMALL_L.sub(lambda found: "l" * len(found[0]), name)
    return "".join(name.lower().split()).translate(_LOOK_ALIKES)


def _letters_of(name: str) -> str:
    return "".join(filter(str.isalnum, as_it_looks(name).casefold()))


@cache
def _reserved_names() -> frozenset[str]:
    return frozenset(
        _letters_of(language.t(name)) for language in languages().values() for name in _SITES_OWN
    )
