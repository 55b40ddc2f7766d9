"""Writing hand histories, and replaying them as other programs and people write them."""

import json
import os
import random
import re
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from house.cardroom import Variant
from house.cardroom.events import Shown
from house.cardroom.phh import replay_file, replay_text, write_hand
from house.cardroom.phh.replay import replay_document
from house.errors import IllegalError, InputError, MalformedError
from house.text.toml import parse_toml
from tests.cardroom.helpers import events_of, make_hand, play, play_at_random, random_hand

DEALT = "d dh p1 KsKh, d dh p2 AsAh, d dh p3 QsQh"
UNKNOWN = "d dh p1 ????, d dh p2 ????, d dh p3 ????"
RUN_OUT = "d db 2c7h9d, d db 3s, d db Jc"
ALL_IN = "p3 cbr 100, p1 cc, p2 cc"
LIMIT = {"variant": "'FT'", "min_bet": None, "small_bet": 10, "big_bet": 20}


def history(actions, finishing=None, **fields):
    usual = {
        "variant": "'NT'",
        "antes": [0, 0, 0],
        "blinds_or_straddles": [5, 10, 0],
        "min_bet": 10,
        "starting_stacks": [100, 100, 100],
        "actions": actions.split(", "),
        "finishing_stacks": finishing,
    }
    return "".join(
        f"{key} = {value}\n" for key, value in (usual | fields).items() if value is not None
    )


def outcome(text, **options):
    report = replay_text(text, "f.phh", **options)
    return report.hands, report.unchecked, report.mismatches


def random_hands(count):
    rng = random.Random(count)
    return [play_at_random(random_hand(rng), rng) for _ in range(count)]


def test_any_hand_replays_to_its_own_stacks():
    text = "".join(write_hand(hand, number=n) for n, hand in enumerate(random_hands(1200), 1))
    assert outcome(text) == (1200, 0, [])


def test_a_seats_own_history_holds_only_what_it_saw_and_still_replays():
    for hand in random_hands(500):
        seat = hand.seats[0]
        text = write_hand(hand, seen_by=seat)
        seen = {*hand.board, *hand.holes[seat]}.union(*(e.cards for e in events_of(hand, Shown)))
        dealt = [action for action in tomllib.loads(text)["actions"] if "stand-in" not in action]
        named = re.findall("[2-9TJQKA][cdhs]", " ".join(action.split()[-1] for action in dealt))
        assert set(named) == set(map(str, seen))
        assert outcome(text) == (1, 0, [])


def test_the_extension_is_three_cards_and_a_point():
    hand = make_hand([100, 100], ["Ah Kh 9c", "4d 4c 6d"], game=Variant.DOUBLE_HOLDEM)
    play(hand, "call, check, point Ah, bet 10, point 4d, fold")
    written = tomllib.loads(write_hand(hand))
    assert (written["variant"], written["_double_holdem_format"]) == ("NDH", 1)
    assert ", ".join(written["actions"]) == (
        "d dh p1 AhKh9c, d dh p2 4d4c6d, p2 cc, p1 cc, d db 2c7h9d,"
        " p1 sp Ah, p1 cbr 10, p2 sp 4d, p2 f"
    )


@given(st.text())
def test_names_stay_text(name):
    hand = play(make_hand([100, 100]), "fold")
    assert tomllib.loads(write_hand(hand, names={1: name, 2: "B"}))["players"] == [name, "B"]


def test_an_unfinished_hand_is_not_written():
    with pytest.raises(IllegalError, match="not over"):
        write_hand(make_hand([100, 100]))


