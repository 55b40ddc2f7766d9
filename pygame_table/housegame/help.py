"""The help screen: rules, hand rankings, paytables with their computed edges, and the keys."""

from fractions import Fraction
from functools import partial

from house.cards import Category, parse_cards
from house.floor.exact import exact_returns, priced_card
from house.game import Game
from house.game.deal import HandRule
from house.game.words import capital, hand_name, rule_clauses
from house.present.strategy import card_claim, card_lists
from pygame_table.app import App
from pygame_table.housegame.blocks import Block, paytable_blocks, paytables_picture
from pygame_table.housegame.layout import NOWHERE
from pygame_table.housegame.pages import TabbedScene
from pygame_table.housegame.workings import Workings
from pygame_table.ui.buttons import Button, Look
from pygame_table.ui.canvas import Canvas
from pygame_table.ui.cards import CardSprite, row_poses, v_poses
from pygame_table.ui.suits import cards_text
from pygame_table.ui.text import Face, Style
from pygame_table.ui.theme import CREAM, GOLD, INK, LOSS, centre
from pygame_table.ui.widgets import PAGE, Message, columns_page, page, plate, tag

Entries = tuple[tuple[str, str], ...]

_TABLES_TO_A_PAGE = 4
_EXAMPLES = {  # a ranking of fewer cards takes the first of them
    Category.ROYAL_FLUSH: "As Ks Qs Js Ts",
    Category.STRAIGHT_FLUSH: "9h 8h 7h 6h 5h",
    Category.FOUR_OF_A_KIND: "Qc Qd Qh Qs 4d",
    Category.FULL_HOUSE: "Kc Kd Ks 7h 7c",
    Category.FLUSH: "Ad Jd 8d 6d 2d",
    Category.STRAIGHT: "Tc 9d 8s 7h 6c",
    Category.THREE_OF_A_KIND: "8c 8d 8s Kh 3c",
    Category.TWO_PAIR: "Jh Js 5c 5d Ah",
    Category.PAIR: "Ac Ah Ts 6d 3s",
    Category.HIGH_CARD: "Ah Qc 9s 5d 2c",
}
_KEYS: Entries = (
    ("1 to 6", "Pick a chip"),
    ("A", "Put it on the ante"),
    ("Arrows", "Left and right choose a spot; up adds the chip, and down takes the chips back"),
    ("C, R", "Clear the bet, or repeat the last one"),
    ("Space", "Deal"),
    ("1, 2, 3", "In a game with a V, make the left, middle or right card the point"),
    (
        "B, C, F, T",
        "Bet or let it ride, check, fold, and take back. A larger bet has its key on its button",
    ),
    ("H, O", "Hint, and coach"),
    ("F1, L", "Help, and recall of the last rounds"),
    ("S, G, F2", "Show me, the game’s figures, and the operator’s panel"),
    ("Tab", "The next player’s bet; on a page, the next button, for Enter to press"),
    (
        "P, D, M, F11",
        "Speed, four-colour deck, mute and full screen. Any other key skips an animation",
    ),
)


