import csv
import datetime
import io
import json
import re
import socket
import subprocess
import time
from fractions import Fraction
from pathlib import Path
from urllib.request import Request, urlopen

import openpyxl
import pytest

from house.analysis import analyze
from house.analysis.solver.kept import kept_showdowns
from house.dashboard.jobs import MAX_QUEUED
from house.game import game_to_toml, load_preset, parse_game, preset_names
from tests.dashboard.helpers import MARKUP, QUICK, design, finish, occupy, post
from tests.programs import require

CASINO_RETURN = "-1363917077/63213204600"
API_PAGE = Path(__file__).parents[2] / "docs" / "api.md"


@pytest.fixture
def solved(client):
    """A client whose server has solved Casino Hold'em."""
    finish(client, "solve", game=QUICK)
    return client


def test_a_solve_is_what_the_command_line_prints(client, cli):
    assert post(client, "price", game=QUICK)["status"] == "unsolved"
    answer = finish(client, "solve", game=QUICK)
    assert answer["status"] == "exact"
    assert answer["analysis"]["expected_return"] == CASINO_RETURN
    assert answer["analysis"] == json.loads(cli("analyze", QUICK, "--json").stdout)
    assert post(client, "price", game=design()) == answer


def test_a_new_pay_is_an_upper_bound_until_it_is_solved(solved):
    game = design(flush=4)
    bound = post(solved, "price", game=game)
    assert (bound["status"], bound["analysis"]["strategy_held"]) == ("bound", True)
    post(solved, "report", 409, game=game)
    exact = finish(solved, "solve", game=game)
    assert exact["analysis"]["house_edge"] < bound["analysis"]["house_edge"] < 0
    assert "favours the player" in exact["display"]["verdict"]
    assert post(solved, "price", game=QUICK)["status"] == "exact"


def test_names_and_side_bets_need_no_solve_but_rules_do(solved, jobs, monkeypatch):
    occupy(jobs)
    game = design() | {"name": "Mine"}
    game["side_bets"][0]["pays"]["flush"] = 25
    analysis = finish(solved, "solve", game=game)["analysis"]
    assert (analysis["name"], analysis["expected_return"]) == ("Mine", CASINO_RETURN)
    # The flush line pays the 5,108 flushes among all five-card hands.
    side_return = Fraction(-5809, 92820) + 5 * Fraction(5108, 2598960)
    assert Fraction(analysis["side_bets"][0]["expected_return"]) == side_return

    assert post(solved, "price", game=design() | {"max_payout": 50})["status"] == "bound"
    with monkeypatch.context() as fresh:
        fresh.setattr("house.analysis.side_counts._counted", {})  # counting can take seconds
        assert post(solved, "price", game=game)["status"] == "unsolved"
    other = design() | {"dealer": {"hand": "two-cards", "qualifies": "always"}}
    assert post(solved, "price", game=other)["analysis"] is None
    post(solved, "risk", 409, game=other)


def test_every_solve_is_given_the_same_table_of_showdowns(client, monkeypatch):
    given = []

    def solve(game, **work):
        given.append(kept_showdowns())
        return analyze(game, **work)

    monkeypatch.setattr("house.dashboard.solved.analyze", solve)
    for game in (design(), design(flush=4)):
        finish(client, "solve", game=game)
    assert given[0] is given[1] is not None


def test_the_sources_of_the_return_add_up_to_it(solved):
    *parts, net = post(solved, "price", game=QUICK)["display"]["sources"]
    assert net["share"] == float(Fraction(CASINO_RETURN))
    assert sum(part["share"] for part in parts) == pytest.approx(net["share"], abs=1e-12)
    assert {"label": "Folds", "share": -4680540 / 25989600} in parts


def test_a_lines_cost_is_what_the_bound_moves_by(solved):
    costs = post(solved, "costs", game=QUICK)["costs"]
    cost = next(c["cost"] for c in costs if c["table"] == ["ante", "pays"] and c["line"] == "flush")
    bound = post(solved, "price", game=design(flush=3))["analysis"]["house_edge"]
    assert bound + cost == pytest.approx(-float(Fraction(CASINO_RETURN)))


