"""What hints and reviews say of runs onto the waste."""

from itertools import takewhile

from samedeal.rules.advice import ClearingAdvice, Play, say
from samedeal.rules.reason import Reason

SENTENCES = {
    "play_on_waste": "Play the {card}.",
    "starts_run": "That starts a run of {cards} cards.",
    "turns_place": "That turns a card up.",
}


class TriPeaksAdvice(ClearingAdvice):
    def instruction(self, play: Play) -> Reason:
        return say("play_on_waste", card=play.card)

    def purpose(self, play: Play, later: list[Play]) -> Reason | None:
        run = list(takewhile(lambda other: not other.draws, later))
        if run:
            return (
                say("starts_run", cards=1 + len(run))
                if len(run) > 1
                else say("next_follows", next=run[0].card)
            )
        after = self.rules.after(play.before, play.move)
        return (
            say("turns_place") if after.down != play.before.down else say("places_cleared", home=after.home)
        )


ADVICE = TriPeaksAdvice
