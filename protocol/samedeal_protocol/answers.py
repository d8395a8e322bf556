"""What the server sends. These are typed dicts because every move builds one."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from samedeal_protocol.errors import Code
from samedeal_protocol.fields import ChallengeName, Emoji, GameKind, Mode, RaceKind, Repeat, Strength, Verdict

GameStatus = Literal["playing", "won", "lost"]
RaceStatus = Literal["lobby", "countdown", "running", "finished"]
EventStatus = Literal["scheduled", "running", "finished", "cancelled"]
CutShort = Literal["host", "absence"]
AfterOutage = Literal["delayed", "replayed"]
Topic = Literal["account", "seats", "outage", "outage_over"]
OffBoard = Literal["too_fast", "hidden", "bot", "banned"]
GhostRole = Literal["duel", "leader", "median", "club"]
RulesInForce = dict[str, str | int | bool | None]
Piles = dict[str, tuple[str, ...]]


class Message(TypedDict):
    re: NotRequired[int | str]


class Player(TypedDict):
    id: str
    name: str


class Result(TypedDict):
    home: int
    elapsed_ms: int


class Error(Message):
    type: Literal["error"]
    code: Code
    message: str
    reason: str
    params: dict[str, str | int]
    retry_after_ms: NotRequired[int]


class Ok(Message):
    type: Literal["ok"]


class Day(TypedDict):
    """The date of today's dailies, and when the next ones begin."""

    date: str
    ends_at: int
    time_zone: str


class Welcome(Message):
    type: Literal["welcome"]
    player: Player
    token: str
    now: int
    day: Day
    release: str
    public_url: str | None
    name_is_generated: bool


class Pong(Message):
    type: Literal["pong"]
    now: int
    day: Day


class Notice(Message):
    """For a socket whose `hello` asked for `notices`: something that it may have shown has changed."""

    type: Literal["notice"]
    about: Topic


class Gone(Message):
    """A game that the socket was following has been deleted."""

    type: Literal["gone"]
    game: str


class Renamed(Message):
    type: Literal["player"]
    player: Player


class Game(Message):
    """A table, or with `piles` null only its progress."""

    type: Literal["game"]
    game: str
    kind: GameKind
    seq: int
    status: GameStatus
    rules: RulesInForce
    piles: Piles | None
    legal: list[str]
    home: int
    moves: int
    elapsed_ms: int
    score: NotRequired[int]
    stuck: NotRequired[bool]
    can_undo: NotRequired[bool]
    can_finish: NotRequired[bool]
    safe: NotRequired[list[str]]
    stock_pass: NotRequired[int]
    paused: NotRequired[bool]
    outage_ms: NotRequired[int]
    """How long the server could take no move. `elapsed_ms` leaves that out."""
    from_deal: NotRequired[bool]
    """It is practice or a duel, but its clock does not wait for the first move."""
    opening: NotRequired[int]
    result: NotRequired[Result]
    seed: NotRequired[str]
    sequences: NotRequired[dict[str, str]]
    owner: str
    name: NotRequired[str]
    race: NotRequired[str]
    numbered: NotRequired[str]
    """Such as `microsoft 617`, wherever a seed would be shown."""
    event: NotRequired[str]
    round: NotRequired[int]
    ghost: NotRequired[str]
    challenge: NotRequired[ChallengeName]
    date: NotRequired[str]
    ranked: NotRequired[bool]
    archived: NotRequired[bool]
    hinted: NotRequired[bool]
    winnable: NotRequired[bool]
    difficulty: NotRequired[int]


class Frame(TypedDict):
    """One step of a replay. `piles` holds only the piles that changed since the frame before."""

    seq: int
    at_ms: int
    move: str | None
    piles: Piles | None
    home: int
    moves: int
    score: int | None
    stock_pass: NotRequired[int]


class Replay(Message):
    type: Literal["replay"]
    game: str
    total: int
    frames: list[Frame]


class Sentence(TypedDict):
    reason: str
    params: dict[str, str | int]
    message: str


class Step(Sentence):
    """One move of a line, with any draws that lead to it."""

    moves: int


class Hint(Message):
    type: Literal["hint"]
    game: str
    seq: int
    move: str | None
    moves: list[str]
    """`move`, and if that begins a row of draws, the rest of it and the move that it leads to."""
    sentences: list[Sentence]
    """What to do, and then why."""
    params: dict[str, str | int]
    message: str
    """Both are those of all the sentences together."""


