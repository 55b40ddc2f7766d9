"""Each main job, done once by an installed program. `.ci/lowest` runs this with pytest."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import openpyxl
import pytest

GAME, EDGE = "casino-holdem", "2.1576"
PROGRAM = [sys.executable, "-m", "house"]


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DOUBLE_HOLDEM_DATA", str(tmp_path / "data"))


def run(command, code=0):
    done = subprocess.run(
        [*PROGRAM, *command.split()], capture_output=True, encoding="utf-8", timeout=300
    )
    assert done.returncode == code and "Traceback" not in done.stderr, done.stderr
    return done.stdout + done.stderr


@contextmanager
def serving(command):
    """A function that asks the server for a path, and gives the answer's text."""
    command = [*PROGRAM, *command.split(), "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            told = (re.search(r"http://(127\.0\.0\.1|localhost):\d+", s) for s in server.stderr)
            address = next(filter(None, told))[0]

            def ask(path, body=None):
                data = None if body is None else json.dumps(body).encode()
                request = Request(address + path, data, {"Content-Type": "application/json"})
                with build_opener(ProxyHandler({})).open(request, timeout=120) as answer:
                    return answer.read().decode()

            yield ask
        finally:
            server.terminate()


def test_help_and_a_mistyped_option():
    assert "Design a house game" in run("--help")
    assert "--target EDGE" in run("tune --help")
    assert "--threads" in run("analyze --threads x", code=2)


def test_analyze_and_equity():
    assert EDGE in run(f"analyze {GAME}")
    assert "331/418" in run("equity TsTh QQ:0.25,AKs:0.5,88 --board 9c6d2h4s --json")


def test_a_report_in_each_format_with_an_awkward_name():
    name = "<r>A & B</r>"
    text = run(f"games {GAME}").replace("Casino Hold'em", name)
    Path("g.toml").write_text(text)
    run("report g.toml -o r.pdf -o r.html -o r.xlsx -o r.csv")
    assert Path("r.pdf").read_bytes().startswith(b"%PDF")
    assert EDGE in Path("r.html").read_text("utf-8") and name in Path("r.csv").read_text("utf-8")
    assert any(name in row for sheet in openpyxl.load_workbook("r.xlsx") for row in sheet.values)


def test_a_workbook_is_imported_into_a_file_in_a_windows_code_page():
    text = run(f"games {GAME}")
    Path("g.toml").write_bytes(f"{text}# £5, says José".encode("cp1252"))
    book = openpyxl.Workbook()
    for row in [("Hand", "Pays"), ("Royal flush", 200), ("Flush", 2), ("All other hands", 1)]:
        book.active.append(row)
    book.save("pays.xlsx")
    run("paytable g.toml pays.xlsx -o g.toml")
    updated = Path("g.toml").read_text("utf-8")
    assert "royal_flush = 200" in updated and "# £5, says José" in updated


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("José", "cp1252"), ("Łukasz Wójcik", "cp1250"), ("José", "utf-16"), ("€", "utf-8")],
)
def test_short_texts_are_decoded(text, encoding):
    from house.text.reading import EUROPEAN, decode_text

    assert decode_text(text.encode(encoding), "a list", EUROPEAN) == text


def test_tune():
    assert "House edge" in run(f"tune {GAME} --target 3% --within 1% --count 1")


def test_the_dashboard_serves_its_page_and_prices_a_game():
    with serving("dashboard") as ask:
        assert "<html" in ask("/") and "Plotly" in ask("/plotly.min.js")
        assert "0.021576" in ask("/api/solve?wait=100", {"game": GAME})


def test_the_director_serves_its_page():
    with serving("director charity") as ask:
        assert "<html" in ask("/")


def test_the_table_plays_a_round_that_passes_its_audit(monkeypatch):
    for device in ("VIDEO", "AUDIO"):
        monkeypatch.setenv(f"SDL_{device}DRIVER", "dummy")
    script = f"""
import sys, pygame, house.cli

KEYS = [pygame.K_UP, pygame.K_SPACE, pygame.K_f]
frames = [[pygame.event.Event(pygame.KEYDOWN, key=key, mod=0, unicode="")] for key in KEYS] * 40
pygame.event.get = lambda: frames.pop(0) if frames else [pygame.event.Event(pygame.QUIT)]
sys.argv[1:] = "table {GAME} --speed fastest --seed 1 --size 640x360 --journal t.sqlite".split()
house.cli.main()
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=300)
    assert int(json.loads(run("audit t.sqlite --json"))["rounds"]) > 0


def test_vectors_pass_their_audit():
    run(f"vectors {GAME} -o rounds.csv")
    run(f"audit rounds.csv --game {GAME}")


def test_a_hand_history_is_replayed():
    run("match always-call always-call --hands 2 --seed 1 --history h.phhs")
    run("replay h.phhs")


def test_a_sweep_recovers_the_lock_of_a_killed_one_and_runs_on_a_cluster():
    from distributed import LocalCluster

    holder = "import filelock, os; lock = filelock.SoftFileLock('.s.csv.lock'); lock.acquire()"
    subprocess.run([sys.executable, "-c", f"{holder}; os._exit(0)"], check=True)
    assert Path(".s.csv.lock").exists()
    own = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None}
    with LocalCluster(n_workers=1, processes=False, **own) as cluster:
        run(f"sweep {GAME} --raise 2 -o s.csv --scheduler {cluster.scheduler_address}")
    assert "0.021576" in Path("s.csv").read_text("utf-8")
