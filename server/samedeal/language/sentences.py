"""The protocol's errors and advice in a socket's language. Their English is in the protocol's own tables."""

import re

from samedeal.language.catalogues import ENGLISH, Language, message
from samedeal.rules.reason import Reason
from samedeal.rules.solitaire import Solitaire
from samedeal_protocol import advice, answers, catalogue

_RANK = "{rank, select, ace {ace} jack {jack} queen {queen} king {king} other {{rank}}}"
_COUNT = re.compile(r"\{(\w+):([^|]+)\|([^}]+)\}")

ERRORS = {
    reason: _COUNT.sub(r"{\1, plural, one {# \2} other {# \3}}", re.sub(r"(\{\w+)!r\}", r"“\1}”", text))
    for sentences in catalogue.SENTENCES.values()
    for reason, text in sentences.items()
} | {
    # These have English words among their parameters.
    "foundation_needs": f"That foundation needs this card next: {_RANK}.",
    "column_needs": f"That column needs a {{colour, select, red {{red}} other {{black}}}} {_RANK}.",
    "foundation_holds": (
        "That foundation holds "
        "{suit, select, clubs {clubs} diamonds {diamonds} hearts {hearts} other {spades}}."
    ),
    "host_only": "Only the host can do that.",
    "no_host": "A rated race has no host, so nobody can do that.",
    "owner_only": "Only the club's owner can do that.",
    "invalid_value": "this value is not allowed",
}
_SERIES = {1: message("ones"), 2: message("twos"), 3: message("threes"), 4: message("fours")}
_SUITS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}


def translate_error(error: answers.Error, language: Language) -> answers.Error:
    if language is not ENGLISH and error["reason"] in ERRORS:
        params = error["params"]
        text = language.t(ERRORS[error["reason"]], **params)
        error["message"] = f"{params['field']}: {text}" if "field" in params else text
    return error


def worded(said: Reason, language: Language, rules: Solitaire) -> answers.Sentence:
    """A card is named as it is printed in that language."""

    def word(name: str, value: str | int) -> str | int:
        if isinstance(value, int):
            return language.t(_SERIES[value]) if name == "series" else value
        rank = language.translated(value[0], "letter on a card").replace("T", "10")
        return rank if rules.sequences else rank + _SUITS[value[1]]

    params = {name: value if isinstance(value, int) else value[:2] for name, value in said.params.items()}
    sentence = advice.sentence(said.reason, params, suits_matter=not rules.sequences)
    if language is not ENGLISH:
        words = {name: word(name, value) for name, value in params.items()}
        sentence["message"] = language.t(advice.SENTENCES[said.reason], **words)
    return sentence
