// double-holdem: the C kit as WebAssembly, for browsers and Node. MIT licence.
// double_holdem.d.mts describes each call. module.cpp holds the structs to the places used here.

const STATUSES = `OK NULL_POINTER CARD_COUNT UNKNOWN_CARD REPEATED_CARD BAD_TEXT NO_ROOM SELF_TEST
  NO_GAME NEWER_GAME SEAT_COUNT ILLEGAL_CHOICE CHOICE_MISSING BAD_AMOUNT OVERFLOW NO_MEMORY
  NO_RANKING TOO_LARGE SHORT_DATA DAMAGED_DATA NEWER_DATA BAD_DATA OTHER_GAME BAD_NAME`.split(/\s+/);
const MOVES = [null, "bet", "check", "fold", "take-back"];
const OUTCOMES = ["win", "tie", "loss", "folded"];
const KINDS = ["ante", "blind", "raise", "cap", "side-bet", "envy", "ante-bonus", "blind-bonus"];
const SIZE = { amount: 16, choice: 32, seat: 288, meters: 768, wager: 56, result: 1528, hand: 48 };
const ROOM = { savedSeat: 384, savedMeters: 2208, row: 8192, header: 32768, scratch: 1 << 16 };
const [NO_CARD, NO_STREET, MAX_SEATS, MAX_METERS, MAX_CHOICES] = [255, 4, 7, 6, 21];
const [ROWS_AT_A_TIME, MAX_MAIN_PAYS] = [4096, 1000];

export class KitError extends Error {
  constructor(status, message) {
    super(message);
    this.name = "KitError";
    this.status = status;
    this.code = STATUSES[status];
  }
}

const problem = (code, message) => new KitError(STATUSES.indexOf(code), message);
const times = (count, make) => Array.from({ length: count }, (_, place) => make(place));
const orNull = (card) => (card === NO_CARD ? null : card);

// As [numerator, denominator]. A number with a fraction is refused, as it may not be exact.
function parseAmount(amount) {
  if (Number.isFinite(amount) && !Number.isSafeInteger(amount))
    throw problem("BAD_AMOUNT", `the number ${amount} may not be exact; give it as text, such as "2.50"`);
  const parts = /^(-?\d+)(?:\.(\d+)|\/(0*[1-9]\d*))?$/.exec(amount);
  if (!parts) throw problem("BAD_AMOUNT", `${amount} is not an amount, such as 10 or "2.50"`);
  const [, whole, decimals = "", denominator] = parts;
  return [BigInt(whole + decimals), BigInt(denominator ?? 10n ** BigInt(decimals.length))];
}

export function addAmounts(...amounts) {
  let [top, bottom] = [0n, 1n];
  for (const [numerator, denominator] of amounts.map(parseAmount)) {
    [top, bottom] = [top * denominator + numerator * bottom, bottom * denominator];
    let [common, rest] = [bottom, top < 0n ? -top : top];
    while (rest) [common, rest] = [rest, common % rest];
    [top, bottom] = [top / common, bottom / common];
  }
  if (10n ** 9n % bottom) return `${top}/${bottom}`;
  const digits = String(((top < 0n ? -top : top) * 10n ** 9n) / bottom).padStart(10, "0");
  return `${top < 0n ? "-" : ""}${digits.slice(0, -9)}.${digits.slice(-9)}`.replace(/\.?0*$/, "");
}

export function multiplyAmounts(one, other) {
  const [[top, bottom], [times, over]] = [one, other].map(parseAmount);
  return addAmounts(`${top * times}/${bottom * over}`);
}

function bytesOf(data, name) {
  if (data instanceof ArrayBuffer) return new Uint8Array(data);
  if (data instanceof Uint8Array) return data;
  throw new TypeError(`${name} should be an ArrayBuffer or a Uint8Array`);
}

export async function loadKit(wasm) {
  const { instance } = await WebAssembly.instantiate(wasm);
  instance.exports._initialize();
  return makeKit(new Memory(instance.exports));
}

// The module's memory. Each call starts with `reset`, and puts its arguments in the scratch space.
class Memory {
  constructor(dh) {
    this.dh = dh;
    this.scratch = this.allocate(ROOM.scratch);
    this.games = new FinalizationRegistry(dh.free);
  }

  allocate(size) {
    const at = size < 2 ** 30 && this.dh.malloc(size || 1);
    if (!at) this.fail("NO_MEMORY");
    this.bytes = new Uint8Array(this.dh.memory.buffer);
    this.view = new DataView(this.dh.memory.buffer);
    return at;
  }