class Review(Message):
    """`seq` and `moves` name the position that `frames` wins from: before the losing move, or else the
    last."""

    type: Literal["review"]
    game: str
    winnable: bool | None
    lost_at: int | None
    certain: bool
    instead: str | None
    lost_by: str | None
    blind_move: str | None
    blind_agrees: bool | None
    seq: int
    moves: int
    frames: list[Frame]
    steps: list[Step]
    reason: str
    params: dict[str, str | int]
    message: str
    par: int | None


class Par(Message):
    type: Literal["par"]
    game: str
    par: int | None
    moves: int
    """Of the game itself."""
    line: str | None
    """Null while the deal is secret, and if the game itself is the shortest win."""
    frames: list[Frame]
    steps: list[Step]


class Event(TypedDict):
    at_ms: int
    move: str


class Outcome(Result):
    status: GameStatus


class Record(TypedDict):
    format: Literal[1]
    rules: RulesInForce
    seed: NotRequired[str]
    layout: NotRequired[dict[str, list[str] | list[list[str]]]]
    events: list[Event]
    result: Outcome
    challenge: NotRequired[ChallengeName]
    date: NotRequired[str]
    seed_sha256: NotRequired[str]
    open_ms: NotRequired[int]
    outage_ms: NotRequired[int]


class Export(Message):
    type: Literal["export"]
    record: Record


class Racer(TypedDict):
    id: str
    name: str
    game: str | None
    home: int
    moves: int
    status: GameStatus
    place: int | None
    result: Result | None
    connected: bool
    wins: int
    bot: Strength | None
    declared_bot: NotRequired[bool]
    rating: NotRequired[int]
    provisional: NotRequired[bool]
    rating_change: NotRequired[int]
    left: NotRequired[bool]
    too_fast: NotRequired[bool]


class Race(Message):
    type: Literal["race"]
    race: str
    kind: RaceKind
    version: int
    status: RaceStatus
    host: str | None
    rules: RulesInForce
    open_table: bool
    chosen_deal: bool
    winnable: bool
    difficulty: int | None
    time_limit_s: int
    starts_in_ms: int | None
    ends_in_ms: int | None
    players: list[Racer]
    challenge: ChallengeName | None
    rated: bool
    ladder: ChallengeName | None
    round: int
    previous: str | None
    rematch: str | None
    rematch_started: bool
    removed: list[Player]
    cut_short: CutShort | None
    outage_ms: int
    """How long its time limit has stood still."""
    void: bool
    """An outage cut a racer off for good, so it counts towards no rating or record."""
    seed: NotRequired[str]


class Seats(Message):
    """The unfinished races in which I have a seat, newest first."""

    type: Literal["seats"]
    races: list[str]


class Reaction(Message):
    type: Literal["reaction"]
    race: str
    player: str
    emoji: Emoji


class Watchers(Message):
    type: Literal["watchers"]
    game: NotRequired[str]
    race: NotRequired[str]
    count: int


class LiveGame(TypedDict):
    game: str
    player: Player
    rules: RulesInForce
    home: int
    challenge: ChallengeName | None
    table: bool


class LiveRace(TypedDict):
    race: str
    status: RaceStatus
    rules: RulesInForce
    seats: int
    players: list[Player]


class Live(Message):
    type: Literal["live"]
    games: list[LiveGame]
    races: list[LiveRace]


class Entry(TypedDict):
    rank: int
    player: Player
    status: GameStatus
    home: int
    elapsed_ms: int
    game: str
    moves: NotRequired[int]
    """On the board by fewest moves."""


class Bar(TypedDict):
    label: str
    low: int
    high: int | None
    """The label's numbers: minutes for wins, and otherwise cards."""
    won: bool
    count: int
    mine: bool


class Leaderboard(Message):
    type: Literal["leaderboard"]
    challenge: ChallengeName
    date: str
    closes_at: int
    total: int
    offset: int
    entries: list[Entry]
    me: Entry | None
    off_board: OffBoard | None
    histogram: list[Bar]
    rules: RulesInForce
    difficulty: int | None
    seed_sha256: str | None
    seed: NotRequired[str]


class BoardChanged(Message):
    type: Literal["board_changed"]
    challenge: ChallengeName
    date: str
    total: int


