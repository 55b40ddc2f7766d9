// Proves the WebAssembly kit on the engine that runs it. The build puts this beside the module.
//
//     node prove.mjs                        runs the self-test
//     node prove.mjs rounds.csv game.dhg    settles each round that `double-holdem vectors` wrote
import { readFileSync } from "node:fs";
import { loadKit } from "./double_holdem.mjs";

const split = (line) => line.trim().split(",");
const byName = (names, line) => Object.fromEntries(split(line).map((cell, n) => [names[n], cell]));
const stakes = (names) => names.filter((name) => name.endsWith("_stake")).join();

// Makes the choices that `pick` finds among the legal ones.
function play(game, seat, board, pick) {
  while (game.nextStreet(seat) !== null) {
    const choice = game.legalChoices(seat, board).find(pick);
    if (!choice) throw new Error("its choices are not allowed");
    seat = game.choose(seat, board, choice);
  }
  return seat;
}

// The round as the kit logs it.
function settle(kit, game, names, row) {
  const cells = (ending) => names.filter((name) => name.endsWith(ending)).map((name) => row[name]);
  const moves = [row.preflop ?? row.deal, row.flop, row.turn, row.river];
  const [point] = kit.parseCards(row.point ?? "");
  const own = { ante: row.ante, sideBets: cells("_stake"), hole: row.hole };
  const isLogged = (choice) =>
    (choice.move === "bet" ? `bet ${choice.size}` : choice.move) === (moves[choice.street] || null) &&
    (choice.point === null || choice.point === point);

  // The same other seats make every bet that has a column for them.
  const others = cells("_others")[0]?.split("/").filter(Boolean) ?? [];
  const sideBets = names
    .filter((name) => name.endsWith("_stake"))
    .map((name, bet) => (name.replace(/stake$/, "others") in row ? game.sideBets[bet].stake : 0));
  const seats = [
    play(game, own, row.board ?? "", isLogged),
    ...others.map((hole) => play(game, { ante: 1, sideBets, hole }, row.board ?? "", () => true)),
  ];
  const amounts = names.filter((name) => /_meter(_\d+)?$/.test(name)).map((name) => row[name]);
  const meters = game.sideBets.map((bet) => bet.meters.map(() => ({ amount: amounts.shift() })));
  const log = { table: 1, round: row.round };
  return game.settle({ seats, dealer: row.dealer, board: row.board, meters, log }).rows.split("\n")[0];
}

function prove(kit, game, [header, ...lines]) {
  const [names, logged] = [split(header), split(game.logHeader())];
  const compared = names.filter((name) => name !== "covers" && !name.endsWith("_others"));
  if (!lines.length) throw new Error("the file has no rounds");
  lines.forEach((line, number) => {
    try {
      const row = byName(names, line);
      const ours = byName(logged, settle(kit, game, names, row));
      const wrong = compared.find((name) => (ours[name] ?? "0") !== row[name]);
      if (wrong) throw new Error(`${wrong} is ${ours[wrong] ?? 0} and should be ${row[wrong]}`);
    } catch (error) {
      const isOtherGame = error.code === "CARD_COUNT" || stakes(names) !== stakes(logged);
      const cause = isOtherGame ? `the vectors are not for ${game.name}: ` : "";
      throw new Error(`${cause}line ${number + 2}: ${error.message}`);
    }
  });
  console.log(`All ${lines.length} rounds agree with ${game.name}, rules ${game.rulesHash}.`);
}

try {
  const kit = await loadKit(readFileSync(new URL("double_holdem.wasm", import.meta.url)));
  const [vectors, data] = process.argv.slice(2);
  if (vectors) {
    if (!data) throw new Error("name the game's data file after the vectors");
    prove(kit, kit.loadGame(readFileSync(data)), readFileSync(vectors, "utf8").trim().split("\n"));
  } else {
    kit.selfTest();
    console.log(`Self-test, up to ${kit.batchPath}: no error.`);
  }
} catch (error) {
  console.error(`Error: ${error.message}.`);
  process.exitCode = 1;
}
