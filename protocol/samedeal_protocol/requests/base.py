"""What all requests share."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from samedeal_protocol import fields


class Request(BaseModel):
    # Unknown fields are ignored, so a time or a score sent by a client has no effect.
    model_config = ConfigDict(strict=True, frozen=True)

    id: fields.RequestId | None = None


class Creating(Request):
    key: Annotated[str, Field(min_length=1, max_length=64)] | None = None
    """Sent again with the same key and token, the request makes nothing new."""


class Paged(Request):
    offset: Annotated[int, Field(ge=0, le=2**40)] = 0
    limit: Annotated[int, Field(ge=1, le=100)] = 50
