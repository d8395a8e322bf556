"""Builds every outgoing view of a game or a race. No other code turns a position into a message."""

from collections.abc import Collection, Iterator, Mapping

from samedeal.model.account import Account
from samedeal.model.calendar import Calendar
from samedeal.model.career import Career
from samedeal.model.game import Game
from samedeal.model.header import Archived, Puzzle
from samedeal.model.outages import outage_between
from samedeal.model.race import Progress, RaceState
from samedeal.model.result import Result
from samedeal.model.secrecy import Sight, shows_seed
from samedeal.rules.cards import BIT, DECK, FACE_DOWN, CardSet, Pile, faces
from samedeal.rules.position import Move, is_draw
from samedeal.rules.solitaire import Solitaire
from samedeal.rules.tasks import measure
from samedeal_protocol import answers
from samedeal_protocol.errors import Refusal

PRIVATE_NAME = "Private player"


def game_view(game: Game, sight: Sight, now: int) -> answers.Game:
    header, position, rules = game.header, game.position, game.header.rules
    playing = game.status == "playing"
    elapsed_ms = game.elapsed_ms(now)
    view: answers.Game = {
        "type": "game",
        "game": header.id,
        "kind": header.kind,
        "seq": game.seq,
        "status": game.status,
        "owner": header.owner,
        "rules": rules.options,
        "piles": None,
        "legal": [],
        "home": position.home,
        "goal": rules.goal,
        "progress": game.progress,
        "moves": game.moves,
        "elapsed_ms": elapsed_ms,
        "refunded_ms": game.refunded_ms,
    }
    if sight.table:
        view["piles"] = rules.visible(position)
        view["legal"] = legal = rules.legal(position) if playing else []
        view["score"] = rules.score(position, elapsed_ms)
        view["stuck"] = playing and rules.stuck(position, legal, game.unseen, game.result.home)
        view["can_undo"] = playing and game.undoable > 0
        view["can_finish"] = playing and rules.can_finish(position)
        if safe := rules.safe(position, legal):
            view["safe"] = safe
            if not game.took_back:
                view["safe_run"] = rules.safe_run(position)
        if playing and game.undoable:
            view["undoable"] = game.undoable
        stock = position.piles[0] if rules.piles[0] == "s" else ()
        if stock and not BIT[stock[-1]] & game.unseen:
            is_as_it_lies = position.turnovers and rules.deck is DECK
            view["seen_stock"] = stock if is_as_it_lies else _as_seen(stock, game.unseen)
        if type(rules).effect is not Solitaire.effect:
            view["effects"] = dict(_effects(game, legal))
        if playing and (follow_ups := rules.follow_ups(position)):
            view["follow_ups"] = follow_ups
        if stock_pass := rules.stock_pass(position):
            view["stock_pass"] = stock_pass
        if rules.sequences:
            view["sequences"] = rules.sequences
    if sight.seed and header.deal.seed is not None:
        view["seed"] = header.deal.seed
    if sight.seed and header.deal.numbered:
        view["numbered"] = header.deal.numbered
    if not playing:
        view["result"] = result_view(game.result, game.refunded_at_result_ms)
    if game.paused:
        view["paused"] = True
    if game.outage_ms or game.outages:
        view["outage_ms"] = game.outage_ms + outage_between(game.outages, game.last_at, now)
    if header.from_deal:
        view["from_deal"] = True
    if header.opening:
        view["opening"] = header.opening
    if header.hinted:
        view["hinted"] = True
    if header.deal.winnable:
        view["winnable"] = True
    if header.deal.difficulty:
        view["difficulty"] = header.deal.difficulty
    if header.ghost:
        view["ghost"] = header.ghost
    if header.race:
        view["race"] = header.race
    if header.round:
        view["event"], view["round"] = header.round.event, header.round.number
    if daily := header.deal.daily:
        view["challenge"], view["date"] = daily.challenge, str(daily.date)
        view["ranked"] = header.daily is not None
        if header.daily and header.deadline:
            view["closes_at"] = header.deadline
            if game.status == "lost" and game.last_at >= header.deadline:
                view["timed_out"] = True
    if header.makes_up:
        view["makes_up"] = str(header.makes_up.date)
    if header.retries:
        view["retries"] = str(header.retries.date)
    if header.shows_score:
        view["shows_score"] = True
    if header.puzzle and sight.table:
        _add_puzzle(view, game, header.puzzle)
    return view


