"""Taking a port, and serving an app on it until Ctrl-C."""

import errno
import logging
import socket
import sys
import threading
import time
from contextlib import suppress

from flask import Flask
from waitress.server import create_server

from house.errors import InputError

LOOPBACK = "127.0.0.1"


def listen(port: int, host: str = LOOPBACK) -> socket.socket:
    """Take a port, or any free one for port 0."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError, TypeError) as error:
        if isinstance(error, PermissionError):
            reason = "permission denied"
        elif isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            reason = "address already in use"
        else:
            reason = "there is no such address on this machine"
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
    """Print each page's address ({"Dashboard": ""}) on standard error, and serve until Ctrl-C.

    Waitress itself would then wait seconds for busy requests. So it runs on a thread and a socket
    of its own, which end with the process.
    """
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        app,
        sockets=[listener.dup()],
        threads=threads,
        connection_limit=400,
        # Somewhat over the app's limit, so that the app can explain an ordinary excess itself.
        max_request_body_size=max(16 * app.config["MAX_CONTENT_LENGTH"], 2**26),
        ident="double-holdem",
    )
    serving = threading.Thread(target=server.run, name="waitress", daemon=True)
    with listener, suppress(KeyboardInterrupt):
        serving.start()
        for title, path in pages.items():
            print(f"{title}: {address(listener)}{path}", file=sys.stderr)
        print("Press Ctrl-C to stop.", file=sys.stderr, flush=True)
        while serving.is_alive():
            time.sleep(0.2)  # on Windows, Ctrl-C would not end a join
