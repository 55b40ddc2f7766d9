import csv
import io
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest

from house.errors import InputError
from house.storage.journal import Journal, JournalError
from house.tournament.live import KIND, VERSION, LiveEvent, journal_for


def play_a_while(live):
    """Every kind of action, under the charity rules."""
    live.register(23)
    live.act("rename", player=1, name="Zoë")
    live.act("set_prepaid", player=2, prepaid=True)
    live.act("buy_at_sign_in", player=3)
    live.act("draw_seats")
    live.act("withdraw", player=23)
    live.act("start")
    live.time += 500
    live.act("rebuy", player=4)
    live.act("rebuy", player=4, stack=300, override="Dealer's error")
    live.act("refund", player=4, item="rebuy", override="Changed their mind")
    live.act("set_absent", player=5, absent=True)
    live.act("bar", player=6, barred=True)
    live.act("bust", players=[{"player": live.state["tables"][1]["seats"][0]["id"]}])
    live.time += 800
    move = live.state["move_due"]["outcomes"][0][3]
    live.act("balance", player=move["player"], source_button=1, target_button=4)
    live.act("bust", players=[{"player": 7, "stack": 5}, {"player": 8, "stack": 9}], may_rebuy=True)
    live.act("eliminate", player=7)
    live.undo()
    live.act("eliminate", player=8)
    live.act("set_clock", level=3, seconds_left=30, override="Running late")
    live.time += 60
    live.act("colour_up", chips_added=50)
    live.act("correct_chips", chips_in_play=35_000, override="Counted")
    live.act("move", player=1, table=2, seat=1, override="Wheelchair access")
    live.act("note", text="A misdeal at table A")
    live.act("set_paused", paused=True)
    live.time += 99


def test_a_restart_gives_back_the_very_same_event(night):
    live = night("charity")
    play_a_while(live)
    before, key = live.everything, live.event.key
    live.restart()
    assert (live.everything, live.event.key) == (before, key)


def test_changed_rules_draw_the_seats_again_only_if_they_shape_the_draw(night, monkeypatch):
    live = night()
    live.register(12)
    tables = live.act("draw_seats")["state"]["tables"]
    monkeypatch.setattr("random.Random.shuffle", lambda _, players: players.reverse())
    live.text = live.text.replace("price = 100", "price = 80")
    live.restart()
    assert live.state["tables"] == tables
    live.text = live.text.replace("seats = 10", "seats = 4").replace("count = 10", "count = 25")
    for _ in range(2):
        live.restart()
        assert [table["seats"][0]["id"] for table in live.state["tables"]] == [12, 11, 10]
        monkeypatch.undo()


def test_the_clock_runs_on_while_the_program_is_down_unless_it_was_paused(night):
    live = night(players=5)
    live.time += 1300
    live.restart()
    assert (live.clock["level"], live.clock["seconds_left"]) == (2, 1100)
    live.act("set_paused", paused=True)
    live.time += 5000
    live.restart()
    assert (live.clock["level"], live.clock["seconds_left"]) == (2, 1100)


def test_putting_the_computers_clock_back_does_not_move_the_events(night):
    live = night(players=5)
    live.time += 100
    assert live.clock["seconds_left"] == 1100
    live.time -= 3600
    live.act("rebuy", player=1)
    live.time += 50
    live.restart()
    assert live.clock["seconds_left"] == 1050


def test_undo_takes_back_one_action_at_a_time_and_the_log_keeps_them(night):
    live = night(players=21)

    def table_state():
        return {key: value for key, value in live.state.items() if key != "log"}

    before = table_state()
    live.act("rebuy", player=1)
    between = table_state()
    live.act("bust", players=[{"player": 2}])
    assert len(live.state["tables"]) == 2
    live.time += 30
    live.undo()
    assert table_state() == between
    live.undo()
    assert table_state() == before and live.clock["seconds_left"] == 1170
    assert [line["undone"] for line in live.state["log"]] == [
        False,
        False,
        True,
        True,
        False,
        False,
    ]


def test_undoing_pauses_never_moves_the_clock_even_after_a_restart(night):
    live = night(players=5)
    live.act("rebuy", player=1)
    for paused, seconds in ((True, 600), (False, 100)):
        live.act("set_paused", paused=paused)
        live.time += seconds
    for paused, left in ((True, 1100), (False, 1090), (False, 1080)):
        live.undo()
        live.time += 10
        live.restart()
        assert (live.clock["paused"], live.clock["seconds_left"]) == (paused, left)
    live.undo()
    live.restart()
    assert (live.state["phase"], live.clock["paused"]) == ("registration", False)


def test_an_undo_that_reseats_players_says_so_also_after_a_restart(night):
    live = night(players=21)
    third = [who["name"] for who in live.state["tables"][2]["seats"] if who]
    live.act("bust", players=[{"player": live.state["tables"][0]["seats"][0]["id"]}])
    live.undo()
    live.restart()
    back = {move["name"]: move["to"] for move in live.clock["moves"]}
    assert back == {name: {"table": "3", "seat": seat} for seat, name in enumerate(third, 1)}