REAL_FORMS = {
    "unknown cards": history(f"{UNKNOWN}, p3 cbr 30, p1 f, p2 f", [95, 90, 115]),
    "cards named at the showdown": history(
        f"{UNKNOWN}, {ALL_IN}, p3 sm QsQh, p1 sm KsKh, p2 sm ????, {RUN_OUT}", [300, 0, 0]
    ),
    "a dash for cards already named": history(
        f"{DEALT}, {ALL_IN}, {RUN_OUT}, p3 sm -, p1 sm -, p2 sm -", [0, 300, 0]
    ),
    "no showdown actions": history(f"{DEALT}, {ALL_IN}, {RUN_OUT}", [0, 300, 0]),
    "the best hand mucks": history(f"{DEALT}, {ALL_IN}, {RUN_OUT}, p2 sm", [300, 0, 0]),
    "the winner shows for nothing": history(f"{DEALT}, p3 f, p1 f, p2 sm As??", [95, 105, 100]),
    "commentary and spaces": history(f"# hello, {DEALT}, ,  p3  f # why?, P1 F", [95, 105, 100]),
    "cards dealt one at a time": history(
        "d dh p1 Ks, d dh p2 as, d dh p3 10s, d dh p1 Kh, d dh p2 A♥, d dh p3 Qh,"
        f" {ALL_IN}, d db 2c, d db 7h9d, d db 3s, d db Jc",
        [0, 300, 0],
    ),
    "cents": history(
        f"{DEALT}, p3 cbr 0.30, p1 f, p2 f",
        "[0.95, 0.9, 1.15]",
        blinds_or_straddles="[0.05, 0.10, 0]",
        min_bet=0.1,
        starting_stacks=[1, 1, 1],
    ),
    "amounts as floating point leaves them": history(
        f"{DEALT}, p3 cbr 0.30000000000000004, p1 cbr 0.4999999999999999, p2 f, p3 f",
        "[9.110000000000001, 0.9, 0.39999999999999997]",
        blinds_or_straddles="[0.05, 0.10, 0]",
        min_bet=0.1,
        starting_stacks=[8.71, 1, 0.7],
    ),
    "an exponent": history(
        f"{DEALT}, p3 cbr 6e-05, p1 f, p2 f",
        "[0.99999, 0.99998, 1.00003]",
        blinds_or_straddles="[1e-05, 2e-05, 0]",
        min_bet="2e-05",
        starting_stacks=[1, 1, 1],
    ),
    "a speck that rounding left is played for": history(
        "d dh p1 KsKh, d dh p2 AsAh, p2 cbr 9.989999999999998, p1 cc, d db 2c7h9d, p1 cc, p2 f",
        "[19.979999999999997, 8.881784197001252e-16]",
        antes=[0, 0],
        blinds_or_straddles=[0.05, 0.1],
        min_bet=0.1,
        starting_stacks=[9.99, 9.99],
    ),
    "a dead blind as an ante": history(
        f"{DEALT}, p3 cc, p1 f, p2 cbr 40, p3 f",
        [95, 120, 85],
        antes=[0, 0, 5],
        blinds_or_straddles=[5, 10, -10],
    ),
    "a dead blind inside a post": history(
        f"{DEALT}, p3 cc, p1 f, p2 cbr 40, p3 f", [95, 120, 85], blinds_or_straddles=[5, 10, -15]
    ),
    "a dead blind inside a post, which nobody has to call": history(
        f"{DEALT}, p3 cc, p1 cc, p2 cc, d db 2c7h9d, p1 cbr 10, p2 f, p3 f",
        [125, 90, 85],
        blinds_or_straddles=[5, 10, 15],
    ),
    "an unknown field that is a table": history(
        f"{DEALT}, p3 f, p1 f", [95, 105, 100], bounty="{p1 = 5}"
    ),
    "a pot split in halves": history(
        "d dh p1 4d5d, d dh p2 AsKh, d dh p3 AhKd, p3 cbr 100, p1 f, p2 cc, " + RUN_OUT,
        [95, 102.5, 102.5],
    ),
    "unknown stacks": history(
        f"{DEALT}, p3 cbr 30, p1 f, p2 f", "[inf, 90, inf]", starting_stacks="[inf, 100, inf]"
    ),
    "antes": history(f"{DEALT}, p3 f, p1 f", [93, 109, 98], antes=[2, 2, 2]),
    "a short ante, trimmed": history(
        f"{DEALT}, p3 f, {RUN_OUT}",
        [105, 3, 93],
        antes=[7, 7, 7],
        starting_stacks=[100, 1, 100],
        ante_trimming_status="true",
    ),
    "a short ante, not trimmed": history(
        f"{DEALT}, p3 f, {RUN_OUT}", [93, 15, 93], antes=[7, 7, 7], starting_stacks=[100, 1, 100]
    ),
    "a big-blind ante": history(
        f"{DEALT}, p3 cbr 100, p1 f, p2 cc, {RUN_OUT}", [95, 195, 10], antes=[0, 10, 0]
    ),
    "heads-up reverses antes and blinds": history(
        "d dh p1 KsKh, d dh p2 AsAh, p2 cbr 30, p1 f",
        [87, 113],
        antes=[0, 3],
        blinds_or_straddles=[5, 10],
        starting_stacks=[100, 100],
    ),
    "a straddle": history(f"{DEALT}, p1 f, p2 f", [95, 90, 115], blinds_or_straddles=[5, 10, 20]),
    "a new player's post": history(
        f"{DEALT}, p3 cc, p1 f, p2 cbr 40, p3 f", [95, 115, 90], blinds_or_straddles=[5, 10, -10]
    ),
    "antes and no blinds": history(
        f"{DEALT}, p1 cc, p2 cbr 10, p3 f, p1 f",
        [98, 104, 98],
        antes=[2, 2, 2],
        blinds_or_straddles=[0, 0, 0],
    ),
    "a check alone against an all-in": history(
        f"{DEALT}, p3 cc, p1 f, p2 cc, {RUN_OUT}", [95, 113, 0], starting_stacks=[100, 100, 8]
    ),
    "a big bet that is not double": history(
        f"{DEALT}, p3 f, p1 cc, p2 cc, d db 2c7h9d, p1 cc, p2 cc, d db 3s, p1 cbr 25, p2 f",
        [110, 90, 100],
        **LIMIT | {"big_bet": 25},
    ),
    "a hand in progress": history(f"{DEALT}, p3 cbr 30", [95, 90, 70]),
    "a hand that stops before the run-out": history(f"{DEALT}, {ALL_IN}", [0, 0, 0]),
    "fields of other programs": history(
        f"{DEALT}, p3 f, p1 f", [95, 105, 100], time="00:01:02", _notes="{ by = 'x' }"
    ),
}


