"""Who may call the server, and with how much."""

from __future__ import annotations

import ipaddress
import secrets
from collections.abc import Collection
from dataclasses import dataclass

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .operations import Reply, refusal

OPEN_PATHS = ("/healthz", "/openapi.json", "/")  # and the studio's files, which then asks for the token


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return False


def response(reply: Reply, **headers: str) -> Response:
    return Response(reply.body, reply.status, {key.replace("_", "-"): v for key, v in headers.items()}, reply.media)


@dataclass
class Guard:
    """Refuses requests from other sites' pages.

    A web page can make a browser call a local server, by its address or by a name that is pointed at it. The first
    shows in Origin. The second shows in Host, which matters only if there is no token to stop it.
    """

    app: ASGIApp
    token: str | None
    origins: Collection[str]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def sending(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["x-content-type-options"] = "nosniff"
                headers.setdefault("content-security-policy", "default-src 'none'; frame-ancestors 'none'")
            await send(message)

        refused = self.refused(scope["path"], Headers(scope=scope)) if scope["type"] == "http" else None
        await (refused or self.app)(scope, receive, sending)

    def refused(self, path: str, headers: Headers) -> Response | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        name, _, port = host.rpartition(":")
        if not self.token and not is_loopback(name if port.isdecimal() else host):
            return response(refusal(403, "without a token, this server answers only as localhost", "Host"))
        if origin is not None and origin not in (f"http://{host}", f"https://{host}", *self.origins):
            return response(
                refusal(403, "pages from that origin may not call this server; see --allow-origin", "Origin")
            )
        scheme, _, given = headers.get("authorization", "").partition(" ")
        right = scheme.lower() == "bearer" and secrets.compare_digest(
            given.encode("latin-1"), (self.token or "").encode()
        )
        if self.token and not right and path not in OPEN_PATHS and not path.startswith("/studio/"):
            reply = refusal(401, 'send the token, as "Authorization: Bearer TOKEN"', "Authorization")
            return response(reply, www_authenticate="Bearer")
        return None
