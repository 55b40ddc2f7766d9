import os
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest

from house.errors import InputError
from house.storage import atomic
from house.storage.outputs import OutputFile

posix_only = pytest.mark.skipif(os.name != "posix", reason="permissions, links and /dev/stdout")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "out.txt"


@pytest.fixture(params=["nameless drafts", "named drafts"])
def either_draft(request, monkeypatch):
    if request.param == "named drafts":
        monkeypatch.setattr(atomic, "_open_nameless", lambda folder: None)


def refused(path, cause, **how):
    before = path.read_bytes()
    with pytest.raises(InputError, match=f"{cause}.*--force"):
        OutputFile(path, "note", **how)
    assert path.read_bytes() == before


def test_a_command_replaces_an_empty_file_and_its_own_output(path, either_draft):
    path.touch()
    for text in ("one", "two"):
        OutputFile(path, "note").write(text)
        assert path.read_text() == text
    assert [*path.parent.iterdir()] == [path]


def test_all_else_takes_force(path):
    path.write_text("the user's")
    refused(path, "not known as this command's output")
    OutputFile(path, "list", force=True).write("one")
    refused(path, r"another command \(list\)")
    OutputFile(path, "note", force=True).write("two")
    earlier = path.stat()
    path.write_text("twO")
    os.utime(path, ns=(earlier.st_atime_ns, earlier.st_mtime_ns))
    refused(path, "has changed since")


def test_an_output_that_the_user_has_renamed_is_theirs(path):
    OutputFile(path.with_name("first"), "note").write("one")
    path.with_name("first").rename(path)
    refused(path, "not known")


def test_a_game_is_updated_and_stays_the_users(path):
    OutputFile(path, "note").write("one")
    path.write_text("one, edited")
    OutputFile(path, "note", updates=str(path)).write("one, edited and tuned")
    assert path.read_text() == "one, edited and tuned"
    refused(path, "has changed since", updates="a-preset")


@pytest.mark.parametrize("updating", [False, True])
def test_what_is_saved_during_the_work_is_kept(path, updating, either_draft):
    OutputFile(path, "note").write("one")
    output = OutputFile(path, "note", updates=path if updating else None)
    with pytest.raises(InputError, match="--force"), output.open() as file:
        file.write(b"two")
        path.write_text("edited")
    assert path.read_text() == "edited" and [*path.parent.iterdir()] == [path]


@pytest.mark.parametrize("link", [os.link, pytest.param(os.symlink, marks=posix_only)])
def test_an_input_is_kept_under_any_name_even_with_force(path, link):
    OutputFile(path, "note").write("one")
    link(path, other := path.with_name("other"))
    with pytest.raises(InputError, match="is an input of this command"):
        OutputFile(other, "note", inputs=["a-preset", None, object(), "\0", path], force=True)


def test_with_nowhere_to_keep_a_receipt_the_file_is_written_once(path, monkeypatch):
    monkeypatch.setenv("DOUBLE_HOLDEM_DATA", str(path / "under a file"))
    OutputFile(path, "note").write("one")
    refused(path, "not known")


def test_a_folder_or_a_missing_one_is_refused_at_once(path):
    with pytest.raises(InputError, match="it is a folder"):
        OutputFile(path.parent, "note", force=True)
    with pytest.raises(InputError, match="there is no folder"):
        OutputFile(path / "deeper", "note")


@posix_only
def test_permissions_and_links_are_kept_and_standard_output_is_added_to(path, either_draft):
    OutputFile(path, "note").write("one\n")
    path.chmod(0o640)
    (link := path.with_name("link")).symlink_to(path)
    OutputFile(link, "note").write("other\n")
    assert link.is_symlink() and path.stat().st_mode & 0o777 == 0o640
    script = "from house.storage.outputs import *; print(1); "
    script += "OutputFile('/dev/stdout', 'list').write('2\\n'); print(3)"
    with path.open("ab") as appended:
        subprocess.run([sys.executable, "-c", script], stdout=appended, check=True)
    assert path.read_text() == "other\n1\n2\n3\n"


