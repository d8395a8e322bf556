"""What a client may send: one model for each request, and their union."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from samedeal_protocol import fields
from samedeal_protocol.errors import InvalidValue
from samedeal_protocol.options import DealChoice, Options


class Request(BaseModel):
    # Unknown fields are ignored, so a time or a score sent by a client has no effect.
    model_config = ConfigDict(strict=True, frozen=True)

    id: fields.RequestId | None = None


class Creating(Request):
    key: Annotated[str, Field(min_length=1, max_length=64)] | None = None
    """Sent again with the same key and token, the request makes nothing new."""


class Hello(Request):
    type: Literal["hello"]
    protocol: int
    token: Annotated[str, Field(max_length=256)] | None = None
    name: fields.Name | None = None
    bot: bool = False
    cookie: bool = False
    unordered: bool = False
    """Later answers may overtake that of a hint, a review or a par."""
    notices: bool = False
    """Push a `notice` when my account or my seats change, and when an outage begins or ends."""
    language: fields.LanguageTag | None = None
    """For the `message` of errors and advice, and for a new player's name. By default, English."""


class Ping(Request):
    type: Literal["ping"]


class Rename(Request):
    type: Literal["rename"]
    name: fields.Name


class Home(Request):
    type: Literal["home"]


class Play(Creating):
    type: Literal["play"]
    rules: Options
    deal: DealChoice | None = None
    lesson: bool = False


class Daily(Request):
    type: Literal["daily"]
    challenge: fields.Challenge


class DailyPrepare(Request):
    type: Literal["daily_prepare"]
    challenge: fields.Challenge


class Move(Request):
    type: Literal["move"]
    game: fields.Id
    seq: fields.Seq
    move: fields.Move


class Act(Request):
    type: Literal["undo", "finish", "resign", "pause"]
    game: fields.Id
    seq: fields.Seq


class Resume(Request):
    type: Literal["resume"]
    game: fields.Id


class Hint(Request):
    type: Literal["hint"]
    game: fields.Id
    seq: fields.Seq


class Review(Request):
    type: Literal["review"]
    game: fields.Id


class Par(Request):
    type: Literal["par"]
    game: fields.Id
    line: bool = False


class Export(Request):
    type: Literal["export"]
    game: fields.Id


class Replay(Request):
    type: Literal["replay"]
    game: fields.Id
    offset: fields.Seq = 0


class RaceCreate(Creating):
    type: Literal["race_create"]
    rules: Options | None = None
    deal: DealChoice | None = None
    challenge: fields.Challenge | None = None
    time_limit_s: Annotated[int, Field(ge=10, le=3600)] = 900
    open_table: bool = False

    @model_validator(mode="after")
    def _rules_or_challenge(self) -> Self:
        if (self.rules is None) == (self.challenge is None):
            raise InvalidValue("rules_or_challenge")
        if self.deal and self.deal.goes_on:
            raise InvalidValue("moves_in_race")
        if self.challenge and self.deal:
            raise InvalidValue("challenge_takes_no_deal")
        return self


class Seats(Request):
    type: Literal["seats"]


class RaceRequest(Request):
    race: fields.RaceCode


class RaceJoin(RaceRequest):
    type: Literal["race_join"]


class RaceStart(RaceRequest):
    type: Literal["race_start"]


class RaceLeave(RaceRequest):
    type: Literal["race_leave"]
    lobby_only: bool = False


class RaceAddBot(RaceRequest, Creating):
    type: Literal["race_add_bot"]
    strength: Annotated[fields.Strength, fields.AnyCase]


class RaceKick(RaceRequest):
    type: Literal["race_kick"]
    player: fields.Id


class RaceReadmit(RaceRequest):
    type: Literal["race_readmit"]
    player: fields.Id


class RaceEnd(RaceRequest):
    type: Literal["race_end"]


class RaceRematch(RaceRequest):
    type: Literal["race_rematch"]


class RaceReact(RaceRequest):
    type: Literal["race_react"]
    emoji: fields.Emoji


class Watch(Request):
    type: Literal["watch", "unwatch"]
    game: fields.Id | None = None
    race: fields.RaceCode | None = None
    event: fields.EventCode | None = None
    challenge: fields.Challenge | None = None
    date: fields.Date | None = None
    screen: bool = False
    """With `event`: this socket does not play in it, even if its player has entered."""

    @model_validator(mode="after")
    def _one_subject(self) -> Self:
        if sum(subject is not None for subject in (self.game, self.race, self.event, self.challenge)) != 1:
            raise InvalidValue("one_subject")
        return self


class Live(Request):
    type: Literal["live"]


class Paged(Request):
    offset: Annotated[int, Field(ge=0, le=2**40)] = 0
    limit: Annotated[int, Field(ge=1, le=100)] = 50


class Leaderboard(Paged):
    type: Literal["leaderboard"]
    challenge: fields.Challenge
    date: fields.Date | None = None
    club: fields.Code | None = None
    around_me: bool = False
    wait_for_deal: bool = True
    """If today's deal is not ready, false answers at once, with no hash of its seed."""
    order: Annotated[Literal["time", "moves"], fields.AnyCase] = "time"


class Standings(Paged):
    type: Literal["standings"]
    challenge: fields.Challenge
    date: fields.Date | None = None
    club: fields.Code | None = None


class Ladder(Paged):
    type: Literal["ladder"]
    challenge: fields.Challenge


class Profile(Request):
    type: Literal["profile"]
    player: fields.Id | None = None
    date: fields.Date | None = None


class QuickMatch(Request):
    type: Literal["quick_match"]
    challenge: fields.Challenge


class Duel(Request):
    type: Literal["duel"]
    game: fields.Id


