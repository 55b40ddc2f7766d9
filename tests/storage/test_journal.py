import os
import random
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from house.storage.journal import Journal, JournalError, _sqlite_uri, default_path


def open_journal(path, **options):
    return Journal(path, **{"kind": "table", "version": 1} | options)


def events(journal, **options):
    return [entry.event for entry in journal.entries(**options)]


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


def assert_refused_and_untouched(path, message, **options):
    before = path.read_bytes()
    with pytest.raises(JournalError, match=message) as refusal:
        open_journal(path, **options)
    assert str(path) in str(refusal.value)
    assert path.read_bytes() == before


@pytest.fixture
def path(tmp_path):
    question = "" if os.name == "nt" else "?"  # which Windows allows in no name
    path = tmp_path / "new folder" / f"50% of a #night{question}.sqlite"
    with open_journal(path) as journal:
        assert journal.append(*({"n": n, "name": "Zoë"} for n in range(1200))) == 1200
    return path


def test_events_come_back_in_either_order(path):
    with open_journal(path) as journal:
        assert journal.append({"n": 1200}) == journal.last_number == 1201
        assert [event["n"] for event in events(journal)] == list(range(1201))
        assert [event["n"] for event in events(journal, newest_first=True)][::-1] == [*range(1201)]
        assert events(journal, after=1199) == [{"n": 1199, "name": "Zoë"}, {"n": 1200}]


def test_one_writer_at_a_time_with_any_number_of_readers(path):
    with open_journal(path) as writer, open_journal(path, read_only=True) as reader:
        with pytest.raises(JournalError, match="another program is using it"):
            open_journal(path)
        half_read = reader.entries()
        next(half_read)
        writer.append({"n": "new"})
        assert events(reader, after=1200) == [{"n": "new"}]
        with pytest.raises(JournalError, match="cannot write"):
            reader.append({})
    open_journal(path).close()


def test_threads_share_a_journal(tmp_path):
    with open_journal(tmp_path / "j") as journal, ThreadPoolExecutor(4) as pool:
        numbers = list(pool.map(lambda n: journal.append({"n": n}), range(40)))
        assert {e.number: e.event["n"] for e in journal.entries()} == {
            number: n for n, number in enumerate(numbers)
        }


def test_a_killed_writer_keeps_its_events_and_frees_the_journal(path):
    script = (
        "import sys; from house.storage.journal import Journal\n"
        "journal = Journal(sys.argv[1], kind='table', version=1)\n"
        "while True: print(journal.append({}, {}), flush=True)"
    )
    with subprocess.Popen([sys.executable, "-c", script, path], stdout=subprocess.PIPE) as child:
        confirmed = [int(child.stdout.readline()) for _ in range(5)]
        child.kill()
    with open_journal(path) as journal:
        assert journal.last_number >= confirmed[-1]
        assert journal.last_number % 2 == 0


def test_a_full_disk_records_nothing_and_the_journal_carries_on(path):
    with open_journal(path) as journal:
        journal._db.execute("PRAGMA max_page_count = 1")
        with pytest.raises(JournalError, match="the disk is full"):
            journal.append({"small": 1}, {"large": "x" * 20_000})
        assert journal.last_number == 1200
        journal._db.execute("PRAGMA max_page_count = 100000")
        assert journal.append({"large": "x" * 20_000}) == 1201
        journal.verify()


@pytest.mark.parametrize("content", [b"x", b"format = 1\n" * 500])
def test_another_file_is_refused(tmp_path, content):
    (tmp_path / "game.toml").write_bytes(content)
    assert_refused_and_untouched(tmp_path / "game.toml", "not a double-holdem journal")
    assert [file.name for file in tmp_path.iterdir()] == ["game.toml"]


def test_another_database_is_refused(tmp_path):
    run_sql(tmp_path / "other", "CREATE TABLE events (x)")
    assert_refused_and_untouched(tmp_path / "other", "not a double-holdem journal")


def test_another_kind_is_refused(path):
    assert_refused_and_untouched(path, "a table journal, not a director journal", kind="director")


@pytest.mark.parametrize("change", ["UPDATE about SET version = 2", "PRAGMA user_version = 2"])
def test_a_newer_format_is_refused(path, change):
    run_sql(path, change)
    assert_refused_and_untouched(path, "format 2.*upgrade")


def test_an_older_format_opens_and_says_so(path):
    with open_journal(path, version=3) as journal:
        assert journal.version == 1


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("DELETE FROM events WHERE number = 700", "event 700 is missing"),
        ("UPDATE events SET event = '{}' WHERE number = 9", "event 9 is not as it was written"),
        ("DROP TABLE events", "damaged"),
        ("DELETE FROM about", "damaged"),
    ],
)
def test_an_edited_journal_is_refused(path, change, message):
    run_sql(path, change)
    assert_refused_and_untouched(path, message)


def test_random_damage_is_refused_or_harmless(path):
    sound = path.read_bytes()
    with open_journal(path) as journal:
        written = events(journal)
    rng = random.Random(1)
    for trial in range(60):
        at = rng.choice([rng.randrange(1, len(sound)), rng.randrange(3800, 4096)])
        damaged = sound[:at] + (rng.randbytes(8) + sound[at + 8 :] if trial % 4 else b"")
        path.write_bytes(damaged)
        try:
            with open_journal(path) as journal:
                assert events(journal) == written
        except JournalError as error:
            assert "left as it was" in str(error)
        assert path.read_bytes() == damaged


def test_reading_never_creates_a_journal(tmp_path):
    with pytest.raises(JournalError, match="no such journal"):
        open_journal(tmp_path / "absent", read_only=True)
    with pytest.raises(JournalError, match="must be a file"):
        open_journal(tmp_path)
    assert not list(tmp_path.iterdir())


def test_the_data_folder_can_be_chosen(monkeypatch, tmp_path):
    monkeypatch.setenv("DOUBLE_HOLDEM_DATA", str(tmp_path))
    assert default_path("table") == tmp_path / "table.sqlite"


def test_a_journal_on_a_windows_share_has_a_uri_that_sqlite_takes(tmp_path):
    shared = _sqlite_uri(PureWindowsPath(r"\\server\share\a #1.sqlite"), "rw")
    assert shared == "file:////server/share/a%20%231.sqlite?mode=rw"
    assert _sqlite_uri(PureWindowsPath(r"C:\a.sqlite"), "rw") == "file:///C:/a.sqlite?mode=rw"
    if os.name == "posix":  # where //tmp/folder is /tmp/folder, so that SQLite can open it
        uri = _sqlite_uri(PureWindowsPath(f"/{tmp_path}/a.sqlite"), "rwc")
        sqlite3.connect(uri, uri=True).close()
        assert (tmp_path / "a.sqlite").exists()
