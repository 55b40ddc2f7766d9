// Settling a round. Every pay is looked up in the game's data; only the meters are worked out here.
#include <algorithm>
#include <array>
#include <span>

#include "kit/betting.hpp"
#include "kit/deal.hpp"

namespace dh::kit {
namespace {

void add(dh_any_result& result, const dh_wager& wager) {
    result.wagers[result.wager_count++] = wager;
    result.net = Amount(result.net) + wager.net;
}

dh_any_result settle_main_game(const Rules& rules, const Deal& deal, Amount ante,
                               const Position& position) {
    const Ending ending = rules.ending(position.ending);
    dh_any_result result{};
    result.outcome = DH_FOLDED;
    result.dealer_point = deal.dealer_point;
    result.dealer_hand = deal.dealer_hand;
    if (!position.folded) {
        result.hand = deal.show(rules.playing(position.hole, position.point, deal.board));
        const Value own = result.hand.value, dealers = result.dealer_hand.value;
        result.outcome = own > dealers ? DH_WIN : own < dealers ? DH_LOSS : DH_TIE;
        result.qualified = ending.calls ? holds(*ending.calls, deal.dealer)
                                        : deal.dealer.empty() || dealers >= rules.game.qualifier;
    }
    for (int place = 0; place < DH_ANY_MAIN_WAGERS; ++place) {
        const auto [stake, pays] = ending.wagers[place];
        if (!pays) continue;
        const dh_pay& pay =
            rules.game.pays[position.folded ? pays[0][0][0]
                                            : pays[rules.line_of(result.hand.value)]
                                                  [result.qualified][result.outcome]];
        const auto [kind, which, name] = kMainWagers[place];
        if (pay.reason)
            add(result, {kind, which, ante * stake, ante * pay.net, name, pay.reason, pay.line});
    }
    return result;
}

// One side bet, for the whole table.
class SideBet {
  public:
    SideBet(const Rules& rules, int place, const Deal& deal)
        : rules_(rules),
          deal_(deal),
          bet_(rules.game.side_bets[place]),
          terms_(rules.side_terms(place)),
          place_(place) {}