def test_a_file_that_is_written_in_pieces_is_whole_or_as_it_was(path, either_draft):
    OutputFile(path, "note").write("one")
    with pytest.raises(KeyboardInterrupt), OutputFile(path, "note").open() as file:
        file.write(b"two")
        raise KeyboardInterrupt
    assert path.read_text() == "one" and [*path.parent.iterdir()] == [path]


def kill_a_writer(path, setup=""):
    script = f"""
import os, sys
from house.storage import atomic
{setup}
with atomic.writing(sys.argv[1]) as file:
    file.write(bytes(100_000))
    os.kill(os.getpid(), 9)
"""
    assert subprocess.run([sys.executable, "-c", script, path]).returncode == -9


def test_a_killed_writer_leaves_nothing(path):
    if (nameless := atomic._open_nameless(path.parent)) is None:
        pytest.skip("this file system has no nameless files")
    nameless.close()
    kill_a_writer(path)
    assert not [*path.parent.iterdir()]


@posix_only
def test_a_named_draft_is_in_plain_sight_and_goes_with_the_next_write(path, monkeypatch):
    kill_a_writer(path, "atomic._open_nameless = lambda folder: None")
    (draft,) = path.parent.iterdir()
    assert draft.name.startswith("out.txt.")
    monkeypatch.setattr(atomic, "_open_nameless", lambda folder: None)
    with atomic.writing(path) as living:
        atomic.write_atomic(path, "one")
        living.write(b"two")
    assert path.read_text() == "two" and [*path.parent.iterdir()] == [path]


@posix_only
def test_the_folder_is_synced_once_the_file_is_in_it(path, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda fd: synced.append((os.fstat(fd).st_ino, path.exists())))
    atomic.write_atomic(path, "one")
    assert synced == [(path.stat().st_ino, False), (path.parent.stat().st_ino, True)]


windows_only = pytest.mark.skipif(os.name != "nt", reason="only Windows guards a file that is open")


@contextmanager
def open_in_excel(path):
    """Excel lets other programs read the file, and nothing more."""
    import _winapi as windows

    read_and_write, share_reading = windows.GENERIC_READ | windows.GENERIC_WRITE, 1
    handle = windows.CreateFile(
        str(path), read_and_write, share_reading, 0, windows.OPEN_EXISTING, 0, 0
    )
    try:
        yield
    finally:
        windows.CloseHandle(handle)


@windows_only
def test_a_file_that_excel_has_open_is_refused_before_the_work_or_after_it(path, monkeypatch):
    monkeypatch.setattr(atomic, "_PATIENCE", 0.1)
    output = OutputFile(path, "note")
    output.write("first")
    with open_in_excel(path):
        for attempt in (lambda: OutputFile(path, "note"), lambda: output.write("second")):
            with pytest.raises(InputError, match=r"such as Excel.*close it"):
                attempt()
    assert list(path.parent.iterdir()) == [path] and path.read_text() == "first"


@windows_only
def test_a_program_that_looks_at_the_file_for_a_moment_is_waited_for(path):
    path.write_text("first")
    with path.open("rb") as scanner:
        threading.Timer(0.3, scanner.close).start()
        atomic.write_atomic(path, "second")
    assert path.read_text() == "second"


def test_files_are_told_apart_on_a_share_that_does_not_number_them(path, monkeypatch):
    (game := path.with_name("game.toml")).write_text("the input")
    path.touch()
    real = Path.stat

    def unnumbered(file, **how):
        found = real(file, **how)
        return os.stat_result((found.st_mode, 0, *found[2:]))

    monkeypatch.setattr(Path, "stat", unnumbered)
    OutputFile(path, "note", inputs=[game]).write("the output")
    assert path.read_text() == "the output"
    with pytest.raises(InputError, match="is an input"):
        OutputFile(game, "note", inputs=[game], force=True)
