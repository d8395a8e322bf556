"""Whether ratings find skills that the simulation knows, through the server's own rating and career code."""

import random
from statistics import correlation, mean

from bench.rig import Figure
from samedeal.model import match, rating
from samedeal.model.career import Career
from samedeal.model.result import ranks
from samedeal_protocol.fields import ChallengeName

CHALLENGE: ChallengeName = "klondike-3"
# Standard deviations, in points. With this much luck, a lead in skill wins as often as that lead in rating
# predicts, so the two can be compared.
SKILL_SPREAD, LUCK = 250, 285
CHECKPOINTS = (10, 30, 100)


def _race(careers: dict[str, Career], performances: dict[str, float]) -> None:
    places = dict(zip(performances, ranks([-round(one) for one in performances.values()]), strict=True))
    field = [
        rating.Finisher(p, careers[p].rating(CHALLENGE), place, careers[p].runs)
        for p, place in places.items()
    ]
    for player, change in rating.changes(field).items():
        others = {rival: place for rival, place in places.items() if rival != player}
        careers[player] = careers[player].after_race(places[player], others, True, 0).rated(CHALLENGE, change)


def _season(size: int, chance: random.Random) -> list[tuple[float, float]]:
    """At each checkpoint, the correlation of rating with skill, and the mean error."""
    skills = {str(number): chance.gauss(1500, SKILL_SPREAD) for number in range(size)}
    careers = dict.fromkeys(skills, Career())
    found: list[tuple[float, float]] = []
    seats = 0
    for races_each in CHECKPOINTS:
        while seats < races_each * size:
            online = chance.sample(list(skills), min(size, 20))
            first = careers[online[0]].rating(CHALLENGE).points
            online.sort(key=lambda player: abs(careers[player].rating(CHALLENGE).points - first))
            racers = online[: chance.randint(2, match.MOST_RACERS)]
            _race(careers, {player: chance.gauss(skills[player], LUCK) for player in racers})
            seats += len(racers)
        points = [careers[player].rating(CHALLENGE).points for player in skills]
        shift = mean(points) - mean(skills.values())  # only differences between ratings mean anything
        errors = [abs(rated - shift - skill) for rated, skill in zip(points, skills.values(), strict=True)]
        found.append((correlation(points, list(skills.values())), mean(errors)))
    return found


def _farmed(fresh_rivals: bool) -> int:
    """The points that 100 wins earn a settled player."""
    settled = Career(ratings={CHALLENGE: rating.Rating(sigma=3, races=50)})
    careers = {"farmer": settled, "stooge": settled}
    for _ in range(100):
        if fresh_rivals:
            careers = {"farmer": Career(ratings=careers["farmer"].ratings), "stooge": Career()}
        _race(careers, {"farmer": 1, "stooge": 0})
    return careers["farmer"].rating(CHALLENGE).points - settled.rating(CHALLENGE).points


async def ratings() -> list[Figure]:
    chance, figures = random.Random(1), []
    for size, seasons in ((5, 100), (500, 1)):
        checkpoints = zip(*(_season(size, chance) for _ in range(seasons)), strict=True)
        for races_each, results in zip(CHECKPOINTS, checkpoints, strict=True):
            agreement, error = map(mean, zip(*results, strict=True))
            measured = f"correlation with skill {agreement:.2f}; {error:.0f} points off"
            figures.append(Figure(f"{size} players, {races_each} races each", measured))
    return [
        *figures,
        Figure("100 wins over new players", f"{_farmed(fresh_rivals=True):+} points"),
        Figure("100 wins over one rival", f"{_farmed(fresh_rivals=False):+} points"),
    ]
