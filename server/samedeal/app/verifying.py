"""`samedeal verify`: replays an exported game, with no server."""

from pathlib import Path

from samedeal.app.files import check_is_text, open_text
from samedeal.model.proof import fault_in
from samedeal.store.errors import CannotStart
from samedeal_protocol.errors import Refusal
from samedeal_protocol.parsing import parse_record

_LARGEST_BYTES = 4_000_000


def verify_file(file: Path) -> tuple[bool, str]:
    """Whether the record is right, and a sentence that says so or says why not."""
    with open_text(file) as source:
        text = source.read(_LARGEST_BYTES + 1)
    if len(text) > _LARGEST_BYTES:
        raise CannotStart(f"{file} is larger than {_LARGEST_BYTES // 1_000_000} MB.")
    try:
        check_is_text(text)
        record = parse_record(text)
        fault = fault_in(record)
    except Refusal as refusal:
        return False, f"Not a game record: {refusal.message}"
    if fault:
        return False, f"Not verified: {fault}"
    result = record.result
    said = f"Verified: {result.status}, with {result.home} cards home at {result.elapsed_ms} ms."
    if record.opening:
        said += f"\nIt began after move {record.opening}. The moves until then were a head start."
    if record.outage_ms:
        said += f"\nThat leaves out {record.outage_ms} ms in which the server could take no move."
    if record.refunded_ms:
        said += f"\nIt was refunded {record.refunded_ms} ms of waiting for new cards, which is within bounds."
    if record.challenge:
        said += (
            f"\nThe board of {record.challenge} for {record.date} should show the hash {record.seed_sha256}."
        )
    return True, said
