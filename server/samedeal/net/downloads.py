"""Serves the features' downloads: cacheable, limited by address, and readable from other sites."""

import math
import re
from collections.abc import Awaitable, Callable, Sequence
from hashlib import sha256
from http import HTTPStatus
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from samedeal.core.allowances import Allowance
from samedeal.core.downloads import Asked, Download
from samedeal.core.pages import pattern_of
from samedeal.language import Language
from samedeal.model.view import error_view
from samedeal.net import cookie
from samedeal.net.site import VARIES_BY_LANGUAGE, header, link_in
from samedeal_protocol.errors import Refusal

IsToken = Callable[[str], Awaitable[bool]]
_HEADERS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Expose-Headers": "ETag, Retry-After",
    "X-Content-Type-Options": "nosniff",
}
_STATUSES = {
    "not_found": HTTPStatus.NOT_FOUND,
    "not_allowed": HTTPStatus.FORBIDDEN,
    "rate_limited": HTTPStatus.TOO_MANY_REQUESTS,
    "unavailable": HTTPStatus.SERVICE_UNAVAILABLE,
}


class Downloads:
    def __init__(self, downloads: Sequence[Download], is_token: IsToken | None) -> None:
        """`is_token` is given on a private site, whose links are for its players."""
        self._is_token = is_token
        self._downloads = [(re.compile(pattern_of(one.path)), one) for one in downloads]

    def at(self, path: str) -> tuple[Download, tuple[str | None, ...]] | None:
        for pattern, download in self._downloads:
            if found := pattern.fullmatch(link_in(path)):
                return download, found.groups()
        return None

    async def serve(
        self, request: Request, allowance: Allowance | None, site_url: str, language: Language
    ) -> Response:
        found = self.at(request.scope["path"])
        try:
            if allowance:
                allowance.download()
            if found is None:
                raise Refusal.of("no_such_link")
            is_let_in = await self._is_let_in(request)
            if not (is_let_in or found[0].is_for_strangers):
                raise Refusal.of("invite_only")
            file = await found[0].get(Asked(found[1], request.query_params, site_url, language, is_let_in))
        except Refusal as refusal:
            return _refused(refusal)
        etag = f'"{sha256(file.body).hexdigest()[:16]}"'
        headers = _HEADERS | {"ETag": etag, "Cache-Control": "public, max-age=5"}
        if file.name or self._is_token:
            headers |= {"Vary": VARIES_BY_LANGUAGE, "Cache-Control": "private, max-age=5"}
        if etag in header(request, "If-None-Match"):
            return Response(None, HTTPStatus.NOT_MODIFIED, headers)
        if file.name:
            headers["Content-Disposition"] = f"attachment; filename*=UTF-8''{quote(file.name, safe='')}"
        return Response(file.body, headers=headers, media_type=file.content_type)

    async def _is_let_in(self, request: Request) -> bool:
        token = header(request, cookie.HEADER).strip()
        return not self._is_token or bool(token and await self._is_token(token))


def _refused(refusal: Refusal) -> Response:
    headers = _HEADERS | {"Cache-Control": "no-store"}
    if refusal.retry_after_ms:
        headers["Retry-After"] = str(math.ceil(refusal.retry_after_ms / 1000))
    return JSONResponse(error_view(refusal), _STATUSES.get(refusal.code, HTTPStatus.BAD_REQUEST), headers)
