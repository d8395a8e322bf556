"""A small game with all that Golf lacks: twins, places that overlap, pairs, a row, and a run that leaves."""

from dataclasses import dataclass
from itertools import combinations

from samedeal.rules.cards import faces, identified
from samedeal.rules.position import parse
from samedeal.rules.reason import Reason
from samedeal.rules.solitaire import Solitaire

COLUMNS, PLACES, RUN = ("t1", "t2"), ("p1", "p2", "p3"), ("3S", "2S", "AS")


@dataclass(frozen=True, kw_only=True)
class Sampler(Solitaire):
    game = "sampler"
    title = "Sampler"
    piles = ("s", "f1", *COLUMNS, *PLACES)
    notation = (*map("+".join, combinations(COLUMNS + PLACES, 2)), "t1-t2", "t2-t1", "s-t")
    deck = identified(2 * (*RUN, "5S", "6S"))
    goal = 10
    covers = {"p1": ("p2", "p3")}  # noqa: RUF012

    def layout(self, deck):
        return {"places": deck[:3], "tableau": [deck[3:5], deck[5:8]], "stock": deck[8:]}

    def deal(self, deck):
        places = {name: (card,) for name, card in zip(PLACES, deck, strict=False)}
        return self.position_of(
            {"s": deck[:7:-1], "t1": deck[3:5], "t2": deck[5:8], **places}, down={"p1": 1}
        )

    def legal(self, position):
        return [move for move in self.notation if not self.broken_rule(position, move)]

    def broken_rule(self, position, move):
        (source, target, _), seen = parse(move), self.visible(position)
        is_legal = seen[source] and ("+" not in move or seen[source][-1:] == seen[target][-1:])
        return None if is_legal else Reason.of("no_such_move")

    def effect(self, position, move):
        (source, target, _), piles = parse(move), self.named(position)
        if "+" in move:
            return [f"{source}-f1", f"{target}-f1"]
        steps = ["s-t1", "s-t2"] if move == "s-t" else [move]
        arriving = (
            dict(zip(COLUMNS, piles["s"][::-1], strict=True))
            if move == "s-t"
            else {target: piles[source][-1]}
        )
        return steps + [
            f"{name}-f1x3" for name, card in arriving.items() if faces((*piles[name][-2:], card)) == RUN
        ]