def test_risk_is_in_the_antes_money(solved):
    edge = -float(Fraction(CASINO_RETURN))
    in_antes = post(solved, "risk", game=QUICK)["results"]
    risk = post(solved, "risk", game=QUICK, ante="2,5", rounds_per_hour=60)
    assert risk["win_per_hour"] == pytest.approx(150 * edge)
    assert risk["largest_payout"] == 102 * 2.5
    first, last = risk["results"][0], risk["results"][-1]
    assert (first["rounds"], last["rounds"]) == (100, 10**6)
    assert last["mean"] == pytest.approx(2.5e6 * edge)
    assert first["bands"]["95"] == [2.5 * end for end in in_antes[0]["bands"]["95"]]
    spread = 2.5 * 1000 * post(solved, "price", game=QUICK)["analysis"]["standard_deviation"]
    for level, z in {"90": 1.6449, "95": 1.96, "99": 2.5758}.items():
        low, high = last["bands"][level]
        assert (high - low) / 2 == pytest.approx(z * spread, rel=0.01)


@pytest.mark.parametrize(
    ("hole", "board"), [("Ah Kh", "Th 7h 2d"), ("7c 2d", "")], ids=["flop", "preflop"]
)
def test_advice_is_what_the_command_line_prints(client, cli, hole, board):
    game = "texas-holdem-bonus"
    printed = cli("advise", game, "--hole", hole, "--board", board, "--json").stdout
    assert finish(client, "advise", game=game, hole=hole, board=board) == json.loads(printed)


def test_tuning_keeps_locked_lines_and_its_proposals_are_exact(solved):
    tuning = finish(solved, "tune", game=QUICK, table="AA Bonus", target="4%", locked=["flush"])
    assert len(tuning["proposals"]) == 3
    for proposal in tuning["proposals"]:
        assert proposal["pays"]["flush"] == 20
        side_bet = post(solved, "price", game=proposal["game"])["analysis"]["side_bets"][0]
        assert side_bet["expected_return"] == proposal["expected_return"]
        assert side_bet["house_edge"] == pytest.approx(0.04, abs=0.005)


@pytest.mark.parametrize(
    ("path", "body", "field", "words"),
    [
        ("price", {"game": design(flush="x")}, ["game", "ante", "pays", "flush"], "not a pay"),
        ("solve", {"game": design(flush=-1)}, ["game", "ante", "pays", "flush"], "negative"),
        ("solve", {"game": design() | {"format": 4}}, ["game", "format"], "newer"),
        ("price", {"game": "casino"}, ["game"], "casino-holdem"),
        ("price", {"game": [1]}, ["game"], "preset's name"),
        ("price", {}, ["game"], "required"),
        ("price", {"game": QUICK, "gaem": 1}, ["gaem"], "did you mean 'game'"),
        ("risk", {"game": QUICK, "ante": 0}, ["ante"], "above 0"),
        ("risk", {"game": QUICK, "rounds_per_hour": "1,500"}, ["rounds_per_hour"], "could be"),
        ("tune", {"game": QUICK, "target": "low"}, ["target"], "percentage"),
        ("tune", {"game": QUICK, "target": "2%", "locked": "flush"}, ["locked"], "list"),
        ("tune", {"game": QUICK, "target": "2%", "table": 3}, ["table"], "name or"),
        ("tune", {"game": QUICK, "target": "2%", "table": "blind"}, None, "no paytable"),
        ("advise", {"game": QUICK, "hole": "Ah Ah", "board": "2c3c4c"}, None, "Ah"),
        ("advise", {"game": QUICK, "hole": "AhKh", "board": "2c3c4c5c"}, None, "no decision"),
        ("advise", {"game": QUICK, "hole": "AhKh", "raised": [1]}, ["raised"], "antes"),
        ("report", {"game": QUICK, "format": "docx"}, ["format"], "xlsx"),
        ("report/full", {"game": QUICK, "strategy": "card.toml"}, ["strategy"], "table"),
        ("report/full", {"game": QUICK, "min_ante": 9, "max_ante": 5}, None, "above the largest"),
        ("strategy", {"game": QUICK, "strategy": "card.toml"}, ["strategy"], "table"),
        ("strategy", {"game": QUICK, "strategy": {"point": {}}}, ["strategy", "point"], "no point"),
        ("strategy/card", {"game": QUICK, "lines": 0}, ["lines"], "1"),
        ("protection/estimate", {"game": QUICK, "leaks": ["deeler"]}, None, "'dealer'"),
        ("cap", {"game": QUICK, "max_payout": "lots"}, ["max_payout"], "lots"),
        ("tune/options", {"game": QUICK, "targets": ["2%", "x"]}, ["targets", 1], "percentage"),
        ("solve?wait=soon", {"game": QUICK}, None, "seconds"),
    ],
)
def test_a_bad_request_is_explained_at_once(client, jobs, path, body, field, words):
    occupy(jobs)
    refusal = post(client, path, 400, **body)
    assert refusal.get("field") == field
    assert words in refusal["error"]


