"""Who gets in: this computer alone or, with `facedown serve --share`, the host's key and each guest's seat."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from dashboard.shell.frame import ASSETS

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
# What Streamlit needs to draw any page. It tries each first under the page's own address.
_FRAME = {f"{base}/_stcore/{name}" for base in ("", "/play") for name in ("health", "host-config", "stream")}


def _new_key() -> str:
    """79 bits, in letters that are easy to type on a phone."""
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(4))


@dataclass(frozen=True)
class Share:
    address: str
    port: int
    key: str = field(default_factory=_new_key, repr=False)

    @property
    def site(self) -> str:
        return f"http://{self.address}:{self.port}"

    @property
    def cookie(self) -> str:
        """Browsers share cookies between ports, so each server has its own."""
        return f"facedown_host_{self.port}"

    def is_key(self, text: str) -> bool:
        return secrets.compare_digest(text.strip().lower().encode(errors="replace"), self.key.encode())

    def admits(self, cookies: Mapping[str, str]) -> bool:
        return self.is_key(cookies.get(self.cookie, ""))


current: Share | None = None
"""Set before the server starts, if other devices may connect."""


@dataclass
class Gate:
    """Stands before every request, on whatever address the server was told to listen."""

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = None if scope["type"] == "lifespan" else _refusal(HTTPConnection(scope))
        await (refusal or self.app)(scope, receive, send)


def _refusal(request: HTTPConnection) -> ASGIApp | None:
    outsider = current is None and not (request.client and _is_loopback(request.client.host))
    if request.scope["type"] == "websocket":
        # Streamlit would ask the internet for this computer's address, to judge a page of another site.
        origin = request.headers.get("origin")
        foreign = origin is not None and urlsplit(origin).netloc != request.headers.get("host")
        return WebSocketClose() if outsider or foreign else None
    if outsider:
        return PlainTextResponse('Facedown is not shared. To let other devices in, run "facedown serve --share".', 403)
    return _without_the_key(request, current) if current else None


def _is_loopback(host: str) -> bool:
    return ip_address(host.removeprefix("::ffff:")).is_loopback


def _without_the_key(request: HTTPConnection, share: Share) -> Response | None:
    """Only a seat's page and Streamlit's own code are served: no download, media or upload.

    A guest's live connection passes too, and `app.py` gives it no page but the seat.
    """
    path, offered = request.scope["path"], request.query_params.get("key")
    if offered is not None and share.is_key(offered):
        # The key moves from the address, where it could be read or bookmarked, to a cookie.
        rest = request.url.remove_query_params("key").query
        page = path if path[1:].isascii() and path[1:].isalpha() else "/"
        entry = RedirectResponse(f"{page}?{rest}" if rest else page, 303)
        entry.set_cookie(share.cookie, share.key, max_age=30 * 86400, httponly=True, samesite="lax")
        return entry
    if share.admits(request.cookies) or path in _FRAME or path == "/favicon.png":
        return None
    if path.startswith("/static/") or (path == "/play" and "seat" in request.query_params):
        return None
    if "text/html" not in request.headers.get("accept", ""):
        return PlainTextResponse("This needs the host's key.", 403)
    page = (ASSETS / "locked.html").read_text(encoding="utf-8")
    return HTMLResponse(page.replace("<p hidden", "<p") if offered is not None else page, 403)
