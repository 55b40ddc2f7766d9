// The page holds no rules: it shuffles, asks the kit, and draws the answer.
// loadKit and the sums of amounts come from double_holdem.mjs, which the build puts above this.

const OPENING_BALANCE = "1000";
const COIN = "0.01";
const STORE = "double-holdem terminal 1";
const RANKS = "2 3 4 5 6 7 8 9 10 J Q K A".split(" ");
const SUITS = ["♣\ufe0e", "♦\ufe0e", "♥\ufe0e", "♠\ufe0e"];
const SUIT_NAMES = ["clubs", "diamonds", "hearts", "spades"];
const STREETS = ["deal", "flop", "turn", "river"];
const [WON, PAID_ON_LOSS] = [2, 6]; // the codes of two reasons
const MOVE_NAMES = { check: "Check", fold: "Fold", "take-back": "Take it back" };

const $ = (selector) => document.querySelector(selector);
const fromHex = (text) => Uint8Array.from(text.match(/../g) ?? [], (pair) => parseInt(pair, 16));
const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

// Children that are strings stay text, whatever a game's names hold.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

let kit, game;
let pickedPoint = null;

// All that the terminal knows. It is stored whole before anything is shown, so a reload resumes
// the round with the same cards, and a round is settled once.
let state;

function commit(changes) {
  const next = { ...state, ...changes };
  try {
    sessionStorage.setItem(STORE, JSON.stringify(next));
  } catch (error) {
    tell(`The browser cannot store this round, so download the log before a reload: ${error.message}`);
  }
  state = next;
  pickedPoint = null;
}

function tell(problem) {
  $("#problem").hidden = !problem;
  $("#problem").textContent = problem;
}

// Every handler goes through this.
const guarded = (action) => async (event) => {
  event?.preventDefault();
  tell("");
  try {
    await action(event);
  } catch (error) {
    tell(`${error.message[0].toUpperCase()}${error.message.slice(1)}.`);
  }
  if (state) draw();
};

// Playing

function shuffledDeck() {
  const deck = Array.from({ length: 52 }, (_, card) => card);
  const byte = new Uint8Array(1);
  for (let left = 52; left > 1; --left) {
    // Bytes past the last whole multiple would favour some cards.
    while (crypto.getRandomValues(byte)[0] >= 256 - (256 % left));
    const other = byte[0] % left;
    [deck[left - 1], deck[other]] = [deck[other], deck[left - 1]];
  }
  return deck;
}

function readStake(input, name) {
  if (input.type === "checkbox") return input.checked ? input.value : "0";
  const typed = input.value.trim() || "0";
  if (!/^\d{1,7}(\.\d{1,2})?$/.test(typed))
    throw new Error(`${name} should be an amount such as 5 or 2.50, with at most seven digits before the point`);
  return addAmounts(typed);
}

function deal() {
  const names = ["the ante", ...game.sideBets.map((bet) => `the stake on ${bet.name}`)];
  const [ante, ...sideBets] = [...$("fieldset").elements].map((one, n) => readStake(one, names[n]));
  if (ante === "0") throw new Error("the ante should be above 0");
  const most = addAmounts(multiplyAmounts(ante, game.mostStaked), ...sideBets);
  if (addAmounts(state.balance, `-${most}`)[0] === "-")
    throw new Error(`with every bet made, this round takes ${money(most)}, and you have ${money(state.balance)}`);
  const deck = shuffledDeck();
  const [hole, dealer, board] = [game.holeCards, game.dealerCards, game.boardCards[3]].map((count) =>
    deck.splice(0, count),
  );
  goOn({ ante, sideBets, hole }, { round: state.round + 1, dealer, board, result: null });
}

// Stores the seat, and with it the round's end if the seat has no turn left.
function goOn(seat, changes = {}) {
  const { round, dealer, board, balance, log } = { ...state, ...changes };
  changes.seat = toHex(game.saveSeat(seat));
  if (game.nextStreet(seat) === null) {
    const meters = game.restoreMeters(fromHex(state.meters));
    const names = { table: "Example", round };
    const settled = game.settle({ seats: [seat], dealer, board, meters, coin: COIN, log: names });
    changes.result = settled.results[0];
    changes.balance = addAmounts(balance, changes.result.net);
    changes.meters = toHex(game.saveMeters(settled.meters));
    changes.log = log + settled.rows;
  }
  commit(changes);
}

function start(data) {
  game = kit.loadGame(data);
  commit({
    data: toHex(data),
    meters: toHex(game.saveMeters(game.seedMeters())),
    balance: OPENING_BALANCE,
    log: game.logHeader(),
    round: 0,
    seat: null,
    result: null,
  });
  drawGame();
}

