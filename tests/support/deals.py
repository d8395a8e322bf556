"""Labelled deals, and deals and positions built to order."""

import json
from pathlib import Path

from samedeal.games import GAMES, rules_from
from samedeal.model.daily import CHALLENGES
from samedeal.model.game import Game
from samedeal.model.header import Deal, Header
from samedeal.rules.cards import DECK, RANKS, SUITS, card_set
from samedeal.rules.deal import shuffled
from samedeal.rules.position import Position
from samedeal_protocol.catalogue import sentence

DEALS = [
    json.loads(line) for line in (Path(__file__).parents[1] / "data/deals.jsonl").read_text().splitlines()
]


def options_of(deal):
    return {key: deal[key] for key in ("game", "draw", "must_play") if key in deal}


def deck_of(layout):
    dealt = (
        [card for column in layout["tableau"] for card in column]
        if "tableau" in layout
        else layout["foundations"]
    )
    return tuple(dealt + layout["stock"])


def layout_of(game, deck):
    return GAMES[game]().layout(list(deck))


def in_words(reason):
    return sentence(*reason)


def shortest(game, **options):
    fitting = [deal for deal in DEALS if deal["game"] == game and options.items() <= deal.items()]
    return min(fitting, key=lambda deal: len(deal["solution"].split()))


def new_game(deck=(), seed=None, **options):
    return Game.dealt(Header("g", "ada", rules_from(options), Deal(seed, tuple(deck)), dealt_at=0))


def played(game, events, now=0):
    for event in events.split():
        assert game.refusal(game.seq, event) is None, event
        game = game.after(event, now)
    return game


def position(points=0, turnovers=0, **piles):
    """Klondike from piles such as t1="*KS 7D", where * is face down. The stock is in drawing order."""
    written = [piles.get(name, "").split() for name in GAMES["klondike"].piles]
    cards = [tuple(card.lstrip("*") for card in pile) for pile in written]
    cards[0] = cards[0][::-1]
    down = tuple(sum(card.startswith("*") for card in pile) for pile in written)
    hidden = [card[1:] for pile in written for card in pile if card.startswith("*")]
    unshown = card_set(hidden + ([] if turnovers else list(cards[0])))
    return Position(tuple(cards), down, unshown, sum(map(len, cards[2:6])), turnovers, points)


def easy_klondike():
    """A layout whose cards go home in rank order: first the columns, then the stock."""
    order = [rank + suit for rank in RANKS for suit in SUITS]
    tableau = [order[n * (n + 1) // 2 :][: n + 1][::-1] for n in range(7)]
    return {"tableau": tableau, "stock": order[28:]}


def calculation_layout(first=""):
    bases, first = ["AC", "2D", "3H", "4S"], first.split()
    return {"foundations": bases, "stock": first + [card for card in DECK if card not in bases + first]}


SEEDS = json.loads((Path(__file__).parents[1] / "data/seeds.json").read_text())


def blocked_klondike():
    """A layout in which no card can ever move: the tops are even and black, and all that they take is
    buried."""
    tops = ["2C", "2S", "4C", "4S", "6C", "6S", "8C"]
    buried = ["AC", "AS"] + [rank + suit for rank in "A357" for suit in "DH"]
    rest = [card for card in DECK if card not in tops + buried]
    under = buried + rest[:11]
    return {
        "tableau": [[*under[n * (n - 1) // 2 :][:n], top] for n, top in enumerate(tops)],
        "stock": rest[11:],
    }


def losing_calculation():
    """A seed, moves after which it can be won, and one more after which it cannot."""
    return SEEDS["calculation"]["seed"], SEEDS["calculation"]["line"].split()[:107], "w-t2"


def layout_of_seed(challenge, suits=SUITS):
    """The layout of a challenge's seed with a known win, with `suits` in place of CDHS."""
    rules, swap = CHALLENGES[challenge], str.maketrans(SUITS, suits)
    deck = rules.arrange(shuffled(SEEDS[challenge]["seed"], rules.deck))
    return layout_of(rules.game, [card[0] + card[1].translate(swap) for card in deck])


def moves_to_decide(challenge):
    """Those of a challenge's known win that come before the game can finish by itself."""
    rules = CHALLENGES[challenge]
    position = Deal(SEEDS[challenge]["seed"]).position(rules)
    for move in SEEDS[challenge]["line"].split():
        if rules.can_finish(position):
            return
        position = rules.after(position, move)
        yield move
