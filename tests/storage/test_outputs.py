import os
import subprocess
import sys

import pytest

from house.errors import InputError
from house.storage.outputs import FileKind, OutputFile

NOTE = FileKind.marked("a note", rb"^note")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "out"


@pytest.mark.parametrize("held", [None, "", "\n", "note 1"])
def test_a_new_or_empty_file_or_one_of_the_kind_is_written(path, held):
    if held is not None:
        path.write_text(held)
    OutputFile(path, NOTE).write("note 2")
    assert path.read_text() == "note 2" and [*path.parent.iterdir()] == [path]


def test_a_file_of_another_kind_is_kept_even_if_it_came_during_the_work(path):
    file = OutputFile(path, NOTE)
    path.write_text("names")
    for attempt in (lambda: file.write("note"), lambda: OutputFile(path, NOTE)):
        with pytest.raises(InputError, match="exists and is not a note"):
            attempt()
    assert path.read_text() == "names"


@pytest.mark.parametrize("link", [os.link, os.symlink])
@pytest.mark.parametrize("kind", [NOTE, None])
def test_an_input_is_kept_under_any_name(path, link, kind):
    path.write_text("note")
    link(path, path.with_name("other"))
    with pytest.raises(InputError, match="is an input of this command"):
        OutputFile(path.with_name("other"), kind, inputs=["a-preset", None, path])


def test_a_file_that_people_edit_is_only_written_again_unchanged(path):
    for _ in range(2):
        OutputFile(path, NOTE, replace=False).write("note 1")
    with pytest.raises(InputError, match="exists"):
        OutputFile(path, NOTE, replace=False).write("note 2")
    assert path.read_text() == "note 1"


def test_a_folder_or_a_missing_one_is_refused_at_once(path):
    with pytest.raises(InputError, match="it is a folder"):
        OutputFile(path.parent, NOTE)
    with pytest.raises(InputError, match="there is no folder"):
        OutputFile(path / "deeper", NOTE)


@pytest.mark.skipif(os.name != "posix", reason="permissions and /dev/stdout")
def test_permissions_and_links_are_kept_and_standard_output_is_added_to(path):
    path.write_text("note 1\n")
    path.chmod(0o640)
    (link := path.with_name("link")).symlink_to(path)
    OutputFile(link, NOTE).write("other\n")
    assert link.is_symlink() and path.stat().st_mode & 0o777 == 0o640
    script = "from house.storage.outputs import *; print(1); "
    script += "OutputFile('/dev/stdout', FileKind('x', lambda data: False)).write('2\\n'); print(3)"
    with path.open("ab") as appended:
        subprocess.run([sys.executable, "-c", script], stdout=appended, check=True)
    assert path.read_text() == "other\n1\n2\n3\n"


def test_a_file_that_is_written_in_pieces_is_whole_or_as_it_was(path):
    path.write_text("note 1")
    with pytest.raises(KeyboardInterrupt), OutputFile(path, NOTE).open() as file:
        file.write(b"note")
        raise KeyboardInterrupt
    assert path.read_text() == "note 1" and [*path.parent.iterdir()] == [path]
