import mimetypes
import socket
import subprocess
import sys

import pytest

from house import web
from house.errors import IllegalError, InputError
from tests.programs import HEARS_CTRL_C, press_ctrl_c


@pytest.fixture
def client():
    app = web.guarded_app(__name__, upload_limit=100, hosts=["Laptop"])

    @app.route("/", methods=["GET", "POST"])
    def home():
        return "home"

    @app.post("/json")
    def echo():
        raise IllegalError(f"no {web.json_body()['what']}")

    return app.test_client()


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Origin": "http://localhost", "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Host": "127.0.0.1:80"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Host": "laptop:8000"}, 200),
        ({"Host": "rebound.example"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://localhost:9"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 403),
    ],
)
def test_only_the_apps_own_pages_may_post(client, headers, status):
    assert client.post("/", headers=headers).status_code == status


def test_another_site_may_link_to_a_page_but_not_load_it(client):
    other = {"Sec-Fetch-Site": "cross-site"}
    assert client.get("/", headers=other | {"Sec-Fetch-Dest": "document"}).status_code == 200
    assert client.get("/", headers=other | {"Sec-Fetch-Dest": "image"}).status_code == 403


def test_faults_are_json_and_carry_the_security_headers(client):
    for response, status, message in [
        (client.post("/json", json={"what": "re-buy"}), 400, "no re-buy"),
        (client.post("/json", json=[1]), 400, "must be a JSON object"),
        (client.post("/json", json={"what": "x" * 200}), 413, "limit of 100 bytes"),
        (client.get("/missing"), 404, "not found"),
    ]:
        assert response.status_code == status
        assert message in response.json["error"]
        assert "default-src 'self'" in response.headers["Content-Security-Policy"]


def test_scripts_keep_their_media_type_whatever_the_system_says(tmp_path):
    mimetypes.add_type("text/plain", ".js")  # as some Windows registries do
    (tmp_path / "main.js").write_text("")
    app = web.guarded_app(__name__)
    app.static_folder = tmp_path
    assert app.test_client().get("/static/main.js").mimetype == "text/javascript"


def test_every_app_serves_preact(client):
    response = client.get("/web/vendor/preact.js")
    assert (response.status_code, response.mimetype) == (200, "text/javascript")
    assert " as html," in response.text


def test_a_busy_port_is_explained():
    with web.listen(0) as first:
        port = first.getsockname()[1]
        assert web.address(first) == f"http://127.0.0.1:{port}/"
        with pytest.raises(InputError, match=f"port {port}: address already in use.*--port"):
            web.listen(port)


def test_ctrl_c_does_not_wait_for_a_busy_request():
    program = """
import sys, time
from house import web
app = web.guarded_app("slow")
app.get("/")(lambda: print("busy", file=sys.stderr, flush=True) or time.sleep(600))
web.serve(app, web.listen(0), {"Slow": ""})
"""
    command = [sys.executable, "-c", program]
    with subprocess.Popen(command, stderr=subprocess.PIPE, **HEARS_CTRL_C) as server:
        try:
            port = int(server.stderr.readline().rstrip(b"/\r\n").rpartition(b":")[2])
            server.stderr.readline()
            with socket.create_connection((web.LOOPBACK, port)) as browser:
                browser.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
                assert server.stderr.readline().strip() == b"busy"
                press_ctrl_c(server)
                assert server.wait(4) == 0  # waitress would wait 5 s
            assert server.stderr.read() == b""
        finally:
            server.kill()
