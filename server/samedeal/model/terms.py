"""The standing terms of a contest. None has a default, so a new contest has to decide each."""

from dataclasses import dataclass

from samedeal_protocol.fields import GameKind, Mode


@dataclass(frozen=True, kw_only=True)
class Terms:
    kind: GameKind
    mode: Mode
    """The row of a profile that its games are counted in."""
    is_casual: bool
    """Its player owns the clock, and can pause it. A game in which nothing happened is not kept."""
    is_listed: bool
    """Strangers may be led to its games, by the live list or as ghosts."""
    is_kept: bool
    """Its ended games stay, among their player's own. Otherwise they go when a lesson would."""
    has_rivals: bool
    """Its result is ranked, and so can be reported."""
    counts_without_a_move: bool
    is_held_at_once: bool
    """A result that came too fast is held as it is stored. Otherwise that waits for the contest's end."""
    waits_out_outages: bool
    """An outage stops every game's clock. This says whether it puts the deadline off too."""
