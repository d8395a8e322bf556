"""What hints and reviews say of the stock, of face-down cards and of cards that come back down."""

from samedeal.rules.advice import Play, say
from samedeal.rules.building import BuildingAdvice
from samedeal.rules.reason import Reason

SENTENCES = {
    "draw_to_put_on_card": "Draw to the {card}: it goes on the {target}.",
    "draw_to_put_in_empty": "Draw to the {card}: it goes in the empty column.",
    "draw_to_send_home": "Draw to the {card}: it goes on its foundation.",
    "take_down": "Take the {card} back down onto the {target}.",
    "shortens_stock": "That leaves one card fewer to draw through.",
    "shifted_stock": "Taking the {card} shifted the stock, and the winning line takes the {next} first.",
}


class KlondikeAdvice(BuildingAdvice):
    def instruction(self, play: Play) -> Reason:
        reason, params = super().instruction(play)
        if play.draws and play.source == "w":
            return Reason(f"draw_to_{reason}", params)
        return Reason("take_down" if play.source[0] == "f" and play.onto else reason, params)

    def purpose(self, play: Play, later: list[Play]) -> Reason | None:
        if 0 < len(play.left_behind) == play.before.down[self.rules.piles.index(play.source)]:
            return say("turns_card", pile=int(play.source[1:]))
        is_off_the_waste = play.source == "w" and not play.draws
        return super().purpose(play, later) or (say("shortens_stock") if is_off_the_waste else None)

    def mistake(self, mine: Play, winning: list[Play]) -> Reason | None:
        taken = next((play for play in winning if play.source == "w"), mine)
        shifts = mine.source == "w" and self.rules.options["draw"] != 1 and taken.card != mine.card
        shifted = say("shifted_stock", card=mine.card, next=taken.card) if shifts else None
        return super().mistake(mine, winning) or shifted


ADVICE = KlondikeAdvice
