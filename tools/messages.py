"""Finds every message in the source, and every sentence on a screen that is not one."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from samedeal.app.node import Node
from samedeal.games import GAMES
from samedeal.language.sentences import ERRORS
from samedeal.net.bundles import MESSAGE
from samedeal.settings import Settings
from samedeal_protocol import advice

ROOT = Path(__file__).parents[1]
CLIENT = ROOT / "client_web/samedeal_web"
SERVER = ROOT / "server/samedeal"

_COMMENT_OR_STRING = re.compile(r'/\*.*?\*/|(?<!\S)// [^\n]*|"(?:[^"\\\n]|\\.)*"', re.DOTALL)
_TEMPLATE_TEXT = re.compile(r"[`}]([^`{}\n]+)(?=\$\{|`)")
_CAPITALISED = re.compile(r"(?<![\w-])[A-Z][a-z’]+(?![\w-])")
_WORDS = re.compile(r"[\s·]*[a-z’]{2,}[a-z’\s·,.!?:…-]*")
_NOT_MESSAGES = {"Microsoft", "PySolFC", "Slack", "Discord", "Key", "Arrow", "Etc/", "Etc/GMT", "Etc/Unknown"}


class Use(NamedTuple):
    english: str
    context: str | None
    file: str
    params: frozenset[str] | None = None
    """What the call passes, where that can be seen."""


def uses() -> Iterator[Use]:
    for file in scripts():
        yield from uses_in_script(file.read_text(), str(file.relative_to(CLIENT)))
    for file in sorted(SERVER.rglob("*.py")):
        yield from _uses_in_python(file)
    for page in Node(Settings(), "redis://never-connected").gateway.pages:
        yield from (Use(text, None, "link-previews") for text in (page.title, page.description))
    for game in GAMES.values():
        yield from (Use(title, None, "games") for title in (game.title, game().full_title()[0]))
    yield from (Use(text, None, f"advice/{reason}") for reason, text in advice.SENTENCES.items())
    yield from (Use(text, None, f"errors/{reason}") for reason, text in ERRORS.items())


def scripts() -> list[Path]:
    return sorted(set(CLIENT.rglob("*.js")) - set(CLIENT.glob("vendor/*")))


def uses_in_script(code: str, name: str) -> Iterator[Use]:
    for call in MESSAGE.finditer(code):
        yield Use(call["english"], call["context"], name, _keys_of_object(code[call.end() :]))


def _keys_of_object(after_message: str) -> frozenset[str]:
    outermost, depth = "", 0
    for sign in re.sub(r'"[^"]*"', "", after_message[:1000]):
        depth += (sign in "({[") - (sign in ")}]")
        if depth < 0:
            break
        outermost += sign if depth == 1 else ""
    return frozenset(re.findall(r"[{,]\s*(\w+)", outermost))


def _uses_in_python(file: Path) -> Iterator[Use]:
    for call in ast.walk(ast.parse(file.read_text())):
        match call:
            case ast.Call(ast.Name("message"), [ast.Constant(str(english))]):
                yield Use(english, None, str(file.relative_to(SERVER)))
            case ast.Call(ast.Attribute(attr="t"), [ast.Constant(str(english))], keywords):
                params = frozenset(str(keyword.arg) for keyword in keywords)
                yield Use(english, None, str(file.relative_to(SERVER)), params)


def _is_words(text: str, class_names: set[str]) -> bool:
    words = text.split()
    is_phrase = len(words) > 1 or text.startswith(" ")
    return bool(is_phrase and _WORDS.fullmatch(text)) and 2 * len(class_names.intersection(words)) < len(
        words
    )


def literal_sentences(code: str, class_names: set[str]) -> list[str]:
    """Text with a capitalised word, or with words and a space, unless those are class names."""
    strings: list[str] = []

    def take_out(token: re.Match[str]) -> str:
        if token[0].startswith('"'):
            strings.append(token[0][1:-1])
        return ""

    keys = set(re.findall(r'\["([^"]+)", t\("\1"\)\]', code))  # English that the server sends
    bare = _COMMENT_OR_STRING.sub(take_out, MESSAGE.sub("", code))
    in_templates = (
        text for template in re.findall(r"`.*`", bare) for text in _TEMPLATE_TEXT.findall(template)
    )
    return [
        text
        for text in (*strings, *in_templates)
        if text not in _NOT_MESSAGES | keys and (_CAPITALISED.search(text) or _is_words(text, class_names))
    ]