def _add_puzzle(view: answers.Game, game: Game, puzzle: Puzzle) -> None:
    """No card plays itself in a puzzle, and no tap goes ahead of its answer."""
    rules, task, position = game.header.rules, puzzle.task, game.position
    count = task.target - measure(rules, game.header.deal.position(rules))
    assert rules.aim
    view["task"] = {"aim": rules.aim, "count": count, "moves": task.moves}
    view["to_go"] = task.target - measure(rules, position)
    view["legal"] = [] if game.ended else task.legal(rules, position)
    view["out_of_play"] = {
        name: cards
        for name, pile in rules.named(position).items()
        if (cards := sum(bool(BIT[card] & task.out_of_play) for card in pile))
    }
    view["stuck"] = view["can_finish"] = False
    view["ranked"] = puzzle.is_first_try
    for field in ("safe", "safe_run", "follow_ups", "seen_stock"):
        view.pop(field, None)  # type: ignore[misc]
    if game.ended:
        view["solution"] = list(puzzle.solution)


def _as_seen(cards: Pile, unseen: CardSet) -> Pile:
    return faces(FACE_DOWN if BIT[card] & unseen else card for card in cards)


def _effects(game: Game, legal: list[Move]) -> Iterator[tuple[Move, list[Move]]]:
    """What follows from a draw is left out, since it could give the cards away."""
    for move in legal:
        steps = list(game.header.rules.effect(game.position, move))
        while is_draw(move) and not is_draw(steps[-1]):
            steps.pop()
        if steps != [move]:
            yield move, steps


def frame_view(game: Game, event: str | None, before: Game | None, sight: Sight) -> answers.Frame:
    rules, elapsed_ms = game.header.rules, game.elapsed_ms(game.last_at)
    frame: answers.Frame = {
        "seq": game.seq,
        "at_ms": elapsed_ms,
        "move": None,
        "piles": None,
        "home": game.position.home,
        "progress": game.progress,
        "moves": game.moves,
        "score": None,
    }
    if sight.table:
        earlier = rules.visible(before.position) if before else {}
        piles = rules.visible(game.position)
        frame["piles"] = {name: pile for name, pile in piles.items() if pile != earlier.get(name)}
        frame["move"], frame["score"] = event, rules.score(game.position, elapsed_ms)
        if stock_pass := rules.stock_pass(game.position):
            frame["stock_pass"] = stock_pass
    return frame


def archived_view(game: Archived) -> answers.Game:
    return {
        "type": "game",
        "game": game.id,
        "kind": "daily",
        "seq": game.seq,
        "status": "won" if game.result.won else "lost",
        "owner": game.owner,
        "rules": game.daily.rules.options,
        "piles": None,
        "legal": [],
        "home": game.result.home,
        "goal": game.result.goal,
        "progress": 100 * game.result.home // game.result.goal,
        "moves": game.moves,
        "elapsed_ms": game.result.elapsed_ms,
        "refunded_ms": 0,
        "result": result_view(game.result),
        "challenge": game.daily.challenge,
        "date": str(game.daily.date),
        "ranked": True,
        "archived": True,
    }


def race_view(
    state: RaceState, accounts: Mapping[str, Account], now: int, calendar: Calendar
) -> answers.Race:
    race = state.race
    finished = race.status == "finished"
    progress = race.standings if finished else state.progress if race.dealt else {}
    place = race.places(progress)
    view: answers.Race = {
        "type": "race",
        "race": race.code,
        "kind": race.kind,
        "version": state.version,
        "status": race.status,
        "host": race.host,
        "rules": race.rules.options,
        "goal": race.rules.goal,
        "open_table": race.open_table,
        "chosen_deal": race.deal.chosen,
        "winnable": race.deal.winnable,
        "difficulty": race.deal.difficulty,
        "time_limit_s": race.time_limit_s,
        "starts_in_ms": _time_left(race.starts_at, now),
        "ends_in_ms": 0 if finished else _time_left(race.ends_at, now),
        "players": [
            _racer_view(state, accounts[player], progress.get(player), place.get(player))
            for player in race.seats
        ],
        "challenge": race.challenge,
        "rated": race.kind == "rated",
        "ladder": race.ladder,
        "round": race.round,
        "previous": race.previous,
        "rematch": race.rematch,
        "rematch_started": state.rematch_started,
        "removed": [player_view(accounts[player]) for player in race.removed if player in accounts],
        "cut_short": race.cut_short,
        "outage_ms": race.outage_ms,
        "void": race.void,
    }
    if finished and race.deal.seed is not None and shows_seed(race.deal, now, calendar):
        view["seed"] = race.deal.seed
    return view


