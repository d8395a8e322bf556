"""The check on translations fails on each kind of fault."""

import re

import pytest

from samedeal.language import Language, best_language, languages
from samedeal.language.catalogues import PSEUDO
from tools.catalogues import entries_of, faults_in_source, faults_of, po_file
from tools.messages import Use, literal_sentences, uses_in_script

WINS = Use("{name} wins {count, plural, one {# game} other {# games}}", None, "a.js")


def faults(written_for, translation):
    po = po_file([written_for], {(written_for.context, written_for.english): translation}, "de")
    return " ".join(faults_of(Language("de", po), [WINS]))


@pytest.mark.parametrize(
    ("translation", "fault"),
    [
        ("", "missing"),
        ("{wer} gewinnt {count}", "other parameters"),
        ("{name} gewinnt", "other parameters"),
        ("{name} gewinnt {count, plural, few {#} other {#}}", "no plural form 'few'"),
        ("{name} gewinnt {count, plural, one {#}}", "other"),
        ("{name} gewinnt {count, number}", "only plural"),
        ("{name gewinnt {count}", "Expected"),
        ("d'{name} {count}", "escape"),
    ],
)
def test_a_bad_translation_is_named(translation, fault):
    assert fault in faults(WINS, translation)


def test_a_good_translation_passes_and_a_leftover_does_not():
    assert faults(WINS, "{count} für {name}") == ""
    assert "unused: 'Gone'" in faults(Use("Gone", None, "a.js"), "Weg")


@pytest.mark.parametrize(
    ("code", "found"),
    [
        ('h("p", "quiet small", "Nobody came.")', ["Nobody came."]),
        ('button("Play", go)', ["Play"]),
        ("toast(`${who} has won`)", [" has won"]),
        ('[name(who), " wins"]', [" wins"]),
        ('x ? "left the race" : t("Left the race")', ["left the race"]),
        ('// Said "Like this"\nh("p", "quiet small", tAs("a verb", "Deal"))', []),
    ],
)
def test_a_literal_sentence_is_found(code, found):
    assert literal_sentences(code, {"quiet", "small"}) == found


def test_a_call_must_pass_its_message_s_parameters():
    code = 't("{a} and {b}", { a: f(x, y), b }); t("{a} or {b}", { a: g({ b }) })'
    assert list(faults_in_source(uses_in_script(code, "a.js"))) == ["a.js: '{a} or {b}' is given ['a']"]


def test_the_pseudo_language_is_longer_and_keeps_parameters():
    text = best_language(PSEUDO).t(WINS.english, name="Ada", count=2)
    assert text == "Ada ŵíñššš 2 ğáɱéššš"


@pytest.mark.parametrize(
    ("tag", "english", "strays"),
    [
        ("ja", r"\bclub\b", "クラブ"),
        ("ja", r"\bdeals?\b", "配札|配り"),
        ("ja", r"\brating", "レーティング"),
        ("ja", r"\brace", "レース"),
        ("pt-BR", r"\bdeals?\b", "distribuição"),
    ],
)
def test_a_thing_has_one_word(tag, english, strays):
    entries = entries_of(languages()[tag].po).items()
    assert [text for (_, one), text in entries if re.search(english, one) and re.search(strays, text)] == []
