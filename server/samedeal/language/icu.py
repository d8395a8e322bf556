"""The part of ICU MessageFormat that messages use: parameters, `plural`, `selectordinal` and `select`."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from babel import Locale
from babel.numbers import format_decimal
from pyicumessageformat import Parser

Tree = list[str | dict[str, Any]]
_RIGHT_TO_LEFT = re.compile(r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


@cache
def parse(message: str) -> Tree:
    tree: Tree = Parser().parse(message)
    return tree


def expand(tree: Tree, params: Mapping[str, str | int], locale: Locale) -> str:
    return "".join(node if isinstance(node, str) else _value(node, params, locale) for node in tree)


def isolated(text: str) -> str:
    """Keeps a right-to-left name from turning the text around it."""
    return f"\u2068{text}\u2069" if _RIGHT_TO_LEFT.search(text) else text


def _value(node: dict[str, Any], params: Mapping[str, str | int], locale: Locale) -> str:
    value, options = params[node["name"]], node.get("options")
    if options is None:
        return isolated(value) if isinstance(value, str) else format_decimal(value, locale=locale)
    wanted = [str(value)]
    if node["type"] != "select" and str(value).isdecimal():
        rule = locale.plural_form if node["type"] == "plural" else locale.ordinal_form
        wanted = [f"={value}", rule(int(value))]
    return expand(next(options[label] for label in (*wanted, "other") if label in options), params, locale)
