// Keys that mean nothing in some games. The editor shows a key if it applies or has a value, so no
// fault is ever on a hidden field. An edit after which a key no longer applies takes its value away.

import { boardWords, firstStreet, hasBoard, hasStreet, playsWithTheBoard, sideOf } from "../deal.js";
import { STREETS, hasPoint, idOf, keysIn, valueAt, withValue } from "../draft.js";

const hasDealer = ({ dealer }) => Boolean(dealer);
const mayNotQualify = ({ dealer }) => Boolean(dealer) && dealer.qualifies !== "always";
const offers = (way) => ({ raises }) => STREETS.some(({ name }) => raises?.[name]?.otherwise === way);

function choosesCards(draft, bet) {
  const sides = { dealer: ["dealer"], "either-beaten": ["player", "dealer"] }[bet.paid_on] ?? ["player"];
  return playsWithTheBoard(bet) && sides.some((whose) => sideOf(draft, whose).playsTwoOfThree);
}

// By the key's path. Each is called with the draft, and the section that has the key.
const APPLIES = {
  "player.hand": ({ player }) => Number(player.cards) > 2,
  "player.sets_point": (draft) => hasPoint(draft) && hasBoard(draft),
  "player.wins_ties": hasDealer,
  "dealer.cards": (_, dealer) => dealer.hand === "any",
  "dealer.calls": (_, dealer) => "calls" in dealer,
  ...Object.fromEntries(["ante", "blind"].flatMap((wager) => [
    [`${wager}.if_unqualified`, mayNotQualify],
    [`${wager}.pays_on_loss`, hasDealer],
    [`${wager}.fold_loses`, offers("fold")],
  ])),
  "raises.if_unqualified": mayNotQualify,
  "raises.only_one": (draft) => !offers("take-back")(draft),
  ...Object.fromEntries(STREETS.map(({ name, path }) => [path, (draft) => hasStreet(draft, name)])),
  "side_bets[].uses": choosesCards,
  "side_bets[].paid_on": (draft, bet) => hasDealer(draft) && (bet.cards === "hole" || playsWithTheBoard(bet)),
  "side_bets[].if_not_winning": (_, bet) => bet.paid_on === "player-winning",
  "side_bets[].on_fold": offers("fold"),
  "side_bets[].envy": (_, bet) => "envy" in bet || bet.meters?.length > 0,
  "side_bets[].lines[].dealer": hasDealer,
};

// What a key that comes to apply starts as, if it needs a value and never had one.
const FIRST_VALUES = { "dealer.cards": ({ player }) => Number(player.cards) };

const applies = (key, draft, section) => APPLIES[key.path]?.(draft, section) ?? true;

export function isShown(key, draft, section = {}) {
  if (key.name === "sets_point" && !hasPoint(draft)) return false; // `gameOf` leaves it out
  return Boolean(section[key.name]) || applies(key, draft, section);
}

/** The [word, label] of each choice that the deal allows, in the board's own words, and of the one `chosen`. */
export function choicesOf(key, draft, chosen) {
  const labels = { ...(boardWords(draft).choices[key.path] ?? key.labels) };
  if (!hasDealer(draft)) delete labels["hole-and-dealer"];
  if (chosen in key.labels) labels[chosen] ??= key.labels[chosen];
  return Object.entries(labels);
}

/** The first decision has one name on hold'em's board, and another on the rest. */
function withFirstStreetRenamed(draft, before) {
  const [from, to] = [before, draft].map(firstStreet);
  const decision = draft.raises?.[from];
  if (from === to || !decision) return draft;
  return withValue(withValue(draft, ["raises", from], undefined), ["raises", to], decision);
}

/** The wagers beside the ante that a game with no dealer may pay by the ante's table. */
export function followers(draft) {
  if (hasDealer(draft) || draft.ante?.options) return [];
  const raises = STREETS.some(({ name }) => draft.raises?.[name]);
  return ["blind", ...(raises ? ["raises"] : [])].filter((name) => draft[name] && !draft[name].options);
}

export function followsTheAnte(draft, name) {
  const spelling = (wager) => String(Object.entries(wager?.pays ?? {}).sort());
  return followers(draft).includes(name) && spelling(draft[name]) === spelling(draft.ante);
}

/** A felt with no dealer has one paytable, so a table that was the same as the ante's stays so. */
function withTablesAlike(draft, before) {
  const following = followers(draft).filter((name) => followsTheAnte(before, name) && draft[name].pays === before[name].pays);
  return following.reduce((game, name) => withValue(game, [name, "pays"], draft.ante?.pays), draft);
}

/** Each section's name in the schema, and its path. Side bets come last: they depend on the rest. */
function sectionsOf(draft, withBets) {
  const bets = withBets ? draft.side_bets ?? [] : [];
  return [
    ...["player", "dealer", "raises", "ante", "blind"].filter((name) => draft[name]).map((name) => [name, [name]]),
    ...bets.map((_, n) => ["side_bets[]", ["side_bets", n]]),
  ];
}

/** An `edited` draft without the keys that have ceased to apply, and with those that apply again.
 *  `shelved` holds the values that wait for that, by id. Gives both anew. */
export function refitted(edited, before, shelved = {}) {
  let game = withTablesAlike(withFirstStreetRenamed(edited, before), before);
  const sameBets = edited.side_bets?.length === before.side_bets?.length; // or else their ids have moved
  const shelf = new Map(Object.entries(shelved).filter(([id]) => sameBets || !id.startsWith("side_bets.")));
  for (const [name, path] of sectionsOf(game, sameBets)) {
    for (const key of keysIn(name)) {
      const [at, earlier] = [[...path, key.name], valueAt(before, path)];
      const [did, does] = [!earlier || applies(key, before, earlier), applies(key, game, valueAt(game, path))];
      if (did && !does && valueAt(game, at)) {
        shelf.set(idOf(at), valueAt(game, at));
        game = withValue(game, at, undefined);
      } else if (does && !did && !valueAt(game, at)) {
        game = withValue(game, at, shelf.get(idOf(at)) ?? FIRST_VALUES[key.path]?.(game) ?? valueAt(game, at));
        shelf.delete(idOf(at));
      }
    }
  }
  return { game, shelved: Object.fromEntries(shelf) };
}