def test_a_game_given_as_text_is_never_read_from_a_file(client, tmp_path):
    (path := tmp_path / "game.toml").write_text(game_to_toml(load_preset(QUICK)))
    assert "no preset" in post(client, "price", 400, game=str(path))["error"]


def test_a_full_queue_refuses_solves_but_still_prices(solved, jobs):
    occupy(jobs)
    queued = [post(solved, "solve", 202, game=design(flush=5 + n)) for n in range(MAX_QUEUED)]
    assert "already waiting" in post(solved, "solve", 429, game=design(flush=3))["error"]
    post(solved, "tune", 429, game=QUICK, target="2%")
    assert post(solved, "price", game=design(flush=3))["status"] == "bound"
    assert solved.delete(f"/api/jobs/{queued[0]['id']}").json["state"] == "cancelled"
    post(solved, "solve", 202, game=design(flush=3))
    assert solved.get("/api/jobs/unknown").status_code == 404


def test_a_running_solve_can_be_cancelled(client):
    game = design("double-holdem", royal_flush=777)
    address = f"/api/jobs/{post(client, 'solve', 202, game=game)['id']}"
    while client.get(address).json["state"] == "queued":
        time.sleep(0.001)
    assert client.delete(address).json["state"] == "cancelled"
    finish(client, "solve", game=QUICK)
    assert post(client, "price", game=game)["status"] == "unsolved"


@pytest.mark.parametrize("path", ["solve", "tune", "advise"])
@pytest.mark.parametrize(
    "headers",
    [{"Origin": "http://other.test"}, {"Sec-Fetch-Site": "cross-site"}, {"Host": "other.test"}],
)
def test_another_site_cannot_start_a_solve(client, path, headers):
    assert client.post(f"/api/{path}", json={"game": QUICK}, headers=headers).status_code == 403


@pytest.mark.parametrize("path", ["import/game", "import/paytable", "price"])
def test_an_oversized_upload_is_refused(client, path):
    response = client.post(f"/api/{path}", data=b" " * 2**21, content_type="application/json")
    assert response.status_code == 413
    assert "limit of 1,048,576 bytes" in response.json["error"]


def test_every_preset_survives_saving_and_opening(client):
    presets = client.get("/api/presets").json["presets"]
    assert [preset["id"] for preset in presets] == preset_names()
    for preset in presets:
        saved = post(client, "export/game", game=preset["game"])
        assert parse_game(saved.data) == load_preset(preset["id"])
        windows = saved.text.replace("\n", "\r\n").encode("utf-16")
        assert client.post("/api/import/game", data=windows).json["game"] == preset["game"]


