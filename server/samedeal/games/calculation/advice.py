"""What hints and reviews say of the four series, and of the order of a waste pile."""

from samedeal.games.calculation.rules import SEQUENCES
from samedeal.rules.advice import Advice, Play, leads_on, misplaced, say
from samedeal.rules.cards import KING, RANK
from samedeal.rules.reason import Reason

SENTENCES = {
    "play_on_series": "Play the {card} on the {series}.",
    "put_on_pile": "Put the {card} on the {target}, in pile {pile}.",
    "start_pile": "Put the {card} in pile {pile}, which is empty.",
    "needed_just_before": "The {series} need it just before the {target}.",
    "needed_before": "The {series} need it before the {target}.",
    "kings_go_last": "Kings go last, so it blocks nothing there.",
    "covers_nothing": "It covers nothing there.",
    "not_needed_soon": "Each foundation takes at least {cards} other cards before another {target}.",
    "wrong_foundation": "The winning line needs this {card} for the {series}.",
    "often_wrong_foundation": "You most often play a card on one foundation when another needs it more.",
}
_WORTH_SAYING = 2  # cards to wait for


class CalculationAdvice(Advice):
    def instruction(self, play: Play) -> Reason:
        card, number = play.card, int(play.target[1:])
        if play.goes_home:
            return say("play_on_series", card=card, series=number)
        if play.onto:
            return say("put_on_pile", card=card, target=play.onto, pile=number)
        return say("start_pile", card=card, pile=number)

    def purpose(self, play: Play, later: list[Play]) -> Reason | None:
        if play.goes_home:
            return leads_on(play, later) or say("home_count", home=play.before.home + 1)
        piles, rank, onto = self.rules.named(play.before), play.card[0], play.onto
        if all(RANK[one] == KING for one in (*piles[play.target], play.card)):
            return say("kings_go_last")
        if onto is None:
            return say("covers_nothing")
        to_come = [ranks[len(piles[name]) :] for name, ranks in SEQUENCES.items()]
        if gaps := [
            (ranks.index(onto[0]) - ranks.index(rank), series)
            for series, ranks in enumerate(to_come, 1)
            if onto[0] in ranks.partition(rank)[2]
        ]:
            gap, series = min(gaps)
            return say("needed_just_before" if gap == 1 else "needed_before", series=series, target=onto)
        wait = min((ranks.index(onto[0]) for ranks in to_come if onto[0] in ranks), default=0)
        return say("not_needed_soon", cards=wait, target=onto) if wait >= _WORTH_SAYING else None

    def mistake(self, mine: Play, winning: list[Play]) -> Reason | None:
        if not mine.goes_home:
            return misplaced(mine, winning)
        needed = next(
            (play.target for play in winning if play.card == mine.card and play.goes_home), mine.target
        )
        return (
            say("wrong_foundation", card=mine.card, series=int(needed[1:])) if needed != mine.target else None
        )


ADVICE = CalculationAdvice