async function openFile(file) {
  if (!file) return;
  const data = new Uint8Array(await file.slice(0, 1 << 24).arrayBuffer());
  try {
    kit.loadGame(data);
  } catch (error) {
    const mend = "Write one with: double-holdem export GAME -o game.dhg";
    throw new Error(`Could not load ${file.name}: ${error.message}. ${mend}`);
  }
  if (!state.round || confirm("A new game starts a new log, and this one will be gone. Go on?"))
    start(data);
}

function download() {
  const href = URL.createObjectURL(new Blob([state.log], { type: "text/csv" }));
  element("a", { href, download: "log.csv" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Drawing

// Exactly. Part of a cent is shown as it is.
function money(amount) {
  const [whole, cents] = amount.replace("-", "").split(".");
  const grouped = whole.includes("/") ? whole : BigInt(whole).toLocaleString("en");
  return `${amount[0] === "-" ? "−" : ""}${grouped}${cents ? `.${cents.padEnd(2, "0")}` : ""}`;
}

function netCell(net) {
  const className = net === "0" ? "" : net[0] === "-" ? "lost" : "won";
  return element("td", { className }, `${className === "won" ? "+" : ""}${money(net)}`);
}

function cardFace(card, { hand, point, onclick } = {}) {
  const [rank, suit] = [RANKS[card >> 2], card & 3];
  const face = element(onclick ? "button" : "div", { className: "card", onclick }, `${rank}\n${SUITS[suit]}`);
  face.classList.toggle("red", suit === 1 || suit === 2);
  face.classList.toggle("idle", Boolean(hand) && !hand.cards.includes(card));
  face.classList.toggle("point", card === point);
  face.ariaLabel = `${rank} of ${SUIT_NAMES[suit]}${card === point ? ", the point" : ""}`;
  if (!onclick) face.role = "img";
  return face;
}

function drawPlace(id, count, faces, caption = "") {
  const className = state.seat ? "card down" : "card empty";
  const rest = Array.from({ length: count - faces.length }, () => element("div", { className }));
  $(id).hidden = !count;
  $(`${id} .cards`).replaceChildren(...faces, ...rest);
  $(`${id} p`)?.replaceChildren(caption);
}

const payText = (net, usually) => ({ 0: "push", "-1": "loses" })[net] ?? usually;

function mainLine({ line, reasonCode, stake, net }) {
  const hand = line === "high card" ? "any other hand" : line ?? (reasonCode === WON ? "any win" : "a lower hand");
  const pay = payText(net, `${money(net)} ${stake === "0" ? "× the ante" : "to 1"}`);
  return [reasonCode === PAID_ON_LOSS ? `${hand}, beaten` : hand, pay];
}

// A bet of a fixed stake has prizes, in which the stake is counted.
function sideLine({ stake }, { name, meter, share, net }) {
  if (meter) return [name, `${multiplyAmounts(share, 100)}% of ${meter}`];
  return [name, payText(net, stake ? money(multiplyAmounts(addAmounts(net, 1), stake)) : `${money(net)} to 1`)];
}

function paytable(title, lines) {
  const row = (cells) => element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
  return element("details", {}, element("summary", {}, title), element("table", {}, ...lines.map(row)));
}

// What changes only with the game.
function drawGame() {
  const seat = state.seat && game.restoreSeat(fromHex(state.seat));
  document.title = $("#name").textContent = game.name;
  $("#rules").textContent = `Example terminal · rules ${game.rulesHash.slice(0, 8)}`;
  const field = (name, input) =>
    element("label", {}, element("span", {}, name, element("small")), element("input", input));
  const typed = (value) => ({ type: "text", inputMode: "decimal", value });
  $("fieldset").replaceChildren(
    field("Ante", typed(seat ? seat.ante : "10")),
    ...game.sideBets.map(({ name, stake }, place) => {
      const made = seat ? seat.sideBets[place] : "1";
      if (!stake) return field(name, typed(made));
      return field(`${name}, for ${money(stake)}`, { type: "checkbox", value: stake, checked: made !== "0" });
    }),
  );
  const mainTables = [...Map.groupBy(game.mainPays(), (pay) => pay.name)].sort(([one], [other]) => one.localeCompare(other));
  $("#paytables").replaceChildren(
    ...mainTables.map(([name, pays]) => paytable(`${name} pays`, pays.map(mainLine))),
    ...game.sideBets.map((bet) => {
      const title = `${bet.name} pays${bet.stake ? ", stake included" : ""}`;
      return paytable(title, bet.lines.map((line) => sideLine(bet, line)));
    }),
  );
  $("main").hidden = false;
}

function drawResult(result) {
  $("#result").hidden = !result;
  if (!result) return;
  const raises = result.wagers.filter((wager) => wager.kind === "raise").length;
  const rows = result.wagers.map((wager) => {
    const which = { envy: " envy", raise: raises > 1 ? ` on the ${STREETS[wager.which]}` : "" }[wager.kind] ?? "";
    const stake = wager.stake === "0" ? "" : `${money(wager.stake)} staked: `;
    const why = element("small", {}, stake + wager.reason + (wager.line ? ` (line: ${wager.line})` : ""));
    return element("tr", {}, element("td", {}, wager.name + which, why), netCell(wager.net));
  });
  const total = element("tr", {}, element("td", {}, "In all"), netCell(result.net));
  $("#result table").replaceChildren(...rows, total);
}

function prompt(result, choices) {
  if (choices.some((choice) => choice.point !== null))
    return "Pick your point: it plays with either of your other cards.";
  if (choices.length) return "Your move.";
  if (!result) return "Set your stakes, and deal.";
  if (result.net === "0") return "You break even.";
  return result.net[0] === "-" ? `You lose ${money(result.net.slice(1))}.` : `You win ${money(result.net)}.`;
}

function choiceButton(seat, choice, place, offered) {
  const rides = offered.length === 2 && offered[1].move === "take-back";
  const bet = rides ? "Let it ride" : `Bet ${choice.size}×`;
  const label = choice.move === "bet" ? bet : MOVE_NAMES[choice.move] ?? "Set the point";
  const onclick = guarded(() => goOn(game.choose(seat, state.board, choice)));
  return element("button", { className: place ? "" : "main", onclick }, label);
}

function draw() {
  const { result, dealer, board } = state;
  const seat = state.seat && game.restoreSeat(fromHex(state.seat));
  const street = seat ? game.nextStreet(seat) : null;
  const choices = street === null ? [] : game.legalChoices(seat, board);
  const points = choices.map((choice) => choice.point).filter((card) => card !== null);
  const point = pickedPoint ?? points[0] ?? seat?.choices.find((one) => one.point !== null)?.point;
  const hadFocus = document.activeElement.closest("#felt");

  const shown = !seat ? [] : result ? dealer : dealer.slice(0, game.dealerShows);
  const dealers = { hand: result?.dealerHand, point: result?.dealerPoint };
  const unqualified = result?.hand && !result.qualified ? " · does not qualify" : "";
  const caption = result?.dealerHand ? result.dealerHand.name + unqualified : "";
  drawPlace("#dealer", game.dealerCards, shown.map((card) => cardFace(card, dealers)), caption);
  const out = seat ? board.slice(0, game.boardCards[street ?? 3]) : [];
  drawPlace("#board", game.boardCards[3], out.map((card) => cardFace(card)));
  const own = (card) => {
    const onclick = points.includes(card) ? guarded(() => (pickedPoint = card)) : null;
    return cardFace(card, { hand: result?.hand, point, onclick });
  };
  drawPlace("#player", game.holeCards, seat ? seat.hole.map(own) : [], result ? result.hand?.name ?? "Folded" : "");

  const offered = choices.filter((choice) => choice.point === null || choice.point === point);
  const buttons = offered.map((choice, place) => choiceButton(seat, choice, place, offered));
  if (street === null) buttons.push(element("button", { className: "main", onclick: guarded(deal) }, "Deal"));
  $("#choices").replaceChildren(...buttons);
  if (hadFocus || document.activeElement === document.body) buttons[0].focus({ preventScroll: true });
  $("#prompt").textContent = prompt(result, choices);

  $("fieldset").disabled = street !== null;
  game.restoreMeters(fromHex(state.meters)).forEach((meters, bet) => {
    const texts = meters.map(({ amount }, n) => `${game.sideBets[bet].meters[n]} ${money(amount)}`);
    $("fieldset").children[1 + bet].querySelector("small").textContent = texts.join(" · ");
  });
  $("#balance").textContent = money(state.balance);
  $("#download").disabled = state.round - (street === null ? 0 : 1) < 1;
  drawResult(result);
}

// Starting

function resume() {
  try {
    const stored = JSON.parse(sessionStorage.getItem(STORE));
    if (!stored) return false;
    [game, state] = [kit.loadGame(fromHex(stored.data)), stored];
    drawGame();
    return true;
  } catch (error) {
    tell(`The last game could not be resumed: ${error.message}.`);
    return false;
  }
}

await guarded(async () => {
  kit = await loadKit(fromHex($("#wasm").textContent));
  if (!resume()) start(fromHex($("#standard-game").textContent));
  $("#open").onclick = () => $("#file").click();
  $("#file").onchange = guarded(() => openFile($("#file").files[0]).finally(() => ($("#file").value = "")));
  $("#download").onclick = download;
  $("#stakes").onsubmit = (event) => event.preventDefault();
  $("#stakes").onkeydown = (event) => event.key === "Enter" && guarded(deal)(event);
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = guarded((event) => openFile(event.dataTransfer.files[0]));
})();