@pytest.mark.parametrize("form", REAL_FORMS)
def test_a_form_that_real_files_take(form):
    assert outcome(REAL_FORMS[form]) == (1, 0, [])


@pytest.mark.parametrize(
    "text",
    [
        history(f"{DEALT}, p3 f, p1 f"),
        history(f"{UNKNOWN}, {ALL_IN}, {RUN_OUT}", [0, 300, 0]),
        history(f"{DEALT}, {ALL_IN}, d db ??????, d db ??, d db ??", [300, 0, 0]),
    ],
)
def test_a_hand_that_cannot_be_compared_is_counted_as_unchecked(text):
    assert outcome(text) == (1, 1, [])


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (history(f"{DEALT}, p3 f, p1 f", [105, 95, 100]), "^$"),
        (history(f"{DEALT}, p3 f, p1 f", [95, 104.5, 100]), "0.5 short, as after a rake"),
        (history(f"{DEALT}, p3 f, p1 f", [95, 105, 95]), "p3 is 5 short, as after a dead blind"),
        (history(f"{DEALT}, p3 f, p1 f", [95, 109, 95]), "p3 is 5 short, as after a dead blind"),
        (history(f"{DEALT}, p3 f, p1 f", [92, 105, 100]), "3 short$"),
        (history(f"{DEALT}, p3 f, p1 f", "[95, 104.99999999999999999999, 100]"), "01 short"),
        (
            REAL_FORMS["amounts as floating point leaves them"].replace(" 0.9,", " 0.91,"),
            "0.01 more",
        ),
        (history(f"{DEALT}, p3 f", [95, 105, 100]), "stop before the hand is over"),
        (REAL_FORMS["a pot split in halves"].replace("102.5, 102.5", "102, 103"), "odd chips"),
    ],
)
def test_a_mismatch_is_reported_with_its_likely_cause(text, note):
    (mismatch,) = replay_text(f"[7]\n{text}", "f.phhs").mismatches
    assert mismatch.place == "f.phhs: hand [7]"
    assert mismatch.recorded != mismatch.replayed
    assert re.search(note, mismatch.note)


