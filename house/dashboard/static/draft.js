// A draft is a game as the API spells it, but with values as typed and blanks left in.

export const STREETS = { preflop: "Before the flop", flop: "Flop", turn: "Turn", river: "River" };

export const valueAt = (draft, path) => path.reduce((part, key) => part?.[key], draft);

/** `undefined` removes the key. */
export function setAt(draft, path, value) {
  const parent = path.slice(0, -1).reduce((part, key) => (part[key] ??= {}), draft);
  if (value === undefined) delete parent[path.at(-1)];
  else parent[path.at(-1)] = value;
}

const blank = (value) => String(value ?? "").trim() === "";

/** The game that a draft stands for. */
export function gameOf(draft) {
  const game = structuredClone(draft);
  if (blank(game.max_payout)) delete game.max_payout;
  if (game.player.cards === 2) delete game.player.sets_point;
  for (const decision of Object.keys(STREETS).map((street) => game.raises?.[street])) {
    if (decision) decision.bet = decision.bet.filter((size) => !blank(size));
  }
  return game;
}

/** Every paytable that the game has, with its path and a title. */
export function paytables(game) {
  const main = ["Ante", "Blind"].flatMap((wager) => [
    { path: [wager.toLowerCase(), "pays"], title: wager },
    { path: [wager.toLowerCase(), "pays_on_loss"], title: `${wager} on a loss` },
  ]);
  const side = (game.side_bets ?? []).map(({ name }, n) => ({ path: ["side_bets", n, "pays"], title: name }));
  return [...main, ...side].filter(({ path }) => valueAt(game, path));
}
