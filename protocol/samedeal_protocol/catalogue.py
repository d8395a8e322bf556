"""Every reason for an error, with its code and its English sentence.

A reason and the names of its parameters never change once they are released. A sentence may.
A count is written with its noun's two forms, as in `{count:card|cards}`.
"""

from string import Formatter
from typing import Literal

from samedeal_protocol import games

Code = Literal[
    "bad_message",
    "hello_first",
    "bad_token",
    "unsupported_protocol",
    "not_found",
    "not_allowed",
    "illegal_move",
    "game_over",
    "stale",
    "race_full",
    "rate_limited",
    "unavailable",
]
Param = str | int

SENTENCES: dict[Code, dict[str, str]] = {
    # Where one field is at fault, the message begins with its name, which is also the parameter `field`.
    "bad_message": {
        "binary_frame": "Send JSON in a text frame, not a binary one.",
        "not_json": "This is not JSON: {problem}.",
        "not_an_object": "This must be a JSON object.",
        "not_utf8": "not UTF-8 text; save the file as UTF-8",
        "line_too_long": "longer than {limit} characters",
        "field_required": "this field is required",
        "unknown_choice": "{value!r} is not one of {choices}",
        "unknown_option": "there is no such option",
        "invalid_value": "{problem}",
        "invalid_id": "must be a 64-bit integer, or text of at most 64 characters",
        "not_a_whole_number": "must be a whole number",
        "invalid_date": "write a date as YYYY-MM-DD",
        "future_date": "{date} has not come yet; today is {today} here",
        "invalid_code": "a code has only letters and digits, with any spaces or dashes",
        "invalid_card": "{value!r} is not a card; write a rank and a suit, like TD",
        "invalid_move": "{value!r} is not a move; write source-target, like w-t3 or t3-t5x2",
        "invalid_seed": "a seed is text or a whole number",
        "seed_length": "a seed has 1 to {limit} characters",
        "name_length": "a name has 1 to {limit} characters",
        "name_has_controls": "a name cannot hold control or direction-override characters",
        "name_is_reserved": "The site uses that name itself. Please choose another.",
        "name_invisible": "a name needs a visible character",
        "cards_repeated": "not one whole deck: {cards} more than once",
        "board_card": "line {line}: {value!r} is not a card; write a rank and a suit, like TD",
        "board_repeats_card": "line {line}: {card} is also on line {first}",
        "board_card_twice": "line {line}: {card} is there twice",
        "board_label": "line {line}: a board has no part called {label!r}",
        "board_in_play": "line {line}: only a fresh deal can be read, with empty foundations and cells",
        "board_columns": "this has {count:column|columns}; FreeCell has 8, and Klondike 7 and a Talon: line",
        "board_column_size": "line {line}: this column has {count:card|cards}, and needs {needed}",
        "board_column_short": "line {line}: this column needs {needed:card|cards}; the board lacks {cards}",
        "deck_lacks_cards": "line {line}: the deck ends without {cards}",
        "deck_needs_game": "line {line}: this is a deck in order, so name its game: TriPeaks or Pyramid",
        "board_lacks_cards": "the Talon: line lacks {cards}",
        "solvitaire_in_play": "only a fresh deal can be read, so {part!r} must be empty",
        "not_numbered": "{game} has no such numbered deals",
        "layout_shape": "{name} needs this many cards: {sizes}",
        "deck_size": "not one whole deck: {count:card|cards}",
        "layout_of_other_game": "this is not a {game} layout",
        "deal_of_other_game": "that is a {game} deal",
        "several_deals": "give only one of seed, layout, microsoft, pysol, game and winnable",
        "deal_required": "give a layout or a seed",
        "moves_need_game": "moves goes with game",
        "line_not_legal": "{move!r} cannot be played there, or ends the game",
        "moves_past_the_end": "that game cannot go on from move {moves}",
        "moves_need_same_rules": "going on from a move needs that game's rules",
        "moves_in_race": "deal.moves: a race starts from the first move",
        "rules_or_challenge": "give either rules or challenge",
        "challenge_takes_no_deal": "a race on a challenge takes no deal",
        "player_or_game": "give either player or game",
        "one_subject": "give one of game, race, event and challenge",
        "invalid_time_zone": "there is no time zone {value!r}; write an IANA name, like America/Los_Angeles",
        "start_has_passed": "that start time has already passed",
        "start_too_far": "an event can start at most a year from now",
        "repeat_needs_start": "an event that repeats needs a start time",
        "rounds_already_begun": "{rounds:round has|rounds have} begun already",
        "webhook_not_https": "a webhook's address begins with https:// and has a path, but no password",
        "not_a_webhook": "that is no webhook; copy its URL from Integrations, in the channel's settings",
        "webhook_host": "this server posts only to {hosts}",
        "wrong_record": "This record does not hold: {problem}",
        "seed_or_layout": "a record has either a seed or a layout",
        "daily_record_incomplete": "a daily's record has a challenge, a date, a seed and seed_sha256",
    },
    "hello_first": {"hello_first": "Say hello before anything else."},
    "unsupported_protocol": {"unsupported_protocol": "This server speaks protocol {version}."},
    "bad_token": {
        "unknown_token": "This server does not know that token. Say hello without one.",
        "signed_out": "This device has been signed out.",
    },
    "not_found": {
        "no_such_game": "There is no such game, or it has expired.",
        "no_such_race": "There is no such race, or it has expired.",
        "no_such_club": "There is no such club, or its link has been replaced.",
        "no_such_link": "There is nothing at this link.",
        "no_such_event": "There is no such event, or it has expired.",
        "player_not_entered": "That player has not entered this event.",
        "event_has_no_start": "This event has no start time. Its owner starts it.",
        "no_webhook": "This club has no webhook.",
        "no_such_player": "There is no such player.",
        "no_such_code": "That code is mistyped, used up or replaced, or it has expired.",
        "no_ghost_available": "There is no recorded game for you to race yet.",
        "player_not_seated": "That player has no seat in this race.",
        "player_not_a_member": "That player is not in this club.",
        "unknown_player_id": "There is no player with the id {player}. A profile's link ends in it.",
        "no_such_flag": "There is no flag on the game {game}.",
        "nothing_to_hide": "The game {game} is neither flagged nor an ended attempt at a daily.",
        "no_reports": "Nobody has reported {player}.",
        "no_such_action": "There is no action {number}.",
    },
    "not_allowed": {
        # Players
        "socket_has_player": "This socket already has a player. Open another for a second one.",
        "banned": "The operator has banned this player. You can still play alone.",
        "name_locked": "The operator chose this name. You can change it after {date}.",
        "not_own_id": "To delete your player, name its own id.",
        # Games
        "not_own_game": "This is another player's game. You can watch it.",
        "game_not_ended": "That game has not ended yet.",
        "race_not_over": "That game's race is still running. Try again when it is over.",
        "round_not_over": "That game's round is still being played. Try again when it is over.",
        "deal_is_secret": "That game is secret until your own try has ended, or its daily has closed.",
        "seed_is_secret": (
            "This deal is secret until its daily closes, or the race on it is over. "
            "If you are in the middle of a try at it, end that first."
        ),
        "hints_in_practice_only": "Hints are for solo games only.",
        "no_hints_on_ranked_deal": "There are no hints on this deal while others are ranked on it.",
        "deal_still_ranked": "Others are still ranked on that deal, so it cannot be raced or passed on yet.",
        "match_limit": (
            "You have {limit:match that waits|matches that wait} for a rival. Play again once one is decided."
        ),
        "nothing_to_report": "Only the result of a daily, a race, a round or a match can be reported.",
        "pause_in_practice_only": "Only a solo game can be paused.",
        "invite_only": "This site is private. Ask someone who plays here for a link.",
        "wrong_invite": "This site is private, and that link is no invitation to it, or no longer.",
        "no_hints_in_make_up": "There are no hints in a game that makes up a day.",
        "day_not_missed": "Only an earlier day of this month can be made up.",
        "not_a_club_mate": "You can react only to a daily’s result of someone in one of your clubs.",
        "no_passkeys_here": "Passkeys need a browser, on a site with a name and HTTPS.",
        "passkey_failed": "That passkey could not be checked. Please try again.",
        "unknown_passkey": "This site no longer knows that passkey.",
        "no_solver": "{game} has no solver, so it has no hints, reviews, bots, events or checked deals.",
        "no_hints_in_duel": "There are no hints against a recording.",
        "move_limit": "This game has reached the limit of {limit:move|moves}. You can end it.",
        "open_game_limit": ("You have {limit:unfinished solo game|unfinished solo games}. End one first."),
        "watch_limit": "A socket can watch {limit:thing|things} at once. Unwatch one first.",
        "try_used": "You have had your one try at this deal, and that game is no longer kept.",
        # Ghosts
        "own_daily": "This is your own daily. Send its link to a friend.",
        "daily_not_closed": "That is yesterday's daily. It opens to everyone an hour into the new day.",
        "ghost_limit": "One attempt can race {limit:recording|recordings}.",
        # Races
        "host_only": "Only the host can {action}.",
        "no_host": "A rated race has no host, so nobody can {action}.",
        "racers_only": "Only this race's players can do that.",
        "daily_already_begun": "You have already begun this daily, so you cannot race on it.",
        "daily_still_open": "That deal is a daily that is still open. It cannot be raced yet.",
        "kicked": "The host has removed you from this race.",
        "kick_in_lobby_only": "Players can be removed only before the start.",
        "cannot_kick_host": "The host cannot be removed. Leave the race instead.",
        "race_not_started": "The race has not started yet. You can leave it instead.",
        "rematch_too_early": "The race is not over yet.",
        "bots_in_friendly_lobby_only": "Bots can join only before the start, and never on a daily.",
        "race_bot_limit": "A race can have {limit:bot|bots}.",
        "player_bot_limit": "You have {limit:bot|bots} in unfinished races. End or leave one first.",
        "seat_limit": "You have a seat in {limit:race|races} already. Leave one first.",
        "in_rated_race": "You are in the rated race {race}. End your game there first.",
        # Clubs
        "members_only": "This is for the club's members. Join it first.",
        "owner_only": "Only the club's owner can {action}.",
        "removed_from_club": "The owner has removed you from this club.",
        "cannot_remove_owner": "The owner cannot be removed. Leave the club instead.",
        "club_full": "This club already has {limit} members.",
        "club_limit": "You are in {limit:club|clubs} already. Leave one first.",
        "read_only_link": "This link only shows the club. Ask a member for an invitation.",
        # Events
        "event_owner_only": "Only the event's owner can do that.",
        "event_over": "This event is over.",
        "event_does_not_repeat": "This event does not repeat, so it has nothing to skip to.",
        "event_not_begun": "This event has not begun yet.",
        "event_has_begun": "The rules and the start are fixed once an event has begun.",
        "last_round_begun": "The last round has begun, so nobody can join or leave.",
        "event_for_club": "This event is for the members of a club. Ask one of them for its link.",
        "removed_from_event": "The owner has removed you from this event.",
        "event_full": "This event already has {limit} entrants.",
        "removal_limit": "{limit} people have been removed from this event. Let one back in first.",
        "event_limit": "One player can own {limit:event|events} at a time. Cancel one first.",
        "entry_limit": "You have entered {limit:event|events} already. Leave one first.",
        # Moderation
        "moderators_only": "This is for the site's moderators.",
        "operator_only": "Only the operator can change who moderates, or ban a moderator.",
        "already_undone": "Action {number} has been undone already.",
        "undo_later_first": "Undo action {number} first: it came after this one.",
    },
    "illegal_move": {
        "undo_off": "Undo is off in this game.",
        "undo_would_unshow": "A move that showed a new card cannot be undone.",
        "nothing_to_undo": "There is no move to undo.",
        "cannot_finish": "This game cannot be finished for you yet.",
        "no_such_move": "This game has no such move.",
        "run_too_long": "No run is that long.",
        "no_such_pile": "This game has no pile {pile}.",
        "same_pile": "A card has to move to another pile.",
        "pile_empty": "That pile is empty.",
        "stock_empty": "The stock is empty.",
        "stock_not_empty": "The waste is turned over only when the stock is empty.",
        "nothing_to_draw": "There are no cards left to draw.",
        "no_pass_left": "The last pass through the stock is used.",
        "card_covered": "Move the cards on top of it first.",
        "foundation_needs": "That foundation needs {article} {rank}.",
        "runs_between_columns_only": "Several cards move together only from column to column.",
        "foundation_holds": "That foundation holds {suit}.",
        "nothing_on_ace": "Nothing can be built on an ace.",
        "column_needs": "That column needs a {colour} {rank}.",
        "nothing_leaves_foundation": "Nothing leaves a foundation.",
    },
    "game_over": {"game_over": "This game has ended."},
    "stale": {"stale_seq": "The game is at seq {seq}, not {sent}."},
    "race_full": {"race_full": "This race already has {limit} players."},
    "rate_limited": {
        "too_many_messages": "Too many messages. Slow down a little.",
        "too_many_players": "Too many new players have come from your address. Try again in {minutes} min.",
        "too_many_reports": "Too many reports have come from your address. Try again in {minutes} min.",
        "too_many_guesses": (
            "Too many wrong race codes have come from your address. Try again in {minutes} min."
        ),
        "too_many_games": "Too many games have been started from your address. Try again in {minutes} min.",
        "too_many_bots": "Too many bots have raced for your address. Try again in {minutes} min.",
        "too_many_events": "Too many events have been made from your address. Try again in {minutes} min.",
        "too_many_downloads": "Too many downloads from your address. Try again in {seconds} s.",
        "too_many_tests": "Too many test posts have come from your address. Try again in {minutes} min.",
        "chat_asks_to_wait": "The chat service has asked for a pause. Try again in {seconds} s.",
        "solver_busy": "The solver is busy. Try again in a moment.",
    },
    "unavailable": {
        "store_unreachable": "The server cannot reach its store. Try again in a moment.",
        "answer_lost": "The connection dropped, so this may or may not have happened.",
        "store_nearly_full": "The server is nearly full, so it starts nothing new but dailies for now.",
        "no_winnable_deal": "No winnable deal was found in time for these rules. Try again.",
        "solver_failed": "The solver failed. Try again.",
        "server_error": "Something went wrong on the server. Try again.",
    },
}

for _code in SENTENCES:
    SENTENCES[_code] |= games.REASONS.get(_code, {})

CODES: dict[str, Code] = {reason: code for code, reasons in SENTENCES.items() for reason in reasons}


class _Counting(Formatter):
    def format_field(self, value: Param, format_spec: str) -> str:
        return f"{value} {format_spec.split('|')[value != 1]}" if format_spec else str(value)


def sentence(reason: str, params: dict[str, Param]) -> str:
    return _Counting().vformat(SENTENCES[CODES[reason]][reason], (), params)
