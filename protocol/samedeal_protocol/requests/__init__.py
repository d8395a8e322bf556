"""What a client may send: one model for each request, and their union."""

from typing import Annotated

from pydantic import Field

from samedeal_protocol.requests.accounts import *
from samedeal_protocol.requests.base import *
from samedeal_protocol.requests.clubs import *
from samedeal_protocol.requests.coaching import *
from samedeal_protocol.requests.events import *
from samedeal_protocol.requests.ghosts import *
from samedeal_protocol.requests.leaderboards import *
from samedeal_protocol.requests.matches import *
from samedeal_protocol.requests.moderation import *
from samedeal_protocol.requests.play import *
from samedeal_protocol.requests.profiles import *
from samedeal_protocol.requests.puzzles import *
from samedeal_protocol.requests.races import *
from samedeal_protocol.requests.reminders import *
from samedeal_protocol.requests.spectating import *

AnyRequest = Annotated[
    Hello
    | Ping
    | Rename
    | Home
    | Play
    | Daily
    | DailyPrepare
    | MakeUp
    | Move
    | Act
    | Resume
    | Hint
    | Review
    | Par
    | Puzzle
    | PuzzleAgain
    | PuzzleRating
    | Insights
    | Export
    | Replay
    | Seats
    | RaceCreate
    | RaceJoin
    | RaceStart
    | RaceLeave
    | RaceAddBot
    | RaceHeadStart
    | RaceKick
    | RaceReadmit
    | RaceEnd
    | RaceRematch
    | RaceReact
    | RaceStory
    | Watch
    | Live
    | Leaderboard
    | Ladders
    | Ladder
    | Profile
    | MyGames
    | Bests
    | QuickMatch
    | MatchPlay
    | Matches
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
    | ClubScoring
    | ClubDay
    | Season
    | React
    | Webhooks
    | WebhookSet
    | WebhookTest
    | EventCreate
    | EventEdit
    | Event
    | EventEnter
    | EventStep
    | EventPause
    | EventSkip
    | EventFinish
    | EventAgain
    | EventCancel
    | EventPlayer
    | Events
    | PushKey
    | PushSubscribe
    | PushSettings
    | PushTest
    | PushUnsubscribe
    | Account
    | NewCode
    | SignIn
    | PasskeyBegin
    | PasskeyAdd
    | PasskeySignIn
    | SignOutOthers
    | MyData
    | DeleteAccount
    | Report
    | Admin
    | AdminCase
    | AdminAct
    | AdminUndo,
    Field(discriminator="type"),
]
