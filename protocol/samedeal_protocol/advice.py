"""Every sentence of a hint or a review. A reason and the names of its parameters never change."""

from samedeal_protocol import games
from samedeal_protocol.answers import Sentence

SENTENCES = {
    # What to do
    "draw": "Draw.",
    "draw_new_card": "Draw, to see a new card.",
    "put_on_card": "Put the {card} on the {target}.",
    "put_in_empty": "Put the {card} in the empty column.",
    "send_home": "Put the {card} on its foundation.",
    # Why
    "turns_card": "That turns a card in column {pile}.",
    "empties_column": "That empties column {pile}.",
    "takes_next": "Then the {next} can go on it.",
    "next_follows": "Then the {next} can follow it.",
    "frees_next": "That frees the {next}.",
    "digs_towards": "That digs towards the {next}.",
    "uncovers_card": "That uncovers the {next}.",
    "places_cleared": "That makes {home} of 28.",
    "not_needed": "No other card needs it.",
    "home_count": "That makes {home} of 52.",
    "lost_before": (
        "Your review found that it loses on this deal, but from the cards in sight it is still the best try."
    ),
    "game_lost": "This game is lost: no move can help now.",
    "deal_lost": "This deal cannot be won, however it is played.",
    # What went wrong
    "won": "You won this game.",
    "undecided": "The solver found no win, and could not rule one out.",
    "unwinnable": "Nobody could have won this deal, even knowing every card.",
    "still_winnable": "A win was still there, beginning with the {card}.",
    "cause_is_secret": "Where it was lost, and the way to win, show once this deal is no secret.",
    "covered_parent": "This covered the {target}, which the winning line keeps for the {next}.",
    "buried_card": "This buried the {target}, which the winning line builds up before the {card}.",
    "filled_empty": "This filled the empty place that the winning line keeps for the {next}.",
    "home_too_soon": "The {card} went to its foundation too soon: the winning line puts the {next} on it.",
    "drew_past": "This drew past the {card}, which the winning line plays.",
    "out_of_reach": "After this, drawing no longer brings up the {next} when the winning line needs it.",
    "blocks_building": "After this, the {next} cannot go on the {target} when the winning line needs that.",
    "blocks_card": "After this, the {next} is blocked when the winning line needs to move it.",
    "draws_instead": "The winning line draws here, and leaves the {card} for later.",
    "wrong_order": "The winning line moves the {next} first.",
    "wrong_place": "The winning line puts the {card} somewhere else.",
    # What often goes wrong. Each is named after one of the reasons above.
    "often_still_winnable": "You most often stop while a win is still there.",
    "often_drew_past": "You most often draw or deal while a card that you need could be played.",
    "often_draws_instead": "You most often play a card that is better kept for later.",
    "often_covered_parent": "You most often cover a card that another one needs to go on.",
    "often_buried_card": "You most often bury a card under one that is needed later.",
    "often_filled_empty": "You most often fill an empty place with the wrong card.",
    "often_home_too_soon": "You most often send a card to its foundation while it is still needed.",
    "often_wrong_place": "You most often move the right card to the wrong place.",
    "often_wrong_order": "You most often make a move that blocks a better one.",
    **games.ADVICE,
}
CARD_PARAMS = ("card", "target", "next")
"""These are in the notation of cards. `series` is a foundation's step, and `pile` counts from 1."""
_RANKS = {"A": "ace", "T": "10", "J": "jack", "Q": "queen", "K": "king"}
_SUITS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_SERIES = {1: "ones", 2: "twos", 3: "threes", 4: "fours"}


def sentence(reason: str, params: dict[str, str | int], suits_matter: bool = True) -> Sentence:
    def word(name: str, value: str | int) -> str | int:
        if isinstance(value, int):
            return _SERIES[value] if name == "series" else value
        rank, suit = value[0], value[1]
        return rank.replace("T", "10") + _SUITS[suit] if suits_matter else _RANKS.get(rank, rank)

    words = {name: word(name, value) for name, value in params.items()}
    return {"reason": reason, "params": params, "message": SENTENCES[reason].format(**words)}