    void enter(std::size_t number, const dh_any_seat& seat, bool folded) {
        Entry& entry = entries_[number];
        entry.stake = seat.side_bets[place_];
        if (entry.stake.is_zero()) return;
        if (folded && terms_.folded) {
            entry.pay = terms_.folded;
            return;
        }
        const Cards hole = rules_.hole_of(seat);
        const std::optional<Sighting> hand = deal_.sight(bet_, terms_, hole);
        entry.pay = hand ? bet_.miss : bet_.no_hand;
        for (std::size_t place = 0; hand && place < bet_.line_count; ++place) {
            const dh_side_line& line = bet_.lines[place];
            if (!reaches(*hand, place) || (line.hole && !holds(*line.hole, hole)) ||
                (line.dealer && !holds(*line.dealer, deal_.dealer)))
                continue;
            entry.pay = hand->pushed ? terms_.lines[place].pushed : line.pay;
            if (hand->pushed || (terms_.lines && !terms_.lines[place].hits)) return;
            entry.line = &line;
            entry.envy = envy_for(*hand);
            return;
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

    void pay(std::size_t seat, dh_any_result& result) const {
        const Entry& own = entries_[seat];
        if (own.stake.is_zero()) return;
        const dh_pay& pay = rules_.game.pays[own.pay];
        const bool from_meter = own.line && own.line->meter >= 0;
        const Amount net = from_meter ? own.won - own.stake : own.stake * pay.net;
        add(result, {DH_SIDE_BET, place_, own.stake, net, bet_.name, pay.reason, pay.line});

        dh_wager envy{DH_ENVY, place_, Amount(), Amount(), bet_.name, nullptr, nullptr};
        for (const Entry& other : entries_) {
            if (&other == &own || !other.line) continue;
            const dh_pay& sum = rules_.game.pays[other.envy];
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
        int pay = 0, envy = 0;               // its own, and what it brings each other seat
        const dh_side_line* line = nullptr;  // if it is a hit
    };

    bool reaches(const Sighting& hand, std::size_t place) const {
        if (!terms_.lines) return bet_.lines[place].hands >> usual_line(hand) & 1;
        const dh_line_terms& line = terms_.lines[place];
        return hand.strength >= line.strength && hand.colour() & line.colours &&
               hand.suited() >= line.suited;
    }

    int envy_for(const Sighting& hand) const {
        if (!terms_.lines) return bet_.envy[usual_line(hand)];
        for (const dh_envy& envy : std::span(terms_.envy, terms_.envy_count))
            if (hand.strength >= envy.strength) return envy.pay;
        return 0;
    }

    // In format 1: one of 13 high cards, 13 pairs and each other category, even for hole cards.
    int usual_line(const Sighting& hand) const {
        if (bet_.board_cards) return rules_.line_of(hand.strength);
        const Cards hole = hand.seen.cards();
        const auto [low, high] = std::ranges::minmax(hole, {}, rank_of);
        const bool low_pair = std::ranges::count(hole, rank_of(low), rank_of) > 1;
        int category = low_pair ? DH_PAIR : DH_HIGH_CARD;
        if (hole.size() == 3)
            category = dh_category_in(DH_THREE_CARD, static_cast<Value>(hand.strength));
        if (category > DH_PAIR) return 2 * kRanks + category - DH_TWO_PAIR;
        return category * kRanks + rank_of(low_pair ? low : high);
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

    const Rules& rules_;
    const Deal& deal_;
    const dh_side_bet& bet_;
    const dh_side_terms terms_;
    int place_;
    std::array<Entry, DH_MAX_SEATS> entries_;
};

bool is_sound(const dh_any_result& result) {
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
    DH_TRY(check_game(game));
    const Rules rules(*game);
    CardCheck cards;
    DH_TRY(check_deal(rules, dealer, board, cards));
    *point = Deal(rules, dealer, board).dealer_point;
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

dh_status dh_any_settle(const dh_game* game, const dh_any_seat* seats, size_t seat_count,
                        const uint8_t* dealer, const uint8_t* board, dh_meters* meters,
                        dh_any_result* results) {
    DH_TRY(check_game(game));
    const Rules rules(*game);
    CardCheck cards;
    DH_TRY(check_deal(rules, dealer, board, cards));
    if (!seats || !results) return DH_ERROR_NULL_POINTER;
    if (seat_count < 1 || seat_count > DH_MAX_SEATS) return DH_ERROR_SEAT_COUNT;

    const Deal deal(rules, dealer, board);
    std::array<dh_any_result, DH_MAX_SEATS> settled;
    for (std::size_t seat = 0; seat < seat_count; ++seat) {
        Position position(rules, seats[seat]);
        DH_TRY(cards.add(position.hole));
        DH_TRY(check_stakes(*game, seats[seat]));
        DH_TRY(position.find(board, deal.board.size()));
        if (position.node) return DH_ERROR_CHOICE_MISSING;
        settled[seat] = settle_main_game(rules, deal, seats[seat].ante, position);
    }
    dh_meters after = meters ? *meters : dh_meters{};
    for (int place = 0; place < static_cast<int>(game->side_bet_count); ++place) {
        SideBet bet(rules, place, deal);
        for (std::size_t seat = 0; seat < seat_count; ++seat)
            bet.enter(seat, seats[seat], settled[seat].outcome == DH_FOLDED);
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

dh_status dh_settle(const dh_game* game, const dh_seat* seats, size_t seat_count,
                    const uint8_t* dealer, const uint8_t* board, dh_meters* meters,
                    dh_result* results) {
    DH_TRY(check_game(game, 1));
    std::array<dh_any_seat, DH_MAX_SEATS> wide{};
    std::array<dh_any_result, DH_MAX_SEATS> settled;
    if (seats && seat_count <= DH_MAX_SEATS)
        std::transform(seats, seats + seat_count, wide.begin(), widened);
    DH_TRY(dh_any_settle(game, seats ? wide.data() : nullptr, seat_count, dealer, board, meters,
                         results ? settled.data() : nullptr));
    for (const dh_any_result& one : std::span(settled).first(seat_count)) {
        *results = {one.net,  one.outcome,     one.qualified,   one.dealer_point,
                    one.hand, one.dealer_hand, one.wager_count, {}};
        std::copy_n(one.wagers, one.wager_count, results->wagers);
        ++results;
    }
    return DH_OK;
}
