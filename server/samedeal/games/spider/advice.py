"""What hints and reviews say of runs and of rows."""

from collections.abc import Sequence

from samedeal.games.spider.rules import follows
from samedeal.rules.advice import Advice, Play, leads_on, say
from samedeal.rules.position import ROW, Move, Position
from samedeal.rules.reason import Reason

SENTENCES = {
    "deal_row": "Deal a new row.",
    "put_on_column": "Put the {card} on the {target}, in column {pile}.",
    "finishes_run": "That finishes a run from king to ace.",
    "joins_suit": "That makes a longer run in one suit.",
    "fills_for_row": "No column may be empty when a row is dealt.",
    "towards_turning": "That is on the way to turning a card in column {pile}.",
    "no_way_found": "No move that helps is in sight.",
    "last_win_found": "No win was found later. The last one begins with the {next} in column {pile}.",
    "last_win_deals": "No win was found later. The last one begins by dealing a row.",
}


class SpiderAdvice(Advice):
    def explain(self, position: Position, plan: Sequence[Move]) -> tuple[list[Move], list[Reason]]:
        if not plan:  # Nothing has proved it lost.
            return [], [say("no_way_found")]
        if plan[0] == ROW:
            return [ROW], [say("deal_row")]
        moves, reasons = super().explain(position, plan)
        is_filling = reasons[0].reason == "put_in_empty" and plan[-1] == ROW
        return moves, [reasons[0], say("fills_for_row")] if is_filling else reasons

    def instruction(self, play: Play) -> Reason:
        if play.onto is None:
            return say("put_in_empty", card=play.card)
        return say("put_on_column", card=play.card, target=play.onto, pile=int(play.target[1:]))

    def purpose(self, play: Play, later: list[Play]) -> Reason | None:
        if len(self.rules.effect(play.before, play.move)) > 1:
            return say("finishes_run")
        if self._turns_a_card(play):
            return say("turns_card", pile=int(play.source[1:]))
        if not play.left_behind:
            return say("empties_column", pile=int(play.source[1:]))
        if play.onto and follows(play.onto, play.card):
            return say("joins_suit")
        turning = next(filter(self._turns_a_card, later), None)
        return leads_on(play, later) or (turning and say("towards_turning", pile=int(turning.source[1:])))

    def cause(self, position: Position, lost_by: Move | None, line: Sequence[Move]) -> Reason:
        if lost_by is None:
            return super().cause(position, lost_by, line)
        if line[0] == ROW:
            return say("last_win_deals")
        first = self.play(position, line[0])
        return say("last_win_found", next=first.card, pile=int(first.source[1:]))

    def _turns_a_card(self, play: Play) -> bool:
        return 0 < len(play.left_behind) == play.before.down[self.rules.piles.index(play.source)]


ADVICE = SpiderAdvice