class Today(TypedDict):
    challenge: ChallengeName
    total: int
    game: Game | None
    rank: int | None
    off_board: OffBoard | None
    difficulty: int | None
    ready: bool
    """False while a deal that can be won is still being looked for."""


class ClubSummary(TypedDict):
    club: str
    name: str
    size: int


class PastDuel(TypedDict):
    """`as_ghost` means that the rival played against this player's game."""

    ghost: str
    rival: Player
    outcome: Verdict
    as_ghost: bool
    at: int


class Home(Message):
    type: Literal["home"]
    date: str
    next_at: int
    dailies: list[Today]
    games: list[Game]
    races: list[Race]
    streak: int
    played_streak: int
    ratings: dict[str, int]
    provisional: list[ChallengeName]
    clubs: list[ClubSummary]
    duels: list[PastDuel]


class Standing(TypedDict):
    """`days` has the points of Monday to Sunday, and `dropped` is an index into it."""

    rank: int
    player: Player
    points: int
    days: list[int]
    dropped: int | None


class Standings(Message):
    type: Literal["standings"]
    challenge: ChallengeName
    monday: str
    total: int
    offset: int
    entries: list[Standing]
    me: Standing | None


class Rung(TypedDict):
    """A provisional rating has no rank."""

    rank: int | None
    player: Player
    rating: int
    races: int


class Ladder(Message):
    type: Literal["ladder"]
    challenge: ChallengeName
    total: int
    offset: int
    provisional_races: int
    entries: list[Rung]
    me: Rung | None


class Chart(TypedDict):
    challenge: ChallengeName
    points: list[int]
    races: int
    provisional: bool


class Tally(TypedDict):
    challenge: ChallengeName
    mode: Mode
    played: int
    won: int
    best_ms: int | None


class Attempt(TypedDict):
    date: str
    challenge: ChallengeName
    game: str
    result: Result
    off_board: OffBoard | None
    won_on_retry: bool


class Rival(TypedDict):
    player: Player
    wins: int
    losses: int
    ties: int


class Played(TypedDict):
    game: str
    at: int
    date: NotRequired[str]
    mode: Mode
    solitaire: str
    challenge: ChallengeName | None
    result: Result


class Profile(Message):
    type: Literal["profile"]
    player: Player
    bot: bool
    private: bool
    """The viewer gets only streaks and ratings."""
    streak: int
    best_streak: int
    played_streak: int
    ratings: dict[str, int]
    charts: list[Chart]
    calendar: list[Attempt]
    tallies: list[Tally]
    vegas_games: int
    bankroll: int
    rivals: list[Rival]
    duels: list[PastDuel]
    recent: list[Played]


class Stride(TypedDict):
    at_ms: int
    home: int


class Ghost(TypedDict):
    """An ended game's progress: each time that it had more cards home than before."""

    role: GhostRole
    game: str
    player: Player
    result: Result
    unaided: bool
    too_fast: bool
    track: list[Stride]


class Ghosts(Message):
    type: Literal["ghosts"]
    game: str
    ghosts: list[Ghost]


class Taker(TypedDict):
    player: Player
    game: str
    result: Result
    outcome: Verdict


class Duel(Message):
    """`daily` is set while the deal is an open daily, when taking it up is one's ranked attempt."""

    type: Literal["duel"]
    ghost: Ghost
    rules: RulesInForce
    daily: ChallengeName | None
    from_deal: bool
    """The ghost's clock ran from the deal, and so will the challenger's."""
    mine: Game | None
    total: int
    takers: list[Taker]


class ClubRace(TypedDict):
    race: str
    status: RaceStatus
    rules: RulesInForce
    seats: int
    member: Player


class Club(Message):
    type: Literal["club"]
    club: str
    name: str
    owner: str
    members: list[Player]
    races: list[ClubRace]
    read_only: bool
    """It was opened by the link that lets nobody join."""
    read_only_link: str | None
    """That link's code, for a member, once `club_share` has made it."""
    language: str
    """Of its posts to a team chat."""


class Webhook(TypedDict):
    """Never its address, which is a secret."""

    club: str
    name: str
    service: Literal["slack", "discord"]
    posted_at: int | None
    problem: str | None
    """Why the last try failed."""
    failing: bool


class Webhooks(Message):
    type: Literal["webhooks"]
    webhooks: list[Webhook]


