"""A Flask app that other sites cannot use."""

import ipaddress
import mimetypes
from collections.abc import Iterable
from urllib.parse import urlsplit

from flask import Blueprint, Flask, Response, abort, request
from werkzeug.exceptions import HTTPException

from house.errors import InputError
from house.web.exchange import explain_http, explain_input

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
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def guarded_app(name: str, *, upload_limit: int = 2**21, hosts: Iterable[str] = ()) -> Flask:
    """A Flask app that answers only its own pages, and reports faults as {"error": message}.

    It may be addressed by number, as localhost, or by a name in `hosts`. Any other name may be
    another site's, pointed at this machine (DNS rebinding). The scripts that all apps share are
    served under /web, by the endpoint "web.static".
    """
    # Browsers are told not to guess, so the system's own table must not decide: Windows' may say
    # that a script is plain text.
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app = Flask(name)
    app.config.update(MAX_CONTENT_LENGTH=upload_limit, MAX_FORM_MEMORY_SIZE=upload_limit)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.register_blueprint(
        Blueprint("web", __name__, static_folder="static", static_url_path="/web")
    )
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

    app.register_error_handler(InputError, explain_input)
    app.register_error_handler(HTTPException, explain_http)
    return app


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