  reset() {
    this.next = this.scratch;
  }

  take(size) {
    const at = this.next;
    if (at + size > this.scratch + ROOM.scratch) this.fail("NO_ROOM");
    this.next += (size + 15) & ~15;
    this.bytes.fill(0, at, at + size);
    return at;
  }

  check(status) {
    if (status) throw new KitError(status, this.text(this.dh.dh_status_message(status)));
  }

  fail(code) {
    this.check(STATUSES.indexOf(code));
  }

  int(at) {
    return this.view.getInt32(at, true);
  }

  text(at) {
    return new TextDecoder().decode(this.bytes.subarray(at, this.bytes.indexOf(0, at)));
  }

  textAt(pointer) {
    return this.int(pointer) ? this.text(this.int(pointer)) : null;
  }

  amount(at) {
    const [numerator, denominator] = [0, 8].map((part) => this.view.getBigInt64(at + part, true));
    return addAmounts(`${numerator}/${denominator || 1}`);
  }

  hand(at) {
    const value = this.view.getUint16(at, true);
    const cards = [...this.bytes.subarray(at + 2, at + 7)].filter((card) => card !== NO_CARD);
    return value ? { value, cards, name: this.text(at + 7) } : null;
  }

  choice(at) {
    const [street, move] = [this.int(at), MOVES[this.int(at + 4)]];
    return { street, move, size: this.amount(at + 8), point: orNull(this.bytes[at + 24]) };
  }

  putBytes(bytes, at = this.take(bytes.length)) {
    this.bytes.set(bytes, at);
    return at;
  }

  putText(text) {
    if (String(text).includes("\0")) this.fail("BAD_TEXT");
    return this.putBytes(new TextEncoder().encode(`${text}\0`));
  }

  putAmount(amount, at = this.take(SIZE.amount)) {
    parseAmount(amount).forEach((part, place) => {
      if (BigInt.asIntN(64, part) !== part) this.fail("OVERFLOW");
      this.view.setBigInt64(at + 8 * place, part, true);
    });
    return at;
  }

  // As numbers. With `count`, there must be so many in that `place`.
  cards(given, count, place) {
    let cards = given;
    if (typeof given === "string") {
      const [at, found] = [this.take(52), this.take(4)];
      this.check(this.dh.dh_parse_cards(this.putText(given), at, 52, found));
      cards = this.bytes.subarray(at, at + this.int(found));
    }
    cards = [...cards];
    if (cards.some((card) => (card & 63) !== card)) this.fail("UNKNOWN_CARD");
    if (count !== undefined && cards.length !== count)
      throw problem("CARD_COUNT", `this game deals ${count} cards to ${place}, not ${cards.length}`);
    return cards;
  }

  // As [where they are, how many].
  putCards(given, count, place) {
    const cards = this.cards(given, count, place);
    return [this.putBytes(cards), cards.length];
  }

  // As [where it is, its size].
  putSaved(saved) {
    const bytes = bytesOf(saved, "what was saved");
    return [this.putBytes(bytes), bytes.length];
  }

  putChoice({ street, move = null, size = 0, point = null }, at = this.take(SIZE.choice)) {
    this.view.setInt32(at, street, true);
    this.view.setInt32(at + 4, MOVES.indexOf(move), true);
    this.putAmount(size, at + 8);
    this.bytes[at + 24] = point === null ? NO_CARD : this.cards([point])[0];
    return at;
  }
}

