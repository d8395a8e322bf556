"""What hints and reviews say of the cells."""

from samedeal.games.freecell.rules import CELLS
from samedeal.rules.advice import Play, leads_on, say
from samedeal.rules.building import BuildingAdvice
from samedeal.rules.reason import Reason

SENTENCES = {
    "put_in_cell": "Put the {card} in a free cell.",
    "frees_cell": "That frees a cell.",
    "took_last_cell": "This took the last free cell, which the winning line keeps for the {next}.",
    "often_took_last_cell": "You most often fill the last free cell too soon.",
}


class FreeCellAdvice(BuildingAdvice):
    def instruction(self, play: Play) -> Reason:
        return say("put_in_cell", card=play.card) if play.target[0] == "c" else super().instruction(play)

    def purpose(self, play: Play, later: list[Play]) -> Reason | None:
        if play.source[0] == "c":
            return leads_on(play, later) or say("frees_cell")
        return super().purpose(play, later)

    def mistake(self, mine: Play, winning: list[Play]) -> Reason | None:
        if mine.target[0] != "c":
            return super().mistake(mine, winning)
        parked = next((play for play in winning if play.target[0] == "c"), mine)
        is_last = sum(not mine.before.piles[cell] for cell in CELLS) == 1
        return say("took_last_cell", next=parked.card) if is_last and parked.card != mine.card else None


ADVICE = FreeCellAdvice
