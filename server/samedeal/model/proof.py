"""A game as a record that anyone can check offline, and that check."""

from samedeal.model import log
from samedeal.model.calendar import DAY_MS, HOUR_MS, LONGEST_DAY_MS
from samedeal.model.chosen_deals import deck_of, rules_for
from samedeal.model.daily import CHALLENGES, seed_hash
from samedeal.model.game import Game
from samedeal.model.header import Deal, Header
from samedeal.model.lag import MOST_REFUND_MS, Delay
from samedeal.rules.cards import faces
from samedeal_protocol import answers
from samedeal_protocol.record import Record


def record_of(game: Game) -> answers.Record:
    """It holds the whole deal, so the caller must mind who may see that."""
    header, deal = game.header, game.header.deal
    record: answers.Record = {
        "format": 1,
        "rules": header.rules.options,
        "events": [{"at_ms": at, "move": event} for event, at in game.timed_events()],
        "result": {"status": game.status, "home": game.result.home, "elapsed_ms": game.result.elapsed_ms},
    }
    for event, refund_ms in zip(record["events"], game.refunds(), strict=True):
        if refund_ms:
            event["refunded_ms"] = refund_ms
    if game.refunded_ms:
        record["refunded_ms"] = game.refunded_ms
    if header.head_start:
        record["opening"] = header.head_start
    if game.outage_ms:
        record["outage_ms"] = game.outage_ms
    if deal.seed is None:
        record["layout"] = {
            part: list(cards) for part, cards in header.rules.layout(list(faces(deal.deck))).items()
        }
    else:
        record["seed"] = deal.seed
    if header.daily and deal.seed:
        record["challenge"], record["date"] = header.daily.challenge, str(header.daily.date)
        record["seed_sha256"] = seed_hash(deal.seed)
        if (open_ms := (header.deadline or 0) - header.dealt_at) > DAY_MS + HOUR_MS:
            record["open_ms"] = open_ms
    return record


def fault_in(record: Record) -> str | None:
    """The first thing that is wrong with a record, or None."""
    rules = rules_for(record.rules, default_undo="safe" if record.challenge else "free")
    if record.challenge and record.seed:
        if seed_hash(record.seed) != record.seed_sha256:
            return "the seed does not match seed_sha256"
        if rules != CHALLENGES[record.challenge]:
            return f"the rules are not those of {record.challenge}"

    deal = Deal(record.seed, () if record.layout is None else deck_of(rules, record.layout))
    game = Game.dealt(Header("", "", rules, deal, dealt_at=0, race="any", opening=record.opening))._replace(
        started_at=0
    )
    for number, event in enumerate(record.events, 1):
        refusal = game.refusal(game.seq, log.RESIGN if event.move == log.TIMEOUT else event.move)
        reason = refusal.message if refusal else None
        now = event.at_ms + game.refunded_ms + event.refunded_ms
        if event.at_ms + game.refunded_ms < game.last_at:
            reason = "Its time is before that of the event before."
        elif game.refund_due(event.refunded_ms, now) < event.refunded_ms:
            reason = (
                f"Its refund of {event.refunded_ms} ms is too much. One follows only a new card, "
                f"and is at most {MOST_REFUND_MS} ms, and all together are at most a quarter of the time."
            )
        elif record.challenge and event.at_ms > min(
            record.open_ms or DAY_MS + HOUR_MS, LONGEST_DAY_MS + HOUR_MS
        ):
            reason = "Its time is after the daily had closed."
        elif number <= record.opening and (record.challenge or event.at_ms or not log.is_move(event.move)):
            reason = "A head start is moves that take no time, and a daily has none."
        elif record.challenge and event.move == log.PAUSE:
            reason = "A daily cannot be paused."
        if reason:
            return f"event {number} ({event.move} at {event.at_ms} ms) is wrong. {reason}"
        game = game.after_delay(Delay(event.refunded_ms), now).after(event.move, now)

    if not game.ended:
        return "the events stop before the game has ended"
    if record.opening >= len(record.events):
        return "the opening is as long as the game"
    if record.refunded_ms != game.refunded_ms:
        return f"refunded_ms is {game.refunded_ms}, not {record.refunded_ms}"
    true = {"status": game.status, **game.result._asdict()}
    wrong = [
        f"{name} is {true[name]}, not {claimed}" for name, claimed in record.result if claimed != true[name]
    ]
    return f"the result is wrong: {'; '.join(wrong)}" if wrong else None