def without_names(race: answers.Race, private: Collection[str]) -> answers.Race:
    """A race in which nothing leads to the `private` players: no name, id or game."""
    aliases = {
        racer["id"]: f"private-{seat}"
        for seat, racer in enumerate(race["players"], 1)
        if racer["id"] in private
    }
    shown = race.copy()
    shown["host"] = aliases.get(race["host"] or "", race["host"])
    if aliases:
        shown["rematch"] = None  # A seat in it would name them.
    shown["removed"] = [player for player in race["removed"] if player["id"] not in private]
    shown["players"] = [
        _unnamed(racer, aliases[racer["id"]]) if racer["id"] in aliases else racer
        for racer in race["players"]
    ]
    return shown


def _unnamed(racer: answers.Racer, alias: str) -> answers.Racer:
    unnamed: answers.Racer = {**racer, "id": alias, "name": PRIVATE_NAME, "game": None}
    unnamed.pop("rating", None)  # The ladder would put a name to it.
    return unnamed


def _racer_view(
    state: RaceState, account: Account, progress: Progress | None, place: int | None
) -> answers.Racer:
    race, player = state.race, account.id
    is_deleted = race.status == "finished" and not account.exists and player not in race.bots
    view: answers.Racer = {
        "id": player,
        "name": account.name,
        "game": race.seats[player] if progress and not is_deleted else None,
        "home": progress.home if progress else 0,
        "progress": progress.percent if progress else 0,
        "moves": progress.moves if progress else 0,
        "status": progress.status if progress else "playing",
        "place": place,
        "result": result_view(progress.result, progress.refunded_ms) if progress else None,
        "connected": state.is_connected(player),
        "bot": race.bots.get(player),
        "wins": race.wins.get(player, 0),
    }
    if progress and progress.face_down:
        view["face_down"] = progress.face_down
    if progress and progress.is_stuck:
        view["stuck"] = True
    if level := race.head_starts.get(player):
        view["head_start"] = level
    if race.status == "lobby" and (level := race.suggested_head_starts.get(player)):
        view["suggested_head_start"] = level
    if account.bot:
        view["declared_bot"] = True
    if before := race.ratings.get(player):
        rating = before.after(race.changes[player]) if player in race.changes else before
        view["rating"], view["provisional"] = rating.points, rating.provisional
        view["left"], view["too_fast"] = player in race.left, player in race.too_fast
        if player in race.changes:
            view["rating_change"] = rating.points - before.points
    return view


def error_view(refusal: Refusal) -> answers.Error:
    error: answers.Error = {
        "type": "error",
        "code": refusal.code,
        "message": refusal.message,
        "reason": refusal.reason,
        "params": refusal.params,
    }
    if refusal.retry_after_ms is not None:
        error["retry_after_ms"] = refusal.retry_after_ms
    return error


def ratings_view(career: Career) -> dict[str, int]:
    return {challenge: rating.points for challenge, rating in career.ratings.items()}


def player_view(account: Account) -> answers.Player:
    return {"id": account.id, "name": account.name}


def result_view(result: Result, refunded_ms: int = 0) -> answers.Result:
    view: answers.Result = {"home": result.home, "elapsed_ms": result.elapsed_ms}
    if result.goal != len(DECK):
        view["goal"] = result.goal
    if refunded_ms:
        view["refunded_ms"] = refunded_ms
    return view


def _time_left(until: int | None, now: int) -> int | None:
    return None if until is None else max(0, until - now)