class DuelStart(Request):
    type: Literal["duel_start"]
    game: fields.Id


class DuelFind(Request):
    type: Literal["duel_find"]
    challenge: fields.Challenge


class Ghosts(Request):
    type: Literal["ghosts"]
    game: fields.Id


class ClubCreate(Creating):
    type: Literal["club_create"]
    name: fields.Name


class ClubRequest(Request):
    club: fields.Code


class Club(ClubRequest):
    type: Literal["club"]


class ClubJoin(ClubRequest):
    type: Literal["club_join"]


class ClubLeave(ClubRequest):
    type: Literal["club_leave"]


class ClubRename(ClubRequest):
    type: Literal["club_rename"]
    name: fields.Name


class ClubLanguage(ClubRequest):
    type: Literal["club_language"]
    language: fields.LanguageTag


class ClubRemove(ClubRequest):
    type: Literal["club_remove"]
    player: fields.Id


class ClubRelink(ClubRequest):
    type: Literal["club_relink"]


class ClubShare(ClubRequest):
    type: Literal["club_share"]


class Webhooks(Request):
    type: Literal["webhooks"]


class WebhookSet(ClubRequest):
    type: Literal["webhook_set"]
    url: Annotated[str, Field(max_length=500)] | None
    """Null takes it away."""


class WebhookTest(ClubRequest):
    type: Literal["webhook_test"]


Rounds = Annotated[int, Field(ge=1, le=20)]
TimeLimit = Annotated[int, Field(ge=10, le=3600)]


class EventPlan(Request):
    break_s: Annotated[int, Field(ge=3, le=86_400)] | None = 60
    """Null if the owner starts each round."""
    starts_at: int | None = None
    """Null if the owner starts the event."""
    repeat: Annotated[fields.Repeat, fields.AnyCase] | None = None
    time_zone: fields.TimeZone | None = None
    """Whose wall clock a repeat keeps to. By default, the site's."""


class EventCreate(EventPlan, Creating):
    type: Literal["event_create"]
    name: fields.Title
    rules: Options
    rounds: Rounds
    time_limit_s: TimeLimit = 600
    club: fields.Code | None = None


class EventRequest(Request):
    event: fields.EventCode


class EventEdit(EventRequest, EventPlan):
    """Changes only the fields that are given."""

    type: Literal["event_edit"]
    name: fields.Title | None = None
    rules: Options | None = None
    rounds: Rounds | None = None
    time_limit_s: TimeLimit | None = None


class Event(EventRequest, Paged):
    type: Literal["event"]
    edition: Annotated[int, Field(ge=1, lt=2**31)] | None = None
    """An earlier one, of an event that repeats."""


class EventEnter(EventRequest):
    type: Literal["event_join", "event_leave"]


class EventStep(EventRequest):
    type: Literal["event_start", "event_end_round"]
    round: int | None = None
    """The round to start or end. If it is another's turn by now, nothing happens."""


class EventPause(EventRequest):
    type: Literal["event_pause"]
    paused: bool = True


class EventCancel(EventRequest):
    type: Literal["event_cancel"]


class EventPlayer(EventRequest):
    type: Literal["event_remove", "event_readmit", "event_hand_over"]
    player: fields.Id


class Events(Request):
    type: Literal["events"]
    club: fields.Code | None = None


class Account(Request):
    type: Literal["account"]
    unlisted: bool | None = None


class NewCode(Creating):
    type: Literal["device_link", "recovery_code"]


class SignIn(Creating):
    type: Literal["sign_in"]
    code: fields.Code
    preview: bool = False


class SignOutOthers(Request):
    type: Literal["sign_out_others"]


class MyData(Request):
    type: Literal["my_data"]
    after: fields.Id | None = None


class DeleteAccount(Request):
    type: Literal["delete_account"]
    player: fields.Id


class Report(Request):
    type: Literal["report"]
    player: fields.Id


class Admin(Request):
    type: Literal["admin"]
    offset: Annotated[int, Field(ge=0)] = 0
    """How many of the newest actions to pass over."""


class AdminAct(Request):
    type: Literal["admin_act"]
    verb: Annotated[Literal["approve", "hide", "rename", "dismiss", "ban"], fields.AnyCase]
    subject: fields.Id
    """A game for `approve` and `hide`, and otherwise a player."""
    name: fields.Name | None = None
    """For `rename`. Without it, a random one."""


class AdminUndo(Request):
    type: Literal["admin_undo"]
    number: int


AnyRequest = Annotated[
    Hello
    | Ping
    | Rename
    | Home
    | Play
    | Daily
    | DailyPrepare
    | Move
    | Act
    | Resume
    | Hint
    | Review
    | Par
    | Export
    | Replay
    | Seats
    | RaceCreate
    | RaceJoin
    | RaceStart
    | RaceLeave
    | RaceAddBot
    | RaceKick
    | RaceReadmit
    | RaceEnd
    | RaceRematch
    | RaceReact
    | Watch
    | Live
    | Leaderboard
    | Standings
    | Ladder
    | Profile
    | QuickMatch
    | Duel
    | DuelStart
    | DuelFind
    | Ghosts
    | ClubCreate
    | Club
    | ClubJoin
    | ClubLeave
    | ClubRename
    | ClubLanguage
    | ClubRemove
    | ClubRelink
    | ClubShare
    | Webhooks
    | WebhookSet
    | WebhookTest
    | EventCreate
    | EventEdit
    | Event
    | EventEnter
    | EventStep
    | EventPause
    | EventCancel
    | EventPlayer
    | Events
    | Account
    | NewCode
    | SignIn
    | SignOutOthers
    | MyData
    | DeleteAccount
    | Report
    | Admin
    | AdminAct
    | AdminUndo,
    Field(discriminator="type"),
]
