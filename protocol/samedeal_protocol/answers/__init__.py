"""What the server sends. These are typed dicts because every move builds one."""

from samedeal_protocol.answers.accounts import *
from samedeal_protocol.answers.base import *
from samedeal_protocol.answers.clubs import *
from samedeal_protocol.answers.coaching import *
from samedeal_protocol.answers.events import *
from samedeal_protocol.answers.ghosts import *
from samedeal_protocol.answers.leaderboards import *
from samedeal_protocol.answers.matches import *
from samedeal_protocol.answers.moderation import *
from samedeal_protocol.answers.play import *
from samedeal_protocol.answers.profiles import *
from samedeal_protocol.answers.puzzles import *
from samedeal_protocol.answers.races import *
from samedeal_protocol.answers.reminders import *
from samedeal_protocol.answers.spectating import *

AnyAnswer = (
    Error
    | Admin
    | Case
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
    | PuzzleRating
    | Insights
    | Race
    | RaceStory
    | Reaction
    | Watchers
    | Live
    | Leaderboard
    | BoardChanged
    | Home
    | Ladders
    | Ladder
    | Matches
    | Profile
    | MyGames
    | Bests
    | Ghosts
    | Duel
    | Club
    | ClubDay
    | Season
    | Webhooks
    | EventPage
    | Events
    | PushKey
    | PushSettings
    | Account
    | Secret
    | PasskeyOptions
    | SignedIn
    | MyData
)
