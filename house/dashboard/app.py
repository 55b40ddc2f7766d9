"""The dashboard's Flask app: its one page, Plotly's script and the API."""

from importlib.resources import files

from flask import Flask, Response, render_template, request, send_file

import house.web as web
from house.dashboard.api import create_api
from house.dashboard.jobs import MAX_WAITERS, Jobs
from house.design.importing import MAX_SHEET_BYTES

SERVER_THREADS = MAX_WAITERS + 12


def create_app(jobs: Jobs, threads: int | None = None) -> Flask:
    """`threads` is how many each solve uses."""
    app = web.guarded_app(__name__, upload_limit=MAX_SHEET_BYTES)
    app.register_blueprint(create_api(jobs, threads))

    @app.get("/")
    def page() -> tuple[str, dict[str, str]]:
        elsewhere = request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
        html = render_template("dashboard.html", elsewhere=elsewhere)
        # Without this, a site that opened the page could go on changing the design in its address.
        return html, {"Cross-Origin-Opener-Policy": "same-origin"}

    @app.get("/plotly.min.js")
    def plotly_script() -> Response:
        return send_file(str(files("plotly") / "package_data" / "plotly.min.js"), "text/javascript")

    return app
