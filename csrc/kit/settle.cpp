// dh_settle. Every pay is looked up in the game's data; only the meters are worked out here.
#include <algorithm>
#include <array>
#include <span>

#include "kit/betting.hpp"
#include "kit/deal.hpp"

namespace dh::kit {
namespace {

using Seats = std::span<const dh_seat>;

struct MainWager {
    int kind, which;
    const char* name;
};

constexpr MainWager kMainWagers[DH_MAIN_WAGERS]{{DH_ANTE, 0, "ante"},
                                                {DH_BLIND, 0, "blind"},
                                                {DH_RAISE, DH_PREFLOP, "raise"},
                                                {DH_RAISE, DH_FLOP, "raise"},
                                                {DH_RAISE, DH_TURN, "raise"},
                                                {DH_RAISE, DH_RIVER, "raise"},
                                                {DH_CAP, 0, "cap"}};

bool is_money(Amount amount) { return amount.is_sound() && amount.numerator() >= 0; }

dh_status check_stakes(const dh_game& game, const dh_seat& seat) {
    if (!is_money(seat.ante) || !seat.ante.numerator) return DH_ERROR_BAD_AMOUNT;
    for (std::size_t place = 0; place < DH_MAX_SIDE_BETS; ++place) {
        const Amount stake = seat.side_bets[place];
        if (stake.is_zero()) continue;
        if (!is_money(stake) || place >= game.side_bet_count) return DH_ERROR_BAD_AMOUNT;
        const Amount fixed = game.side_bets[place].stake;
        if (!fixed.is_zero() && stake != fixed) return DH_ERROR_BAD_AMOUNT;
    }
    return DH_OK;
}

dh_status check_deal(const dh_game* game, const Card* dealer, const Card* board, CardCheck& cards) {
    DH_TRY(check_game(game));
    if (!dealer || !board) return DH_ERROR_NULL_POINTER;
    DH_TRY(cards.add({dealer, static_cast<std::size_t>(game->dealer_cards)}));
    return cards.add({board, kBoardCards});
}

void add(dh_result& result, const dh_wager& wager) {
    result.wagers[result.wager_count++] = wager;
    result.net = Amount(result.net) + wager.net;
}

dh_result settle_main_game(const dh_game& game, const Deal& deal, const dh_seat& seat,
                           const Position& position) {
    dh_result result{};
    result.outcome = DH_FOLDED;
    result.dealer_point = deal.dealer_point;
    result.dealer_hand = deal.dealer_hand();
    if (!position.folded) {
        result.hand = deal.show(hole_of(game, seat), position.point);
        const Value own = result.hand.value, dealers = result.dealer_hand.value;
        const dh_range* const calls = position.ending->calls;
        result.outcome = own > dealers ? DH_WIN : own < dealers ? DH_LOSS : DH_TIE;
        result.qualified = calls ? holds(*calls, deal.dealer) : dealers >= game.qualifier;
    }
    for (int place = 0; place < DH_MAIN_WAGERS; ++place) {
        const dh_payoffs* const payoffs = position.ending->wagers[place];
        if (!payoffs) continue;
        const dh_pay& pay =
            game.pays[position.folded ? payoffs->pays[0][0][0]
                                      : payoffs->pays[deal.line_of(result.hand.value)]
                                                     [result.qualified][result.outcome]];
        const auto [kind, which, name] = kMainWagers[place];
        if (pay.reason)
            add(result, {kind, which, Amount(seat.ante) * payoffs->stake,
                         Amount(seat.ante) * pay.net, name, pay.reason, pay.line});
    }
    return result;
}

// One side bet, for the whole table.
class SideBet {
  public:
    SideBet(const dh_game& game, int place, const Deal& deal, Seats seats)
        : game_(game), bet_(game.side_bets[place]), place_(place), seats_(seats.size()) {
        for (std::size_t seat = 0; seat < seats_; ++seat) {
            Entry& entry = entries_[seat];
            entry.stake = seats[seat].side_bets[place];
            if (entry.stake.is_zero()) continue;
            const Cards hole = hole_of(game, seats[seat]);
            entry.hand = deal.line_for(bet_, hole);
            if (entry.hand != kNoLine) entry.line = first_line(entry.hand, hole, deal.dealer);
        }
    }

    // Smaller shares are paid first, each from what is left, and every hit of 100% brings a new
    // seed. Winners of the same share divide their total equally.
    dh_status run_meter(int number, dh_amount& given) {
        if (!is_money(given)) return DH_ERROR_BAD_AMOUNT;
        const dh_meter& meter = bet_.meters[number];
        Amount amount = given;
        for (const Entry& entry : entries_) amount = amount + entry.stake * meter.contribution;
        for (Amount share = 0; !(share = next_share(number, share)).is_zero();) {
            Amount total;
            int winners = 0;
            for (const Entry& entry : entries_) {
                if (share_of(entry, number) != share) continue;
                ++winners;
                total = total + share * amount;
                amount = share == 1 ? Amount(meter.seed) : amount - share * amount;
            }
            for (Entry& entry : entries_)
                if (share_of(entry, number) == share) entry.won = total * Amount(1, winners);
        }
        given = amount;
        return amount.is_sound() ? DH_OK : DH_ERROR_OVERFLOW;
    }

