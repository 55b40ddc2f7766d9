"""What the local web apps share: how they are served, guarded and how they report errors."""

import ipaddress
import logging
import os
import socket
import sys
from collections.abc import Iterable
from typing import Any
from urllib.parse import urlsplit

from flask import Flask, Response, abort, jsonify, request
from werkzeug.exceptions import HTTPException

from house.errors import InputError, MalformedError

LOOPBACK = "127.0.0.1"

_HEADERS = {
    # Inline styles are allowed because charts need them; inline scripts never are.
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:;"
        " object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Cache-Control": "no-store",
}


def guarded_app(name: str, *, upload_limit: int = 2**21, hosts: Iterable[str] = ()) -> Flask:
    """A Flask app that answers only its own pages, and reports faults as {"error": message}.

    It may be addressed by number, as localhost, or by a name in `hosts`. Any other name may be
    another site's, pointed at this machine (DNS rebinding).
    """
    app = Flask(name)
    app.config.update(MAX_CONTENT_LENGTH=upload_limit, MAX_FORM_MEMORY_SIZE=upload_limit)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    names = {"localhost", *(host.lower() for host in hosts)}

    @app.before_request
    def refuse_other_sites() -> None:
        if not _is_own_host(request.host, names):
            abort(403, "Open this page by the address that was printed when it started.")
        if _comes_from_another_site():
            abort(403, "Requests from other sites are refused.")

    @app.after_request
    def add_headers(response: Response) -> Response:
        for header, value in _HEADERS.items():
            response.headers.setdefault(header, value)
        return response

    @app.errorhandler(InputError)
    def explain_input(error: InputError) -> tuple[Response, int]:
        return jsonify(error=str(error)), 400

    @app.errorhandler(HTTPException)
    def explain_http(error: HTTPException) -> tuple[Response, int]:
        too_large = f"That is larger than the limit of {upload_limit:,} bytes."
        return jsonify(
            error=too_large if error.code == 413 else error.description
        ), error.code or 500

    return app


def json_body() -> dict[str, Any]:
    """The JSON object that the current request carries."""
    try:
        body = request.get_json(silent=True)
    except RecursionError:
        body = None
    if not isinstance(body, dict):
        raise MalformedError("the request must be a JSON object, sent as application/json")
    return body


def _is_own_host(host: str, names: set[str]) -> bool:
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name in names or bool(ipaddress.ip_address(name))
    except ValueError:
        return False


def _comes_from_another_site() -> bool:
    if request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document":
        return False  # a link was followed; the other site sees nothing of the page
    if request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none"):
        return True
    return request.headers.get("Origin") not in (None, f"{request.scheme}://{request.host}")


def listen(port: int, host: str = LOOPBACK) -> socket.socket:
    """Take a port, or any free one for port 0."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        reason = os.strerror(number).lower() if number > 0 else "there is no such address"
        raise InputError(
            f"cannot listen on {host} port {port}: {reason}; choose another with --port"
            " (0 picks a free one)"
        ) from None


def address(listener: socket.socket) -> str:
    """Where a browser on this machine finds the listener, with a closing slash."""
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": LOOPBACK, "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def serve(app: Flask, listener: socket.socket, pages: dict[str, str], threads: int = 8) -> None:
    """Print each page's address ({"Dashboard": ""}) on standard error, and serve until Ctrl-C."""
    from waitress.server import create_server

    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server: Any = create_server(
        app,
        sockets=[listener],
        threads=threads,
        connection_limit=400,
        # Somewhat over the app's limit, so that the app can explain an ordinary excess itself.
        max_request_body_size=max(16 * app.config["MAX_CONTENT_LENGTH"], 2**26),
        ident="double-holdem",
    )
    try:
        for title, path in pages.items():
            print(f"{title}: {address(listener)}{path}", file=sys.stderr)
        print("Press Ctrl-C to stop.", file=sys.stderr, flush=True)
        # Not server.run(), which waits seconds for busy requests after Ctrl-C.
        server.asyncore.loop(timeout=0.5, map=server._map)
    except KeyboardInterrupt:
        pass
    finally:
        listener.close()
