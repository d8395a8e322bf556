"""What games share whose columns go down in alternating colours, and whose foundations go up by suit."""

from itertools import takewhile

from samedeal.rules.advice import Advice, Play, leads_on, misplaced, say
from samedeal.rules.cards import IS_RED, RANK, RANK_NAMES, SUIT, SUIT_NAMES, Card, Pile
from samedeal.rules.position import Position
from samedeal.rules.reason import Reason, foundation_needs

_DIGS_AHEAD = 8  # plays


def foundation_refusal(card: Card, suit: int, foundation: Pile) -> Reason | None:
    if SUIT[card] != suit:
        return Reason.of("foundation_holds", suit=SUIT_NAMES[suit])
    return None if RANK[card] == len(foundation) + 1 else foundation_needs(len(foundation) + 1)


def column_refusal(card: Card, parent: Card) -> Reason | None:
    if RANK[parent] == 1:
        return Reason.of("nothing_on_ace")
    if RANK[card] + 1 == RANK[parent] and IS_RED[card] != IS_RED[parent]:
        return None
    return Reason.of(
        "column_needs", colour="black" if IS_RED[parent] else "red", rank=RANK_NAMES[RANK[parent] - 2]
    )


class BuildingAdvice(Advice):
    def instruction(self, play: Play) -> Reason:
        if play.goes_home:
            return say("send_home", card=play.card)
        return (
            say("put_on_card", card=play.card, target=play.onto)
            if play.onto
            else say("put_in_empty", card=play.card)
        )

    def purpose(self, play: Play, later: list[Play]) -> Reason | None:
        if found := leads_on(play, later):
            return found
        if play.source[0] == "t" and not play.left_behind:
            return say("empties_column", pile=int(play.source[1:]))
        if play.goes_home:
            is_safe = self.rules.safe(play.before, [play.move])
            return say("not_needed") if is_safe else say("home_count", home=play.before.home + 1)
        deeper = [
            one.card for one in later[:_DIGS_AHEAD] if one.card in play.left_behind and one.target[0] != "c"
        ]
        return say("digs_towards", next=deeper[0]) if deeper and play.source[0] == "t" else None

    def mistake(self, mine: Play, winning: list[Play]) -> Reason | None:
        if not mine.goes_home:
            return misplaced(mine, winning)
        before = takewhile(lambda play: not (play.card == mine.card and play.goes_home), winning)
        built = next((play for play in before if play.onto == mine.card and not play.goes_home), None)
        return built and say("home_too_soon", card=mine.card, next=built.card)

    def is_made(self, position: Position, play: Play) -> bool:
        """Which column the card lies in does not matter."""
        if play.goes_home:
            return super().is_made(position, play)
        index, pile = next((index, pile) for index, pile in enumerate(position.piles) if play.card in pile)
        place, role = pile.index(play.card), self.rules.piles[index][0]
        lies_on = pile[place - 1] if place else None
        return role == play.target[0] and place >= position.down[index] and lies_on == play.onto

    def gist(self, play: Play) -> object:
        return play.card, play.goes_home