    void pay(std::size_t seat, dh_result& result) const {
        const Entry& own = entries_[seat];
        if (own.stake.is_zero()) return;
        const auto lost = own.hand == kNoLine ? bet_.no_hand : bet_.miss;
        const dh_pay& pay = game_.pays[own.line ? own.line->pay : lost];
        const bool from_meter = own.line && own.line->meter >= 0;
        const Amount net = from_meter ? own.won - own.stake : own.stake * pay.net;
        add(result, {DH_SIDE_BET, place_, own.stake, net, bet_.name, pay.reason, pay.line});

        dh_wager envy{DH_ENVY, place_, Amount(), Amount(), bet_.name, nullptr, nullptr};
        for (const Entry& other : entries_) {
            if (&other == &own || !other.line) continue;
            const dh_pay& sum = game_.pays[bet_.envy[other.hand]];
            if (!sum.reason) continue;
            envy.net = Amount(envy.net) + sum.net;
            if (envy.reason) continue;
            envy.reason = sum.reason;
            envy.line = sum.line;
        }
        if (envy.reason) add(result, envy);
    }

  private:
    struct Entry {
        Amount stake, won;
        int hand = kNoLine;
        const dh_side_line* line = nullptr;
    };

    const dh_side_line* first_line(int hand, Cards hole, Cards dealer) const {
        for (const dh_side_line& line : std::span(bet_.lines, bet_.line_count))
            if (line.hands >> hand & 1 && (!line.hole || holds(*line.hole, hole)) &&
                (!line.dealer || holds(*line.dealer, dealer)))
                return &line;
        return nullptr;
    }

    static Amount share_of(const Entry& entry, int meter) {
        return entry.line && entry.line->meter == meter ? Amount(entry.line->share) : 0;
    }

    // The smallest share of the meter, above `last`, that any seat wins; or 0.
    Amount next_share(int meter, Amount last) const {
        Amount least;
        for (const Entry& entry : entries_) {
            const Amount share = share_of(entry, meter);
            if ((share - last).numerator() > 0 &&
                (least.is_zero() || (least - share).numerator() > 0))
                least = share;
        }
        return least;
    }

    const dh_game& game_;
    const dh_side_bet& bet_;
    int place_;
    std::size_t seats_;
    std::array<Entry, DH_MAX_SEATS> entries_;
};

bool is_sound(const dh_result& result) {
    return Amount(result.net).is_sound() &&
           std::all_of(result.wagers, result.wagers + result.wager_count,
                       [](const dh_wager& wager) { return Amount(wager.stake).is_sound(); });
}

}  // namespace
}  // namespace dh::kit

using namespace dh::kit;

dh_status dh_dealer_point(const dh_game* game, const uint8_t* dealer, const uint8_t* board,
                          uint8_t* point) {
    if (!point) return DH_ERROR_NULL_POINTER;
    CardCheck cards;
    DH_TRY(check_deal(game, dealer, board, cards));
    *point = Deal(*game, dealer, board).dealer_point;
    return DH_OK;
}

dh_status dh_seed_meters(const dh_game* game, dh_meters* meters) {
    DH_TRY(check_game(game));
    if (!meters) return DH_ERROR_NULL_POINTER;
    *meters = {};
    for (std::size_t bet = 0; bet < game->side_bet_count; ++bet)
        for (std::size_t meter = 0; meter < game->side_bets[bet].meter_count; ++meter)
            meters->amounts[bet][meter] = game->side_bets[bet].meters[meter].seed;
    return DH_OK;
}

dh_status dh_settle(const dh_game* game, const dh_seat* seats, size_t seat_count,
                    const uint8_t* dealer, const uint8_t* board, dh_meters* meters,
                    dh_result* results) {
    CardCheck cards;
    DH_TRY(check_deal(game, dealer, board, cards));
    if (!seats || !results) return DH_ERROR_NULL_POINTER;
    if (seat_count < 1 || seat_count > DH_MAX_SEATS) return DH_ERROR_SEAT_COUNT;

    const Deal deal(*game, dealer, board);
    std::array<dh_result, DH_MAX_SEATS> settled;
    for (std::size_t seat = 0; seat < seat_count; ++seat) {
        Position position;
        DH_TRY(cards.add(hole_of(*game, seats[seat])));
        DH_TRY(check_stakes(*game, seats[seat]));
        DH_TRY(position.find(game, &seats[seat]));
        if (!position.ending) return DH_ERROR_CHOICE_MISSING;
        settled[seat] = settle_main_game(*game, deal, seats[seat], position);
    }
    dh_meters after = meters ? *meters : dh_meters{};
    for (int place = 0; place < static_cast<int>(game->side_bet_count); ++place) {
        SideBet bet(*game, place, deal, {seats, seat_count});
        for (int meter = 0; meter < static_cast<int>(game->side_bets[place].meter_count); ++meter)
            DH_TRY(meters ? bet.run_meter(meter, after.amounts[place][meter])
                          : DH_ERROR_NULL_POINTER);
        for (std::size_t seat = 0; seat < seat_count; ++seat) bet.pay(seat, settled[seat]);
    }
    if (!std::all_of(settled.begin(), settled.begin() + seat_count, is_sound))
        return DH_ERROR_OVERFLOW;
    std::copy_n(settled.begin(), seat_count, results);
    if (meters) *meters = after;
    return DH_OK;
}
