"""What hints and reviews say of pairs."""

from samedeal.games.pyramid.rules import PILES, TAKES, Pyramid
from samedeal.rules.advice import ClearingAdvice, Play, say
from samedeal.rules.position import Move, Position
from samedeal.rules.reason import Reason

SENTENCES = {
    "take_king": "Take the {card}.",
    "take_pair": "Pair the {card} with the {target}.",
    "draw_to_take_king": "Draw to the {card}, and take it.",
    "draw_to_take_pair": "Draw to the {card}, and pair it with the {target}.",
    "kings_go_alone": "A king goes alone.",
    "thins_stock": "That leaves two cards fewer to draw through.",
    "wrong_partner": "The winning line keeps the {card} for the {next}.",
    "often_wrong_partner": "You most often use up a card that another one needs as its partner.",
}


class PyramidAdvice(ClearingAdvice):
    """A play's `onto` is its card's partner, and its `target` is where that lies."""

    rules: Pyramid

    def play(self, position: Position, move: Move, draws: int = 0) -> Play:
        source, other = TAKES[move][0], TAKES[move][-1]
        card, partner = position.piles[source][-1], position.piles[other][-1] if other != source else None
        return Play(position, move, PILES[source], PILES[other], card, partner, (), draws)

    def instruction(self, play: Play) -> Reason:
        reason, params = (
            say("take_pair", card=play.card, target=play.onto)
            if play.onto
            else say("take_king", card=play.card)
        )
        return Reason(f"draw_to_{reason}" if play.draws else reason, params)

    def purpose(self, play: Play, later: list[Play]) -> Reason | None:
        after = self.rules.after(play.before, play.move)
        if freed := sorted({*self.rules.uncovered(after)} - {*self.rules.uncovered(play.before)}):
            return say("uncovers_card", next=after.piles[freed[0]][0])
        if not play.onto:
            return say("kings_go_alone")
        return say("places_cleared", home=after.home) if after.home > play.before.home else say("thins_stock")

    def mistake(self, mine: Play, winning: list[Play]) -> Reason | None:
        pair = {mine.card, mine.onto}
        for play in winning:
            for card, partner in ((play.card, play.onto), (play.onto, play.card)):
                if card and partner and card in pair and partner not in pair:
                    return say("wrong_partner", card=card, next=partner)
        return None

    def gist(self, play: Play) -> object:
        return {play.card, play.onto}


ADVICE = PyramidAdvice