function makeKit(memory) {
  const { dh } = memory;
  const valueOfSeven = dh.dh_value_of_seven;

  // For the calls that take cards, and write a value or a hand that starts with one.
  function onCards(cards, call) {
    memory.reset();
    const answer = memory.take(SIZE.hand);
    memory.check(call(...memory.putCards(cards), answer));
    return answer;
  }
  const valueAt = (at) => memory.view.getUint16(at, true);
  const evaluateAny = (cards, ranking) =>
    valueAt(onCards(cards, (...rest) => dh.dh_evaluate_in(ranking, ...rest)));

  function inBatches(cards, width, values, call) {
    if (!(cards instanceof Uint8Array)) throw new TypeError("a batch's cards are a Uint8Array");
    const rows = cards.length / width;
    if (!Number.isInteger(width) || !Number.isInteger(rows) || width < 1 || width > 8)
      memory.fail("CARD_COUNT");
    values ??= new Uint16Array(rows);
    if (values.length < rows) memory.fail("NO_ROOM");
    const [done, output] = [memory.scratch, memory.scratch + 16];
    const input = output + 2 * ROWS_AT_A_TIME;
    for (let first = 0; first < rows; first += ROWS_AT_A_TIME) {
      const count = Math.min(ROWS_AT_A_TIME, rows - first);
      memory.bytes.set(cards.subarray(first * width, (first + count) * width), input);
      const status = call(input, count, width, output, done);
      if (status) {
        const cause = memory.text(dh.dh_status_message(status));
        throw new KitError(status, `row ${first + memory.int(done)}: ${cause}`);
      }
      values.set(new Uint16Array(memory.bytes.buffer, output, count), first);
    }
    return values;
  }

  return {
    version: dh.dh_version(),
    batchPath: memory.text(dh.dh_batch_path()),
    selfTest: () => memory.check(dh.dh_self_test()),
    reasonText: (code) => memory.text(dh.dh_reason_text(code)),
    category: (value, ranking = 5) => ((value & 0xffff) === value ? dh.dh_category_in(ranking, value) : -1),

    parseCards(text) {
      memory.reset();
      return memory.cards(text);
    },

    formatCards(cards) {
      memory.reset();
      const [at, count] = memory.putCards(cards);
      const text = memory.take(3 * count + 1);
      memory.check(dh.dh_format_cards(at, count, text, 3 * count + 1));
      return memory.text(text);
    },

    evaluate(cards, ranking = 5) {
      if (cards.length === 7 && ranking === 5) {
        const a = cards[0], b = cards[1], c = cards[2], d = cards[3];
        const e = cards[4], f = cards[5], g = cards[6];
        if (
          (a & 63) === a && (b & 63) === b && (c & 63) === c && (d & 63) === d &&
          (e & 63) === e && (f & 63) === f && (g & 63) === g
        ) {
          const value = valueOfSeven(a | (b << 8) | (c << 16) | (d << 24), e | (f << 8) | (g << 16));
          if (value) return value;
        }
      }
      return evaluateAny(cards, ranking);
    },

    evaluateV: (cards) => valueAt(onCards(cards, dh.dh_evaluate_v)),
    showHand: (cards, ranking = 5) =>
      memory.hand(onCards(cards, (...rest) => dh.dh_show_in(ranking, ...rest))),
    showV: (cards) => memory.hand(onCards(cards, dh.dh_show_v)),
    evaluateMany: (cards, width, { ranking = 5, values } = {}) =>
      inBatches(cards, width, values, (...rest) => dh.dh_evaluate_many_in(ranking, ...rest)),
    evaluateVMany: (cards, width, { values } = {}) =>
      inBatches(cards, width, values, dh.dh_evaluate_v_many),

    inUnits(amount, perWhole) {
      memory.reset();
      const [units, exact] = [memory.take(8), memory.take(4)];
      memory.check(dh.dh_amount_in_units(memory.putAmount(amount), BigInt(perWhole), units, exact));
      return { units: memory.view.getBigInt64(units, true), exact: memory.int(exact) !== 0 };
    },

    loadGame(data) {
      memory.reset();
      const file = bytesOf(data, "a game's data");
      const answer = memory.take(4);
      const copy = memory.putBytes(file, memory.allocate(file.length));
      try {
        memory.check(dh.dh_game_room(copy, file.length, answer));
        const room = memory.int(answer);
        const place = memory.allocate(room);
        memory.check(dh.dh_load_game(copy, file.length, place, room, answer));
        const game = new Game(memory, memory.int(answer));
        memory.games.register(game, place);
        return game;
      } finally {
        dh.free(copy);
      }
    },
  };
}

class Game {
  #memory;
  #at;

