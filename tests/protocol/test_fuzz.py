"""Whatever comes in, a parser returns a value or its one kind of refusal."""

import json
from contextlib import suppress
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from samedeal.rules.deal import shuffled
from samedeal_protocol.errors import Refusal
from samedeal_protocol.notation import read_card, read_move, read_name, read_seed
from samedeal_protocol.parsing import id_in, parse_request

SCHEMA = json.loads((Path(__file__).parents[2] / "docs/schema/requests.json").read_text())
TYPES = sorted(SCHEMA["discriminator"]["mapping"])
FIELDS = sorted({field for model in SCHEMA["$defs"].values() for field in model["properties"]})

notation = st.text("swtfxSWTFX-0123456789 AKQJCDH\tſK", max_size=9)
words = st.sampled_from(["klondike", "calculation", "klondike-1", "s-w", "2027-01-01", "AC", "safe"])
scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text() | words | notation
values = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(FIELDS), inner, max_size=4),
)
messages = st.builds(
    lambda kind, fields: fields | {"type": kind},
    st.sampled_from(TYPES),
    st.dictionaries(st.sampled_from(FIELDS), values, max_size=8),
)


@settings(max_examples=500)
@given(st.text() | st.binary() | (values | messages).map(json.dumps))
def test_a_frame_is_a_request_or_a_bad_message(frame):
    try:
        outcome = parse_request(frame).type
    except Refusal as refusal:
        outcome = refusal.code
        json.dumps([refusal.message, id_in(frame)], ensure_ascii=False).encode()
    assert outcome in (*TYPES, "bad_message")


@settings(max_examples=500)
@given(st.sampled_from([read_card, read_move, read_name, read_seed]), st.text() | notation)
def test_what_is_written_reads_back_the_same(read, text):
    with suppress(ValueError):
        written = read(text)
        try:
            again = read(written)
        except ValueError as error:
            raise AssertionError from error
        assert again == written


@given(st.text(min_size=1, max_size=30).filter(str.strip))
def test_a_seed_as_shown_deals_what_it_dealt_as_typed(typed):
    assert shuffled(read_seed(typed)) == shuffled(typed)
