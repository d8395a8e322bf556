"""Whether ratings find skills that the simulation knows, through the server's own rating and career code."""

import random
from statistics import correlation, mean, median

from bench.rig import Figure
from samedeal.model import match, rating
from samedeal.model.calendar import DAY_MS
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


def _week_of_matches(chance: random.Random) -> tuple[float, bool]:
    """Five friends each play three matches a day. Returns the correlation, and whether all have a rank."""
    skills = {str(number): chance.gauss(1500, SKILL_SPREAD) for number in range(5)}
    careers, waiting = dict.fromkeys(skills, Career()), dict[match.Waiting, float]()
    for day in range(7):
        # On one day in two, a player plays their three in one sitting.
        sittings = {player: chance.randrange(DAY_MS) if chance.random() < 0.5 else None for player in skills}
        starts = [
            (day * DAY_MS + (chance.randrange(DAY_MS) if at is None else at + turn), player)
            for player, at in sittings.items()
            for turn in range(3)
        ]
        for now, player in sorted(starts):
            points, performance = careers[player].rating(CHALLENGE).points, chance.gauss(skills[player], LUCK)
            others = [one for one in waiting if one.player != player]
            if answered := match.best_to_answer(others, points, now):
                _race(careers, {player: performance, answered.player: waiting.pop(answered)})
            else:
                waiting[match.Waiting(str(now), player, points, now)] = performance
    ratings = [career.rating(CHALLENGE) for career in careers.values()]
    agreement = correlation([one.points for one in ratings], list(skills.values()))
    return agreement, not any(one.provisional for one in ratings)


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
    agreements, ranked = zip(*(_week_of_matches(chance) for _ in range(2000)), strict=True)
    week = f"correlation {mean(agreements):.2f}, median {median(agreements):.2f}; {mean(ranked):.0%} ranked"
    over_new, over_one = _farmed(fresh_rivals=True), _farmed(fresh_rivals=False)
    return [
        *figures,
        Figure(
            "5 friends, a week of 3 matches a day", week, "0.85", mean(agreements) >= 0.85 and all(ranked)
        ),
        Figure("100 wins over new players", f"{over_new:+} points", "17", over_new <= 17),
        Figure("100 wins over one rival", f"{over_one:+} points", "65", over_one <= 65),
    ]
