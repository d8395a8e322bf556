"""From a layout as people write it to the deck that deals it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from samedeal.rules.cards import Pile, faces, identified
from samedeal.rules.reason import Reason
from samedeal.rules.solitaire import Layout, Solitaire


def fault_in(rules: Solitaire, layout: Layout) -> Reason | None:
    wanted = rules.layout(rules.deck)
    if strays := sorted(wanted.keys() ^ layout.keys()):
        return Reason("field_required" if strays[0] in wanted else "unknown_option", {"part": strays[0]})
    for part, needed in wanted.items():
        if layout[part] and needed and isinstance(layout[part][0], str) != isinstance(needed[0], str):
            return _wrong_shape(part, needed)
    if fault := rules.fault_in_layout(layout):
        return fault
    cards = Counter(_cards(layout, wanted))
    if too_many := cards - Counter(faces(rules.deck)):
        return Reason.of("cards_repeated", cards=" ".join(too_many))
    if cards.total() != len(rules.deck):
        return Reason.of("deck_size", count=cards.total())
    for part, needed in wanted.items():
        if sizes(layout[part]) != sizes(needed):
            return _wrong_shape(part, needed)
    return None


def deck_of(rules: Solitaire, layout: Layout) -> Pile:
    """For a layout without a fault."""
    places = rules.layout(range(len(rules.deck)))
    placed = sorted(zip(_cards(places, places), _cards(layout, places), strict=True))
    return identified(card for _, card in placed)


def sizes(part: Sequence[Any]) -> list[int]:
    """Of each column, or else of the whole part."""
    return [len(part)] if all(isinstance(one, str) for one in part) else [len(column) for column in part]


def _wrong_shape(part: str, needed: Sequence[Any]) -> Reason:
    return Reason.of("layout_shape", name=part, sizes=", ".join(map(str, sizes(needed))))


def _cards(layout: Layout, parts: Iterable[str]) -> Iterator[Any]:
    for item in (item for part in parts for item in layout[part]):
        yield from [item] if isinstance(item, str | int) else item
