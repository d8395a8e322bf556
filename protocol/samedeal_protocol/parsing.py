"""Turns a frame into a request, or into a refusal that names the field at fault."""

import json
from collections.abc import Mapping
from typing import get_args

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from samedeal_protocol.boards import SOLVITAIRE_COLUMNS
from samedeal_protocol.errors import InvalidValue, Refusal
from samedeal_protocol.fields import RequestId, lower_case
from samedeal_protocol.game_options import AnyOptions
from samedeal_protocol.options import NUMBERINGS, DealChoice, Options, for_game, game_of_layout
from samedeal_protocol.record import Record
from samedeal_protocol.requests import AnyRequest, Request

_validate = TypeAdapter[Request](AnyRequest).validator.validate_json
_options = TypeAdapter[Options](Options)
_record = TypeAdapter(dict[str, object])
_request_id = TypeAdapter[RequestId](RequestId)
_GAMES = {get_args(model.model_fields["game"].annotation)[0]: model for model in get_args(AnyOptions)}


def parse_request(frame: str | bytes) -> Request:
    if not isinstance(frame, str):
        raise Refusal.of("binary_frame")
    try:
        request: Request = _validate(frame.removeprefix("\ufeff"))
    except ValidationError as error:
        raise _refusal(error.errors()[0], skip=1) from None
    return request


def parse_deal(line: str, draw: int = 1) -> tuple[Options, DealChoice]:
    """For `samedeal solve`: game options with a layout, a seed or a number. Other keys are ignored.

    `draw` is for Solvitaire's JSON, which names neither its game nor any option.
    """
    try:
        record = {lower_case(key): value for key, value in _record.validate_json(line).items()}
        if SOLVITAIRE_COLUMNS in record:
            game = game_of_layout(["tableau", "stock"] if record.get("stock") else ["tableau"])
            record = {"game": game, "draw": draw, **record, "layout": record}
        model = _GAMES.get(str(lower_case(record.get("game"))), get_args(AnyOptions)[0])
    except ValidationError as error:
        fault = error.errors()[0]
        if (
            fault["type"] == "json_invalid"
        ):  # The caller names the line, and the parser has seen only this one.
            fault["ctx"]["error"] = fault["ctx"]["error"].replace("at line 1 ", "at ")
        raise _refusal(fault) from None
    return read_deal(
        {key: record[key] for key in model.model_fields if key in record},
        {key: record.get(key) for key in ("seed", "layout", *NUMBERINGS)},
    )


def read_deal(options: Mapping[str, object], choice: Mapping[str, object]) -> tuple[Options, DealChoice]:
    """Game options, and a deal that is named outright."""
    try:
        in_force = _options.validate_python(options)
        chosen = DealChoice.model_validate(for_game(choice, in_force))
    except ValidationError as error:
        raise _refusal(error.errors()[0]) from None
    if not (chosen.seed or chosen.layout is not None or chosen.microsoft or chosen.pysol):
        raise Refusal.of("deal_required")
    return in_force, chosen


def parse_record(text: str) -> Record:
    """An exported game, alone or still inside its `export` message."""
    try:
        found = _record.validate_json(text)
        return Record.model_validate(found.get("record", found), strict=False)
    except ValidationError as error:
        fault = error.errors()[0]
        if fault["loc"][:1] == ("events",) and len(fault["loc"]) > 1:  # people count from 1
            fault["loc"] = (f"event {int(fault['loc'][1]) + 1}", *fault["loc"][2:])
        raise _refusal(fault) from None


def id_in(frame: str | bytes) -> RequestId | None:
    """The `id` of a frame that did not parse, so that its error can still carry `re`."""
    try:
        # This parser takes more than pydantic's does, such as half of an emoji.
        found = json.loads(frame.removeprefix("\ufeff") if isinstance(frame, str) else frame, strict=False)
        return _request_id.validate_python(found["id"], strict=True)
    except (ValueError, TypeError, KeyError, RecursionError):
        return None


def _refusal(error: ErrorDetails, skip: int = 0) -> Refusal:
    # A location holds the tag of each union on the way, such as the request's type.
    path = [str(step)[:40] for step in error["loc"][skip:] if step not in (*_GAMES, "<cards>", "<columns>")]
    context = error.get("ctx", {})
    match error["type"]:
        case "json_invalid":
            return Refusal.of("not_json", problem=context["error"])
        case "dict_type" | "model_attributes_type" if not path:
            return Refusal.of("not_an_object")
        case "union_tag_not_found":
            path.append(context["discriminator"].strip("'"))
            refusal = Refusal.of("field_required")
        case "union_tag_invalid":
            path.append(context["discriminator"].strip("'"))
            refusal = Refusal.of(
                "unknown_choice", value=context["tag"][:40], choices=context["expected_tags"]
            )
        case "missing":
            refusal = Refusal.of("field_required")
        case "extra_forbidden":
            refusal = Refusal.of("unknown_option")
        case _ if path[:1] == ["id"]:
            path, refusal = ["id"], Refusal.of("invalid_id")
        case _ if isinstance(invalid := context.get("error"), InvalidValue):
            refusal = Refusal.of(invalid.reason, **invalid.params)
        case _:
            problem = error["msg"].removeprefix("Value error, ").replace("Input should", "must", 1)
            refusal = Refusal.of("invalid_value", problem=problem)
    return refusal.about(".".join(path)) if path else refusal