def test_a_player_who_is_brought_back_pays_nothing_and_gets_a_seat(night):
    live = night("charity", players=12)
    before = live.state
    live.act("bust", players=[{"player": 1}])
    live.act("reinstate", player=1)
    assert all(live.state[key] == before[key] for key in ("tables", "money_in", "players"))
    for player in (1, 2):
        live.act("bust", players=[{"player": player}])
    state = live.act("reinstate", player=1)["state"]  # the final table is full
    assert (state["players_left"], state["players"][1]["result"]["rank"]) == (11, 12)
    assert "still in" in live.act("reinstate", player=1, status=400)["error"]


def test_play_starts_only_after_a_warning_of_those_who_may_not_have_paid(night):
    live = night()
    live.act("register", players=[{"name": name, "present": False} for name in "AB"])
    assert "2 players neither paid in advance" in live.act("start", status=409)["error"]
    live.act("start", despite_absent=True)


@pytest.mark.parametrize("out", [[], [4], [4, 1, 2]], ids=["seated", "out", "event over"])
def test_an_entry_can_be_voided_at_any_time(night, out):
    live = night()
    live.register(3)
    live.act("register", players=[{"name": "Ann", "present": False}])
    live.act("start", despite_absent=True)
    for player in out:
        live.act("bust", players=[{"player": player}])
    assert "has signed in" in live.act("void", player=1, status=409)["error"]
    before = live.state["money_in"]
    live.act("void", player=4)
    live.restart()
    assert live.state["money_in"][0] == ["Entries (3)", "$300"]
    assert live.state["chips_in_play"] == (8000 if out else 6000)
    assert all(one["result"]["rank"] <= 3 for one in live.state["players"] if one["result"])
    live.undo()
    assert live.state["money_in"] == before


def test_a_rebuy_at_a_price_that_has_lapsed_is_refused(night):
    live = night("charity", players=12)
    live.time += 2 * 3600
    assert "now costs $100" in live.act("rebuy", player=1, cents=12500, status=400)["error"]


def test_an_uneven_start_that_an_older_journal_holds_still_replays(night, monkeypatch):
    live = night()
    live.register(20)
    live.act("draw_seats")
    live.act("register", players=[{"name": "Late"}])
    with monkeypatch.context() as patch:
        patch.setattr("house.tournament.actions.enforce", lambda *_, **__: None)
        live.act("start")
    live.restart()
    assert live.state["phase"] == "playing"


@pytest.mark.parametrize(
    "body",
    [
        {"\ud800": 1},
        {"action": "\ud800"},
        {"fields": {"\ud800": 1}},
        {"fields": {"players": [{"name": "Ann", "\udfff": 1}]}},
        {"action": "note", "fields": {"text": "\ud800"}},
        {"action": "refund", "fields": {"player": 1, "item": "\ud800"}},
        {"action": "rebuy", "fields": {"player": 1, "stack": "\ud800"}},
        {"override": "\ud800"},
    ],
    ids=ascii,
)
def test_a_lone_surrogate_anywhere_is_bad_input(night, body):
    usual = {"request": "r", "action": "register", "fields": {}}
    assert night().client.post("/api/actions", json=usual | body).status_code == 400


def test_an_undo_cannot_hit_an_action_that_the_director_has_not_seen(night):
    live = night(players=3)
    seen = live.state["undo"]["action"]
    live.act("rebuy", player=1)
    assert live.client.post("/api/undo", json={"request": "u", "action": seen}).status_code == 400
    assert live.state["rebuys"] == 1


def test_a_request_counts_once_even_at_the_same_moment_or_after_a_restart(night):
    live = night(players=3)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: live.event.act("same", "rebuy", {"player": 1}), range(8)))
    live.restart()
    assert live.act("rebuy", request="same", player=1)["state"]["rebuys"] == 1