FOUR_RAISES = history(
    f"{DEALT}, p3 cbr 20, p1 cbr 30, p2 cbr 40, p3 cbr 50, p1 f, p2 f", [70, 60, 170], **LIMIT
)
DOUBLE_FLOP = "d dh p1 KsKh2d, d dh p2 AsAh3d, d dh p3 QsQh4d, p3 f, p1 cc, p2 cc, d db 2c7h9d"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (history(f"{DEALT}, p1 f"), "action 4, 'p1 f': p1 acts out of turn: p3 is to act"),
        (history(f"{DEALT}, p3 cbr 15"), "fold, call 10 or raise to between 20 and 100"),
        (history(f"{DEALT}, p3 cbr 19.99"), "fold, call 10 or raise to between 20 and 100$"),
        (history(f"{DEALT}, p3 cbr 0"), "action 4, 'p3 cbr 0': this is not legal"),
        (history(f"{DEALT}, p3 f, p1 f, p2 cc"), "action 6, 'p2 cc': .* the betting is over"),
        (history(f"{DEALT}, p3 cc, d db 2c7h9d"), "too many board cards: p1 is to act"),
        (history(f"{DEALT}, p3 f, p1 cc, p2 cc, p1 cc"), "the flop is to be dealt"),
        (history(f"{DEALT}, {ALL_IN}, p1 cc"), "action 7, 'p1 cc': p1 acts out of turn"),
        (history(f"{DEALT}, {ALL_IN}, {RUN_OUT}, d db 4c"), "a sixth board card"),
        (history(f"{DEALT}, {ALL_IN}, d db 2c7hAs"), "action 7, .*: As appears more than once"),
        (history(f"{DEALT}, {ALL_IN}, p1 sm KsKd"), "was not dealt Kd"),
        (history(f"{UNKNOWN}, {ALL_IN}, p1 sm KsKs"), "Ks appears more than once"),
        (history(f"{DEALT}, p3 sm QsQh"), "too early to show or muck"),
        (history(f"{DEALT}, p4 f"), "action 4, 'p4 f': there are only 3 players"),
        (history(f"{DEALT}, d dh p4 2c2d"), "there are only 3 players"),
        (history("d dh p1 KsKh, p3 f"), "action 2, .* must first be dealt 2 cards"),
        (history("d dh p1 KsKhKd"), "holds 2 cards in this variant"),
        (history(f"{DEALT}, p3 sp Qs"), "Texas Hold'em has no point"),
        (history(f"{DOUBLE_FLOP}, p1 cc", variant="'NDH'"), "p1 is to act, and may set the point"),
        (history(f"{DOUBLE_FLOP}, p1 sp 9s", variant="'NDH'"), "was not dealt 9s"),
        (history(f"{DOUBLE_FLOP}, p2 sp As", variant="'NDH'"), "p2 acts out of turn"),
        (FOUR_RAISES + "_raise_cap = 3", "action 7, .* fold or call 20 .* and 3 raises"),
        (history(DEALT, starting_stacks=[100]), "2 to 10 players, but has 1"),
    ],
)
def test_an_illegal_hand_is_refused_by_name_and_place(text, message):
    with pytest.raises(IllegalError, match=rf"^f.phhs: hand \[b\]: .*{message}"):
        replay_text(f"[a]\n{history(DEALT)}[b]\n{text}", "f.phhs")


def test_raises_are_capped_only_where_the_file_or_the_caller_says_so():
    assert (
        outcome(FOUR_RAISES) == outcome(FOUR_RAISES + "_raise_cap = 4", raise_cap=3) == (1, 0, [])
    )
    with pytest.raises(IllegalError, match="the cap is one bet and 3 raises"):
        outcome(FOUR_RAISES, raise_cap=3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the file holds no hands"),
        ("Hand #1: Hold'em No Limit", "line 1"),
        (history(DEALT, variant="'PO'"), r"variant 'PO' \(pot-limit Omaha\) cannot be replayed"),
        (history(DEALT, min_bet=None), "min_bet: this key is required"),
        (history(DEALT, antes=[0, 0]), "antes: it has 2 entries, for 3 players"),
        (history(DEALT, antes=0), "antes: 0 should be a list"),
        (history(DEALT, antes=[0, -1, 0]), r"antes\[2\]: -1 cannot be negative"),
        (history(DEALT, antes="[0, nan, 0]"), "should be a number"),
        (history(DEALT, antes="[0, true, 0]"), "should be a number"),
        (history(DEALT, min_bet="inf"), "more than 30 digits"),
        (history(DEALT, min_bet="1e-999999"), "more than 30 digits"),
        (history(DEALT, starting_stacks=[100, 0, 100]), "must be more than 0"),
        (history(DEALT).replace("'d dh p1 KsKh'", "[]"), "action 1, a list: .* should be text"),
        (history(f"{DEALT}, p3 sd"), "action 4, 'p3 sd': this is not a hold'em action"),
        (history(f"{DEALT}, p3 cbr 1,000"), "'1,000' is not an amount"),
        (history(f"{DEALT}, p0 f"), "'p0' is not a player"),
        (history("d dh p1 KsKx"), "unknown card 'Kx'"),
        (history(DEALT, _double_holdem_format=2), "reads up to 1; upgrade"),
        (f"venue = 'x'\n[1]\n{history(DEALT)}", "'venue' is outside any hand"),
        (f"[1]\n{history(DEALT)}" * 2, "given twice"),
    ],
)
def test_a_malformed_file_is_refused_by_name_and_place(text, message):
    with pytest.raises(MalformedError, match=f"^f.phh: .*{message}"):
        replay_text(text, "f.phh")