class EventStanding(TypedDict):
    rank: int
    player: Player
    points: int
    places: list[int | None]
    home: int
    elapsed_ms: int
    declared_bot: NotRequired[bool]
    left: NotRequired[bool]


class Runner(TypedDict):
    """How far someone is in the round that is being played."""

    place: int
    player: Player
    home: int
    status: GameStatus


class MyStanding(EventStanding):
    game: str | None
    """In the round that is being played."""
    live: Runner | None
    games: list[str | None]
    """Of each ended round."""
    too_fast: list[int]
    """The rounds that do not count, unless a moderator approves them."""


class Edition(TypedDict):
    edition: int
    ended_at: int
    total: int
    winners: list[Player]


class Round(TypedDict):
    ends_at: int
    dealt: int
    playing: int
    leaders: list[Runner]


class EventPage(Message):
    type: Literal["event"]
    event: str
    version: int
    edition: int
    name: str
    owner: str
    owner_name: str
    status: EventStatus
    rules: RulesInForce
    round: int
    """How many have begun."""
    rounds: int
    time_limit_s: int
    break_s: int | None
    starts_at: int | None
    next_round_at: int | None
    ended_at: int | None
    paused: bool
    after_outage: AfterOutage | None
    """Why the next round is not at the time that was planned."""
    repeat: Repeat | None
    time_zone: str
    club: str | None
    """Opens the club for a member only."""
    club_name: str | None
    open: bool
    """Whether people can still join and leave."""
    live: Round | None
    total: int
    offset: int
    standings: list[EventStanding]
    me: MyStanding | None
    barred: Literal["removed", "banned"] | None
    removed: list[Player]
    """For the owner."""
    past: list[Edition]


class EventSummary(TypedDict):
    event: str
    edition: int
    name: str
    status: EventStatus
    rules: RulesInForce
    at: int | None
    """Its start, or once it is over its end."""
    repeat: Repeat | None
    total: int
    winners: list[Player]
    me: EventStanding | None
    featured: bool


class Events(Message):
    type: Literal["events"]
    events: list[EventSummary]


class Account(Message):
    type: Literal["account"]
    player: Player
    devices: int
    recovery_made_at: int | None
    recovery_is_mine: bool
    unlisted: bool
    bot: bool
    banned: bool
    moderator: bool
    name_is_generated: bool


class Secret(Message):
    type: Literal["code"]
    code: str
    expires_in_ms: int | None


class SignedIn(Message):
    type: Literal["signed_in"]
    player: Player
    token: str | None


class SavedGame(TypedDict):
    game: str
    dealt_at: int
    record: Record


class MyData(Message):
    """The first page has everything but the later games. `next` is the `after` of the page that follows."""

    type: Literal["my_data"]
    account: NotRequired[Account]
    profile: NotRequired[Profile]
    clubs: NotRequired[list[ClubSummary]]
    events: NotRequired[list[EventSummary]]
    games: list[SavedGame]
    next: str | None


class Flagged(TypedDict):
    game: str
    player: Player
    at: int
    event: str
    result: Result
    moves: int


class Reported(TypedDict):
    player: Player
    reports: int
    names: list[str]
    banned: bool


class AdminAction(TypedDict):
    number: int
    at: int
    verb: Literal["approve", "hide", "rename", "dismiss", "ban", "grant", "revoke"]
    player: Player
    game: str | None
    former_name: str | None
    by: Player | None
    """Null for the operator, at the command line."""
    undone: bool
    undone_by: Player | None
    can_undo: bool


class Health(TypedDict):
    """Of the node that answers."""

    sockets: int
    solver_queue: int
    takes_writes: bool
    memory_percent: int | None
    uptime_s: int


class Admin(Message):
    type: Literal["admin"]
    flags: list[Flagged]
    total_flags: int
    reports: list[Reported]
    total_reports: int
    actions: list[AdminAction]
    total_actions: int
    health: Health


AnyAnswer = (
    Error
    | Admin
    | Ok
    | Welcome
    | Pong
    | Notice
    | Gone
    | Seats
    | Renamed
    | Game
    | Replay
    | Export
    | Hint
    | Review
    | Par
    | Race
    | Reaction
    | Watchers
    | Live
    | Leaderboard
    | BoardChanged
    | Home
    | Standings
    | Ladder
    | Profile
    | Ghosts
    | Duel
    | Club
    | Webhooks
    | EventPage
    | Events
    | Account
    | Secret
    | SignedIn
    | MyData
)