  constructor(memory, at) {
    [this.#memory, this.#at] = [memory, at];
    const deal = memory.take(20);
    memory.check(memory.dh.dh_game_deal(at, deal));
    this.name = memory.textAt(at + 4);
    this.rulesHash = memory.textAt(at + 8);
    this.ranking = memory.int(deal);
    this.boardCards = Object.freeze(times(4, (street) => memory.int(deal + 4 + 4 * street)));
    this.holeCards = memory.int(at + 12);
    this.dealerCards = memory.int(at + 16);
    this.dealerShows = memory.int(at + 20);
    this.pointStreet = memory.int(at + 24) === NO_STREET ? null : memory.int(at + 24);
    this.scale = memory.int(at + 104);
    this.sideBets = Object.freeze(this.#items(at + 124, 128, (bet) => this.#sideBet(bet)));
    const most = memory.take(SIZE.amount);
    memory.dh.dh_most_staked(at, most);
    this.mostStaked = memory.amount(most);
    Object.freeze(this);
  }

  mainPays() {
    const first = this.#begin(MAX_MAIN_PAYS * SIZE.wager);
    const count = this.#memory.dh.dh_main_pays(this.#at, first, MAX_MAIN_PAYS);
    return times(count, (place) => this.#wager(first + place * SIZE.wager));
  }

  nextStreet(seat) {
    const street = this.#begin(4);
    this.#call("dh_next_street", this.#putSeat(seat), street);
    return this.#memory.int(street) === NO_STREET ? null : this.#memory.int(street);
  }

  legalChoices(seat, board = []) {
    const memory = this.#memory;
    const [count, choices] = [this.#begin(4), memory.take(MAX_CHOICES * SIZE.choice)];
    this.#call("dh_any_legal_choices", this.#putSeat(seat), ...memory.putCards(board), choices, count);
    return times(memory.int(count), (place) => memory.choice(choices + place * SIZE.choice));
  }

  choose(seat, board, choice) {
    const at = this.#putSeat(seat, this.#begin(SIZE.seat));
    this.#call("dh_any_choose", at, ...this.#memory.putCards(board), this.#memory.putChoice(choice));
    return this.#seat(at);
  }

  settle({ seats, dealer = [], board = [], meters, coin, log }) {
    const memory = this.#memory;
    const results = this.#begin(MAX_SEATS * SIZE.result);
    if (seats.length > MAX_SEATS) memory.fail("SEAT_COUNT");
    const first = memory.take(seats.length * SIZE.seat);
    seats.forEach((seat, place) => this.#putSeat(seat, first + place * SIZE.seat));
    const [dealers] = memory.putCards(dealer, this.dealerCards, "the dealer");
    const [shared] = memory.putCards(board, this.boardCards[3], "the board");
    const [before] = this.#putMeters(meters);
    const after = this.#putMeters(meters);
    this.#call("dh_any_settle", first, seats.length, dealers, shared, after[0], results);
    if (coin !== undefined) this.#call("dh_round_meters", memory.putAmount(coin), ...after);

    const [entry, row] = [memory.take(32), memory.take(ROOM.row)];
    const logRow = (place) => {
      const names = [log.table, log.round, log.seats ? log.seats[place] : place + 1];
      const missing = ["the table", "the round", "each seat"].find((_, n) => (names[n] ?? "") === "");
      if (missing) throw problem("BAD_NAME", `the log needs a name or a number for ${missing}`);
      const [seat, result] = [first + place * SIZE.seat, results + place * SIZE.result];
      [...names.map((name) => memory.putText(name)), seat, dealers, shared, before, result]
        .forEach((pointer, field) => memory.view.setInt32(entry + 4 * field, pointer, true));
      this.#call("dh_log_row", entry, row, ROOM.row);
      return memory.text(row);
    };
    return {
      results: times(seats.length, (place) => this.#result(results + place * SIZE.result)),
      meters: this.#meters(...after),
      rows: log ? times(seats.length, logRow).join("") : "",
    };
  }

  logHeader() {
    const text = this.#begin(ROOM.header);
    this.#call("dh_log_header", text, ROOM.header);
    return this.#memory.text(text);
  }

  seedMeters() {
    const amounts = this.#begin(SIZE.meters);
    this.#call("dh_seed_meters", amounts);
    return this.#meters(amounts, this.#memory.take(SIZE.meters));
  }

  saveSeat(seat) {
    const saved = this.#begin(ROOM.savedSeat);
    this.#call("dh_save_seat", this.#putSeat(seat), saved);
    return this.#memory.bytes.slice(saved, saved + ROOM.savedSeat);
  }

  restoreSeat(saved) {
    const seat = this.#begin(SIZE.seat);
    this.#call("dh_restore_seat", ...this.#memory.putSaved(saved), seat);
    return this.#seat(seat);
  }

  saveMeters(meters) {
    const saved = this.#begin(ROOM.savedMeters);
    this.#call("dh_save_meters", ...this.#putMeters(meters), saved);
    return this.#memory.bytes.slice(saved, saved + ROOM.savedMeters);
  }

  restoreMeters(saved) {
    const meters = [this.#begin(SIZE.meters), this.#memory.take(SIZE.meters)];
    this.#call("dh_restore_meters", ...this.#memory.putSaved(saved), ...meters);
    return this.#meters(...meters);
  }

  // Starts a call, and gives the place of its answer.
  #begin(size) {
    this.#memory.reset();
    return this.#memory.take(size);
  }

  #call(name, ...rest) {
    this.#memory.check(this.#memory.dh[name](this.#at, ...rest));
  }

  // From a count, which a pointer follows.
  #items(count, size, read) {
    const first = this.#memory.int(count + 4);
    return times(this.#memory.int(count), (place) => read(first + place * size));
  }

  #sideBet(at) {
    const memory = this.#memory;
    const stake = memory.amount(at + 8);
    const meters = this.#items(at + 116, 40, (meter) => memory.textAt(meter));
    const lines = this.#items(at + 36, 40, (line) => {
      const pay = memory.int(this.#at + 112) + 24 * memory.view.getUint16(line + 16, true);
      const [name, meter] = [memory.textAt(pay + 20) ?? "", meters[memory.int(line + 20)]];
      if (meter) return { name, meter, share: memory.amount(line + 24) };
      return { name, net: memory.amount(pay) };
    });
    return { name: memory.textAt(at), stake: stake === "0" ? null : stake, meters, lines };
  }

  #putSeat({ ante, sideBets = [], hole, choices = [] }, at = this.#memory.take(SIZE.seat)) {
    const memory = this.#memory;
    if (sideBets.length > this.sideBets.length)
      throw problem("BAD_AMOUNT", `the game has ${this.sideBets.length} side bets`);
    if (choices.length > NO_STREET) memory.fail("ILLEGAL_CHOICE");
    [ante, ...sideBets].forEach((stake, place) => memory.putAmount(stake, at + SIZE.amount * place));
    memory.putBytes(memory.cards(hole, this.holeCards, "a seat"), at + 144);
    memory.view.setInt32(at + 152, choices.length, true);
    choices.forEach((choice, place) => memory.putChoice(choice, at + 160 + SIZE.choice * place));
    return at;
  }

  #seat(at) {
    const memory = this.#memory;
    return {
      ante: memory.amount(at),
      sideBets: this.sideBets.map((_, bet) => memory.amount(at + 16 + SIZE.amount * bet)),
      hole: times(this.holeCards, (place) => memory.bytes[at + 144 + place]),
      choices: times(memory.int(at + 152), (place) => memory.choice(at + 160 + SIZE.choice * place)),
    };
  }

  // Calls visit(side bet, meter, its place in a dh_meters), and gives the answers in that shape.
  #eachMeter(visit) {
    return this.sideBets.map(({ meters }, bet) =>
      meters.map((_, meter) => visit(bet, meter, (bet * MAX_METERS + meter) * SIZE.amount)),
    );
  }

