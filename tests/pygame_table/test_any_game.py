"""Games other than hold'em on the felt: what is offered, said, lit and paid."""

import time

import pytest

from house.cards import parse_cards
from house.floor.limits import Limits
from house.floor.seating import parse_sitters
from house.game import Bet, HandLine, Round, TableKey, load_game
from pygame_table.housegame import advice, results
from pygame_table.housegame.printing import printing_for
from tests.floor.helpers import FORMAT_3, JACKPOT, variant


def chips(table):
    return {spot.name: one.amount for spot, one in table.view.seats[0].stakes.items() if one.amount}


def test_bets_go_out_with_the_ante_and_are_taken_back_or_ride(open_table):
    table = open_table("let-it-ride", "Kh 9h 2h  Kc 5d")
    table.play("Ante", "Bet 2")
    assert chips(table) == {"Ante": 10, "Bet 1": 10, "Bet 2": 10}
    table.play("Deal")
    assert table.view.hand_plates()[0].name == "King high"
    assert table.scene.totals() == {"Credits": 970, "Total bet": 30}
    table.play("Take back")
    assert chips(table) == {"Ante": 10, "Bet 2": 10} and table.scene.totals()["Credits"] == 980
    table.play("Let it ride")
    assert table.says.splitlines()[:2] == [
        "You make a pair of kings",
        "Ante 10 A pair of kings pays 1 to 1 +10",
    ]
    assert (table.view.dealer, table.view.verdict) == ([], "You win 20")


def test_a_size_that_needs_a_hand_says_so(open_table):
    table = open_table("crazy-4-poker", "Kh Kd 9c 5s 2d")
    table.play("Ante", "Deal")
    assert table.says.startswith("Play 5 or fold?")
    table.play("Play 15")
    assert table.says == "Not allowed\nA bet of 15 needs a pair of aces or better."
    assert table.session.in_round


def test_four_of_five_cards_are_lit_and_a_tie_goes_to_the_player(open_table):
    table = open_table("four-card-poker", "9h 3c 8d 7c 6s  9s 8c 7h 6d 2c 2d")
    table.play("Ante", "Deal", "Play 10")
    assert [one.card for one in table.view.player if one.glow] == list(parse_cards("9h 8d 7c 6s"))
    assert table.says.startswith("The hands tie, and ties go to you")
    assert table.session.credits == 1015


def test_a_bonus_is_lit_and_paid_on_a_loss(open_table):
    table = open_table("three-card-poker", "9h 8d 7c  Ks Qc Jh")
    table.play("Ante", "Deal", "Play 5")
    assert table.view.lit_lines == [(TableKey("ante", "bonus"), HandLine.parse("straight"))]
    assert "Ante bonus Win or lose, a straight pays 1 to 1 +5" in table.says
    assert table.session.credits == 995


def test_a_fold_withdraws_the_news_of_a_bet_that_it_loses(open_table):
    table = open_table("three-card-poker", "9h 9d 7c  Ks Qc 2h")
    table.play("Ante", "Pair Plus", "Deal")
    assert table.view.announcement == "Pair! Pair Plus pays 1 to 1 if you stay in"
    assert "5 credits and your Pair Plus bet" in table.says
    table.play("Fold")
    assert not table.view.lit_lines and not any(one.accent for one in table.view.player)
    assert "Pair Plus 5 Lost, because you folded −5" in table.says


def test_a_surrender_leaves_half_the_ante(open_table):
    table = open_table(FORMAT_3["surrender"])
    table.play("Ante", "Ante", "Deal")
    table.play("Surrender")
    assert chips(table) == {"Ante": 5} and table.session.credits == 995
    assert table.says.startswith("You surrendered")


@pytest.mark.parametrize(
    ("game", "bet", "deck", "row"),
    [
        ("any-cards", "Not Deuces", "2h 2d  9c 8c  Kh 7d 4s Jc 3s", "Lost: its table names 22 as"),
        ("any-cards", "Colours", "2h 2d  9c 8c  Kh 7d 4d Jc 3s", "All red pays 2 to 1"),
        ("pushes-unless-winning", "Winner", "6h 5d  Tc Jc  9h 8d 7s 2c 2s", "Returned: the hand"),
    ],
)
def test_each_kind_of_side_bet_says_why(game, bet, deck, row):
    played = Round(FORMAT_3[game], [Bet(5, {bet: 1})], deck=deck)
    assert results.result_message(played).rows[-1].text.startswith(row)


def test_bets_that_one_table_pays_are_printed_once_and_celebrated_together():
    game = load_game("mississippi-stud")
    titles = [block.title for block in printing_for(game, Limits()).blocks if block.keys]
    assert titles == ["Every bet", "3 Card Bonus"]
    played = Round(game, [Bet(5)], deck="Kh Kd  Kc 2s 2d")
    for _ in range(3):
        played.act("bet 3")
    news = results.best_news(played, played.results[0])
    assert (news.headline, news.payment.text) == ("Full house! Every bet pays 10 to 1", "+500")


def test_a_round_with_no_decision_shows_its_contribution_on_the_meter(open_table):
    game = variant("caribbean-stud", raises={})
    table = open_table(game, "Ah Kh Qh Jh Th")
    table.play("Ante", "Progressive")
    table.click("Deal")
    table.until(lambda: table.view.celebration and table.view.celebration.progress > 0.5)
    assert table.view.meter_text(JACKPOT) == "$10,000.35"


def test_the_coach_has_room_beside_a_long_paytable(open_table):
    table = open_table("mississippi-stud", sitters=parse_sitters("7"))
    table.play("Coach")
    longest = table.view.printing.blocks[0]
    assert longest.box[1] + longest.box[3] < table.view.printing.plan.coach[1]
    assert len(longest.rows) == 10


def test_the_hint_and_the_coach_value_a_bet_that_may_be_taken_back(open_table):
    table = open_table("let-it-ride", "Kh Kd 2c  9c 5d", coach=True)
    table.play("Ante", "Deal", "Hint")
    hint = table.scene.hint
    hint.job.wait()
    assert table.says.startswith("Best: let it ride\nLet it ride with a pair of kings")
    table.play("Take back")
    table.until(lambda: table.scene.coach.note)
    assert table.scene.coach.note.headline.startswith("Coach: that cost")


def test_a_hint_that_is_played_past_is_stopped(open_table, monkeypatch):
    def endless(position, progress):
        while True:
            progress(0)
            time.sleep(0.01)

    monkeypatch.setattr(advice, "choice_values", endless)
    table = open_table("caribbean-stud")
    table.play("Ante", "Deal", "Hint")
    job = table.scene.hint.job
    table.play("Fold")
    assert job.cancelled and not table.session.in_round