def test_an_action_that_the_journal_did_not_take_did_not_happen(night, monkeypatch):
    live = night(players=21)
    before = live.everything

    def full(*_, **__):
        raise JournalError("the disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(Journal, "append", full)
        answer = live.act("bust", players=[{"player": 1}], request="again", status=503)
    assert "Nothing was recorded" in answer["error"] and live.everything == before
    assert live.act("bust", players=[{"player": 1}], request="again")["state"]["players_left"] == 20


def test_a_list_is_registered_whole_or_not_at_all(night):
    live = night()
    live.act("register", players=[{"name": "Ann"}, {"name": "ann"}], status=400)
    assert live.state["players"] == []


def test_an_override_needs_a_reason_and_is_logged_with_it(night):
    live = night(players=3)
    live.time += 3600
    for reason in ("", "  "):
        refusal = live.act("rebuy", player=1, override=reason, status=409)
        assert refusal == {"error": "re-buys closed after 60 minutes of play", "may_override": True}
    live.act("set_clock", level=1, seconds_left=60, status=409)
    live.act("rebuy", player=1, override="Last hand of the hour")
    assert live.state["log"][0]["override"] == "Last hand of the hour"
    assert '"Last hand of the hour"' in live.client.get("/api/log.csv").text


@pytest.mark.parametrize(
    ("action", "fields", "message"),
    [
        ("rebuy", {"player": 99}, "no player has the number 99"),
        ("rebuy", {"player": 1, "stack": -1}, "stack: -1 is negative"),
        ("rebuy", {"player": True}, "should be a whole number"),
        ("rebuy", {}, "player: this key is required"),
        ("rebut", {}, "did you mean 'rebuy'"),
        ("bust", {"players": [{"player": 1}, {"player": 2}]}, "give each player's stack"),
        ("bust", {"players": [{"player": n, "stack": 1} for n in (1, 2, 3)]}, "must have won"),
        ("balance", {"player": 1, "source_button": 1, "target_button": 1}, "nobody has to move"),
        ("move", {"player": 1, "table": 2, "seat": 1}, "not in play"),
        ("set_clock", {"level": 0, "seconds_left": 5}, "a level from 1"),
        ("start", {}, "started already"),
        ("void", {"player": 1, "stack": 5999}, "cannot hold 5,999 chips"),
    ],
)
def test_not_even_an_override_does_the_impossible(night, action, fields, message):
    live = night(players=3)
    before = live.everything
    assert message in live.act(action, status=400, override="Because", **fields)["error"]
    assert live.everything == before


def test_without_the_key_only_the_rooms_pages_answer(night):
    live = night(players=3)
    answered = set()
    for rule in live.client.application.url_map.iter_rules():
        for method in {"GET", "POST"}:
            for headers in ({}, {"Authorization": "Bearer é"}, {"Authorization": "Bearer "}):
                response = live.stranger.open(rule.rule, method=method, headers=headers)
                assert live.event.key not in response.text
                if response.status_code not in (403, 404, 405):
                    answered.add(f"{method} {rule.rule}")
    assert answered == {
        f"GET {page}" for page in ("/", "/projector", "/rules", "/seating", "/api/room")
    }
    assert "players" not in live.stranger.get("/api/room").json["state"]


@pytest.mark.parametrize("finished", [False, True])
def test_the_ledger_export_adds_up_and_keeps_names_as_text(night, finished):
    live = night("charity")
    live.act("register", players=[{"name": name} for name in ("=1+1", "Zoë, Z", "@x")])
    live.act("start")
    live.act("rebuy", player=1)
    for player in (1, 3)[: 1 + finished]:
        live.act("bust", players=[{"player": player}])
    text = live.client.get("/api/ledger.csv").data.decode("utf-8-sig")
    *rows, total = csv.DictReader(io.StringIO(text))
    assert {row["Player"] for row in rows} == {"'=1+1", "Zoë, Z", "'@x", ""}
    for column, expected in (("Money in", 3800), ("Money out", 3800), ("Chips", 6000)):
        assert sum(Decimal(row[column] or 0) for row in rows) == Decimal(total[column]) == expected


@pytest.mark.parametrize(
    ("preset", "phrases"),
    [
        ("fundraiser", ["$50 for 1,000 chips", "60% to the prizes", "next big blind", "Seat 1"]),
        ("charity", ["1st $2,000", "playing captain", "60 seconds", "one bet and 3 raises"]),
    ],
)
def test_the_rule_sheet_gives_the_rules(night, preset, phrases):
    sheet = night(preset).stranger.get("/rules").text
    for phrase in [*phrases, "7,500 / 15,000", "first burn card", "no phones", "word is final"]:
        assert phrase in sheet


def test_changed_rules_are_taken_up_before_the_start_and_not_after(night):
    live = night()
    live.register(3)
    live.text = live.text.replace("price = 100", "price = 80")
    live.restart()
    live.act("register", players=[{"name": "Ann", "sign_in": True}])
    live.act("set_prepaid", player=1, prepaid=True)
    live.text = live.text.replace("price = 20", "price = 5").replace("chips = 2000", "chips = 3000")
    live.restart()
    books = [["Entries (4)", "$380"], ["Sign-in chips (1)", "$20"]]
    assert (live.state["money_in"][:2], live.state["chips_in_play"]) == (books, 13_300)
    live.act("start")
    live.text = "not even TOML"
    live.restart()
    assert live.state["money_in"][:2] == books
    assert "the old rules stand" in live.event.opening_messages[-1]


def test_changed_rules_that_do_not_fit_the_entries_lose_nothing(night):
    live = night()
    live.register(3)
    good, live.text = live.text, live.text.replace("max_players = 100", "max_players = 2")
    with pytest.raises(InputError, match=r"does not fit the changed rules.*full at 2"):
        live.restart()
    live.text = good
    live.restart()
    assert live.state["entries"] == 3


def test_a_newer_journal_is_refused(tmp_path):
    Journal(tmp_path / "new.sqlite", kind=KIND, version=VERSION + 1).close()
    with pytest.raises(InputError, match="upgrade"):
        LiveEvent(tmp_path / "new.sqlite", "")


def test_rule_files_of_one_name_in_two_folders_have_two_journals():
    assert len({journal_for(name) for name in ("a/night.toml", "b/night.toml", "charity")}) == 3
    assert journal_for("./a/night.toml") == journal_for("a/night.toml")