  // As [the amounts, the remainders].
  #putMeters(meters) {
    const memory = this.#memory;
    const [amounts, remainders] = [memory.take(SIZE.meters), memory.take(SIZE.meters)];
    this.#eachMeter((bet, meter, place) => {
      const given = meters?.[bet]?.[meter];
      if (!given) throw problem("BAD_AMOUNT", "a meter is missing; start from seedMeters()");
      memory.putAmount(given.amount, amounts + place);
      memory.putAmount(given.remainder ?? 0, remainders + place);
    });
    return [amounts, remainders];
  }

  #meters(amounts, remainders) {
    return this.#eachMeter((bet, meter, place) => ({
      amount: this.#memory.amount(amounts + place),
      remainder: this.#memory.amount(remainders + place),
    }));
  }

  #wager(place) {
    const memory = this.#memory;
    return {
      kind: KINDS[memory.int(place)],
      which: memory.int(place + 4),
      stake: memory.amount(place + 8),
      net: memory.amount(place + 24),
      name: memory.textAt(place + 40),
      reason: memory.textAt(place + 44),
      reasonCode: memory.dh.dh_reason_code(memory.int(place + 44)),
      line: memory.textAt(place + 48),
    };
  }

  #result(at) {
    const memory = this.#memory;
    return {
      net: memory.amount(at),
      outcome: OUTCOMES[memory.int(at + 16)],
      qualified: memory.int(at + 20) !== 0,
      dealerPoint: orNull(memory.bytes[at + 24]),
      hand: memory.hand(at + 26),
      dealerHand: memory.hand(at + 74),
      wagers: times(memory.int(at + 124), (place) => this.#wager(at + 128 + SIZE.wager * place)),
    };
  }
}