class HelpScene(TabbedScene):
    walkable = False

    def __init__(self, app: App, game: Game, workings: Workings, *, idle: float) -> None:
        super().__init__(app, idle=idle)
        self._game, self._job = game, workings.of(game, exact_returns)
        self._card = partial(workings.of, game, priced_card)
        steps = rule_clauses(game, to_player=True).steps
        self._rules = tuple((str(number), text) for number, text in enumerate(steps, 1))
        self.pages = {
            "How to play": self._draw_rules,
            "Hand rankings": self._draw_rankings,
        }
        tables = paytable_blocks(game)
        for start in range(0, len(tables), _TABLES_TO_A_PAGE):
            name = f"Paytables {start // _TABLES_TO_A_PAGE + 1}" if start else "Paytables"
            self.pages[name] = partial(_draw_paytables, tuple(tables[start:][:_TABLES_TO_A_PAGE]))
        self.pages["Strategy"] = self._draw_strategy
        self.pages["Keys"] = partial(_draw_page, _KEYS)
        self._kinds, count = game.ranking.kinds[::-1], game.ranking.cards
        self._ranked = [
            CardSprite(card, *pose, size=0.6, face_up=1)
            for place, kind in enumerate(self._kinds)
            for card, pose in zip(
                parse_cards(_EXAMPLES[kind]),
                row_poses(_ranking_at(place, len(self._kinds)), count, 0.6),
                strict=False,
            )
        ]
        example = zip(parse_cards("Kh Ah As"), v_poses((1530, 440)), strict=True)
        self._example = [CardSprite(card, *pose, face_up=1) for card, pose in example]

    @property
    def message(self) -> Message:
        if self.page_name == "Strategy":
            return self._strategy_message()
        if not self._job.done:
            done = f"Counting every possible deal: {self._job.share_done:.0%} done."
            return Message("Working out the house edge", done)
        if (exact := self._job.result) is None:
            return Message(
                "The house edge could not be worked out", str(self._job.error), colour=LOSS
            )
        sides = "".join(
            f" {name}: {_edge(one.mean, 'the stake').lower()}."
            for name, one in exact.side_bets.items()
        )
        return Message(
            _edge(exact.main.mean, "the ante, with best play"),
            f"Computed exactly, over all {exact.deals:,} deals.{sides}",
        )

    def controls(self) -> list[Button]:
        return [
            Button(key, NOWHERE, partial(self.turn_to, self.page + by), (key,), Look.UNSEEN)
            for key, by in (("left", -1), ("right", 1))
        ]

    def _strategy_message(self) -> Message:
        job = self._card()
        if job.error:
            return Message("There is no strategy card", str(job.error), colour=LOSS)
        if (card := job.result) is None:
            return Message("Working out the strategy card", f"{job.share_done:.0%} done.")
        return Message("This card counts each bet in antes", card_claim(card))

    def _draw_strategy(self, canvas: Canvas) -> None:
        card = self._card().result
        lists = card_lists(card) if card else []
        columns = tuple((one.title, one.lead, tuple(one.items)) for one in lists)
        canvas.put(columns_page(canvas.scale, columns), centre(PAGE))

    def _draw_rules(self, canvas: Canvas) -> None:
        if self._game.player.rule is not HandRule.V:
            return _draw_page(self._rules, canvas)
        _draw_page(self._rules, canvas, right=1160)
        x = self._example[1].x
        canvas.text("The V", (x, 230), Style(48, GOLD, Face.SERIF))
        for sprite in self._example:
            sprite.draw(canvas)
        canvas.put(tag(canvas.scale, "POINT", size=20, colour=INK, fill=GOLD), (x, 578))
        cards = [sprite.card for sprite in self._example if sprite.card is not None]
        for caption, pair, side in (("First hand", cards[:2], -1), ("Second hand", cards[1:], 1)):
            canvas.put(
                plate(canvas.scale, caption, cards_text(*pair), height=88), (x + 140 * side, 680)
            )
        never = f"{cards_text(cards[0])} and {cards_text(cards[2])} never play together."
        canvas.text(never, (x, 775), Style(28, CREAM, Face.REGULAR))
        if self._game.dealer.rule is HandRule.BEST_TWO:
            last = "The dealer sets a V last, with the whole board out."
            canvas.text(last, (x, 822), Style(28, GOLD, Face.REGULAR), width=640)

    def _draw_rankings(self, canvas: Canvas) -> None:
        _draw_page((), canvas)
        for sprite in self._ranked:
            sprite.draw(canvas)
        for place, kind in enumerate(self._kinds):
            x, y = _ranking_at(place, len(self._kinds))
            name = f"{place + 1}.  {capital(hand_name(kind, self._game.ranking))}"
            canvas.text(name, (x - 570, y), Style(36, GOLD, Face.BOLD), anchor="left")


def _draw_page(entries: Entries, canvas: Canvas, right: float = 1780) -> None:
    canvas.put(page(canvas.scale, entries, right), centre(PAGE))


def _draw_paytables(tables: tuple[Block, ...], canvas: Canvas) -> None:
    canvas.put(paytables_picture(canvas.scale, tables), centre(PAGE))


def _ranking_at(place: int, count: int) -> tuple[float, float]:
    rows = (count + 1) // 2
    column, row = divmod(place, rows)
    return 680 + 900 * column, 142 + 725 * (row + 0.5) / rows


def _edge(mean: Fraction, of: str) -> str:
    return f"{'Player’s' if mean > 0 else 'House'} edge {abs(float(mean)):.4%} of {of}"
