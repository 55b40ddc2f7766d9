from house.tournament import rules_text


def test_a_rule_file_that_cannot_work_is_explained_before_anything_is_stored(cli, tmp_path):
    path = tmp_path / "night.toml"
    path.write_text(rules_text("charity").replace("count = 7", "count = 6"))
    done = cli("director", path, "--port", 0, "--journal", tmp_path / "j.sqlite", code=2)
    assert "70 players do not fit the 60 seats" in done.stderr
    assert list(tmp_path.iterdir()) == [path]


def test_one_program_holds_an_event_and_new_keeps_the_old_one(cli, start_server, tmp_path):
    command = ("director", "charity", "--journal", tmp_path / "j.sqlite")
    first = start_server(*command)
    assert "another program is using it" in cli(*command, "--port", 0, "--new", code=2).stderr
    assert "already in use" in cli(*command, "--port", first.port, code=2).stderr
    assert first.interrupt() == 0
    second = start_server(*command, "--new")
    (kept,) = tmp_path.glob("j-*.sqlite")
    assert f"kept in {kept}" in second.stderr
