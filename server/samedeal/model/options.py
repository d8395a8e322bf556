"""From the options in a request or a record to the rules in force."""

from samedeal.rules import rules_from
from samedeal.rules.solitaire import Solitaire
from samedeal_protocol.options import Options


def rules_for(options: Options, default_undo: str) -> Solitaire:
    return rules_from(options.model_dump() | {"undo": options.undo or default_undo})