def test_a_faulty_file_is_named_with_its_key(client):
    text = game_to_toml(load_preset(QUICK)).replace("full_house", "ful_house")
    response = client.post("/api/import/game?name=mine.toml", data=text)
    assert response.status_code == 400
    assert response.json["error"].startswith("mine.toml: ante.pays.ful_house")


def test_paytables_come_from_sheets_and_a_mangled_pay_is_named(client):
    def send(data, query=""):
        return client.post(f"/api/import/paytable{query}", data=data).json

    assert send("Pays\n\nHand;Pay\nQuads;10\nFlush;1,5\n") == {
        "pays": {"four_of_a_kind": "10", "flush": "3:2"}
    }
    assert send("Hand,Old,New\nFlush,2,3\n", "?column=new") == {"pays": {"flush": "3"}}
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Flush", datetime.time(3, 2)])
    book.save(saved)
    assert re.match(r"pays\.xlsx: row 1.*time", send(saved.getvalue(), "?name=pays.xlsx")["error"])


def test_a_preview_takes_a_form_and_names_what_is_missing(client):
    def send(request, **file):
        return client.post("/api/import/preview", data={"request": request, **file}).json

    def sheet():
        return io.BytesIO(b"Hand,A,B\nFlush,2,3\n"), "pays.csv"

    asked = {"game": QUICK, "table": "AA Bonus"}
    assert send(json.dumps(asked), file=sheet())["columns"] == ["A", "B"]
    game = send(json.dumps(asked | {"column": "B"}), file=sheet())["game"]
    assert game["side_bets"][0]["pays"] == {"flush": 3}
    assert "`file`" in send(json.dumps(asked))["error"]
    assert "`request`" in send("{", file=sheet())["error"]


def test_a_name_stays_text_in_every_download(solved):
    game = design() | {"name": MARKUP}
    html, book, flat = (
        post(solved, "report", game=game, format=f) for f in ("html", "xlsx", "csv")
    )
    for report, kind in ((html, "html"), (book, "xlsx"), (flat, "csv")):
        assert re.fullmatch(
            rf"attachment; filename=[a-z0-9-]+\.{kind}", report.headers["Content-Disposition"]
        )
    assert "<img" not in html.text and "&lt;img" in html.text
    sheets = openpyxl.load_workbook(io.BytesIO(book.data))
    cells = [c for sheet in sheets for row in sheet.rows for c in row if "<img" in str(c.value)]
    assert cells and {cell.data_type for cell in cells} == {"s"}
    texts = [cell for row in csv.reader(io.StringIO(flat.data.decode("utf-8-sig"))) for cell in row]
    assert f"'{MARKUP}" in texts and not any(text.startswith("=") for text in texts)


def test_every_route_is_documented(client):
    routes = {
        f"{method} {rule.rule.replace('<job_id>', 'ID')}"
        for rule in client.application.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.rule.startswith("/api/")
    }
    assert set(re.findall(r"`((?:GET|POST|DELETE) /api/\S+?)`", API_PAGE.read_text())) == routes


def test_the_documented_commands_run(start_server, tmp_path):
    require("curl")
    server = start_server("dashboard")
    script = "\n".join(re.findall(r"```sh\n(.*?)```", API_PAGE.read_text(), re.DOTALL))
    script = script.replace("http://127.0.0.1:8050", server.url)
    done = subprocess.run(["sh", "-ec", script], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert CASINO_RETURN in done.stdout
    assert openpyxl.load_workbook(tmp_path / "report.xlsx").sheetnames


def test_ctrl_c_stops_the_server_in_the_middle_of_a_solve(start_server):
    server = start_server("dashboard")
    body = json.dumps({"game": design("double-holdem", royal_flush=778)}).encode()
    request = Request(
        f"{server.url}/api/solve?wait=0.2", body, {"Content-Type": "application/json"}
    )
    with urlopen(request) as response:
        assert json.load(response)["state"] in ("queued", "running")
    assert server.interrupt() == 0


def test_a_port_in_use_is_explained(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in cli("dashboard", "--port", taken.getsockname()[1], code=2).stderr