@st.composite
def damaged_histories(draw):
    text = draw(st.sampled_from(["", "[1]\n"])) + draw(st.sampled_from(list(REAL_FORMS.values())))
    start = draw(st.integers(0, len(text)))
    junk = draw(st.text("019 ,.-_'\"[]\n#=?pfcsAé\\", max_size=3))
    return text[:start] + junk + text[start + draw(st.integers(0, 9)) :]


@settings(max_examples=300, derandomize=True)
@given(damaged_histories())
def test_a_damaged_file_is_parsed_as_tomllib_does_and_never_crashes_the_replay(text):
    def result(read):
        try:
            return repr(read(text, "f.phh"))
        except InputError as error:
            return str(error)

    assert result(replay_text) == result(
        lambda text, name: replay_document(parse_toml(text, name), name)
    )
    assert result(replay_text).startswith(("Report(hands=", "f.phh: "))


@pytest.mark.skipif("DOUBLE_HOLDEM_PHHS" not in os.environ, reason="names a file of recorded hands")
def test_recorded_hands_replay_to_their_stacks():
    report = replay_file(os.environ["DOUBLE_HOLDEM_PHHS"])
    assert report.mismatches == []
    assert report.hands > report.unchecked


def test_the_command_reports_hands_and_mismatches(cli, tmp_path):
    good, bad = tmp_path / "good.phh", tmp_path / "bad.phhs"
    good.write_text(REAL_FORMS["cents"], encoding="utf-16", newline="\r\n")
    bad.write_text("[1]\n" + history(f"{DEALT}, p3 f, p1 f", [105, 95, 100]))
    clean = {"hands": 1, "mismatches": 0, "unchecked": 0, "details": []}
    assert json.loads(cli("replay", good, "--json").stdout) == clean
    shown = cli("replay", good, bad, code=1).stdout
    assert f"{bad}: hand [1]\n  recorded  105, 95, 100\n  replayed  95, 105, 100\n" in shown
    assert "hands       2\nmismatches  1\n" in shown


def test_a_refused_hand_does_not_stop_the_rest(cli, tmp_path):
    hands = [REAL_FORMS["cents"], history(f"{DEALT}, p1 f"), REAL_FORMS["antes"]]
    (path := tmp_path / "f.phhs").write_text("".join(f"[{n}]\n{h}" for n, h in enumerate(hands, 1)))
    done = cli("replay", path, "--json", code=2)
    found = json.loads(done.stdout)
    assert (found["hands"], found["mismatches"], len(found["refused"])) == (2, 0, 1)
    assert done.stderr.startswith(f"Error: {path}: hand [2]: action 4")


def test_the_command_refuses_another_variant(cli, tmp_path):
    (tmp_path / "razz.phh").write_text(history(DEALT, variant="'FR'"))
    done = cli("replay", "razz.phh", code=2, cwd=tmp_path)
    assert done.stderr.startswith("Error: razz.phh: variant 'FR' (razz) cannot be replayed")


def test_a_short_big_blind_that_an_earlier_release_wrote_as_a_negative_post_still_replays():
    text = (Path(__file__).parents[1] / "stored/v2/short-big-blind.phh").read_text("utf-8")
    for one in (text, text.replace("-20", "0")):  # as it was written, and as it is now
        report = replay_text(one)
        assert (report.hands, report.unchecked, report.mismatches) == (1, 0, [])
