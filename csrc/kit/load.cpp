// A game from a data file, which holds the fields of house/vendor/description.py in order.
//
// The other calls trust a game, so all that they rely on is checked here: every count, number and
// link, and that the cards make hands. The file is read twice by the same code. The first time
// nothing is stored, so a bad file leaves the caller's memory as it was.
#include <cstddef>
#include <memory>

#include "kit/bytes.hpp"
#include "kit/rules.hpp"

namespace dh::kit {
namespace {

constexpr Form kGameForm{"DHGM", 1};

// With these, no sum of sizes overflows 32 bits.
constexpr std::size_t kLargestFile = 1 << 24;
constexpr int kMostItems = 0xffff, kMostLines = 64;

// Two shares of a meter, or two sizes of bet, can then be compared in 64 bits.
constexpr std::int64_t kLargestPart = (std::int64_t{1} << 31) - 1;

constexpr int kNothing = -1, kMostCards = 7, kMostOptions = 7;
constexpr int kMostStrengthOfFew = 5 << 20;  // asked for a hand that so few cards cannot make
constexpr std::size_t kAlignment = alignof(std::max_align_t);

bool is_less(Amount a, Amount b) { return (a - b).numerator() < 0; }

// Some items in the caller's memory. On the first reading they have no place.
template <class Item>
struct Array {
    Item* first = nullptr;
    int size = 0;

    const Item* at(int place) const { return first && place != kNothing ? first + place : nullptr; }
    void put(int place, const Item& item) {
        if (first) std::construct_at(first + place, item);
    }
};

// One table's row for one line. It is cast to the C array that it holds.
struct PayRow {
    std::uint16_t pays[2][3];
};

class Loader {
  public:
    // `memory` is aligned, or null for the first reading.
    Loader(Reader in, std::byte* memory) : in_(in), memory_(memory) {}

    const dh_game* load() {
        Array<dh_game> game = reserve<dh_game>(1);
        Array<dh_game_terms> terms = reserve<dh_game_terms>(1);
        game_.format = DH_GAME_FORMAT;
        game_.name = name();
        game_.rules_hash = keep(hash());
        read_deal();
        game_.qualifier = static_cast<Value>(in_.number(1, best_value(terms_.deal.ranking)));
        game_.scale = in_.wide_number(1, kLargestPart);
        read_lines();
        read_needs();
        pays_ = list(1, kMostItems, [&](int place) { return pay(place); });
        ranges_ = list(0, kMostItems, [&](int) { return range(); });
        tables_ = list(1, kMostItems, [&](int) { return table(); });
        endings_ = list(1, kMostItems, [&](int) { return ending(); });
        nodes_ = reserve<dh_node>(0);
        read_node(DH_PREFLOP);
        read_side_bets();
        in_.require(in_.rest().empty());

        terms_.endings = endings_.first;
        terms.put(0, terms_);
        game_.pays = pays_.first;
        game_.nodes = nodes_.first;
        game_.endings = terms.first ? &terms.first->link : nullptr;
        game.put(0, game_);
        return game.first;
    }

    bool is_sound() const { return in_.is_sound(); }
    std::size_t used() const { return used_; }

  private:
    template <class Item>
    Array<Item> reserve(int count) {
        const std::size_t start = (used_ + alignof(Item) - 1) / alignof(Item) * alignof(Item);
        used_ = start + count * sizeof(Item);
        return {memory_ ? reinterpret_cast<Item*>(memory_ + start) : nullptr, count};
    }

    template <class Read>
    Array<std::invoke_result_t<Read, int>> items(int count, Read read) {
        auto array = reserve<std::invoke_result_t<Read, int>>(count);
        for (int place = 0; place < count && in_.is_sound(); ++place) array.put(place, read(place));
        return array;
    }

    template <class Read>
    Array<std::invoke_result_t<Read, int>> list(int least, int most, Read read) {
        return items(in_.number(least, most), read);
    }

    // Null for no text.
    const char* keep(std::string_view text) {
        if (text.empty()) return nullptr;
        const int size = static_cast<int>(text.size());
        return items(size + 1, [&](int place) { return place < size ? text[place] : '\0'; }).first;
    }

    const char* name() {
        const std::string_view text = in_.text();
        in_.require(!text.empty());
        return keep(text);
    }

    std::string_view hash() {
        const std::string_view text = in_.text();
        in_.require(text.size() == kHashSize &&
                    text.find_first_not_of("0123456789abcdef") == text.npos);
        return text;
    }

    // Pay 0 is the only one with no reason. It stands for a wager that has no result.
    std::uint16_t pay_number(bool needs_result) {
        return static_cast<std::uint16_t>(in_.number(needs_result, pays_.size - 1));
    }

    template <class Item>
    const Item* link_to(const Array<Item>& array) {
        return array.at(in_.number(kNothing, array.size - 1));
    }

    // From 0 to 1.
    Amount share() {
        const Amount share = in_.amount(0, kLargestPart);
        in_.require(!is_less(1, share));
        return share;
    }

    int board_cards(int street = DH_RIVER) const { return terms_.deal.board_cards[street]; }
    bool is_dealt(int street) const {
        return street == DH_PREFLOP || board_cards(street) > board_cards(street - 1);
    }
    bool makes_a_hand(int held) const {
        return held + board_cards() >= terms_.deal.ranking && held + board_cards() <= kMostCards;
    }
    int playing_cards() const { return game_.point_street == DH_NO_STREET ? game_.hole_cards : 2; }

    void read_deal() {
        terms_.deal.ranking = in_.number(DH_THREE_CARD, DH_FIVE_CARD);
        terms_.deal.board_cards[DH_PREFLOP] = in_.number(0, 0);
        for (int street = DH_FLOP; street <= DH_RIVER; ++street)
            terms_.deal.board_cards[street] =
                in_.number(board_cards(street - 1), DH_MAX_BOARD_CARDS);
        game_.hole_cards = in_.number(2, DH_MAX_HOLE_CARDS);
        const int dealer = game_.dealer_cards = in_.number(0, DH_MAX_DEALER_CARDS);
        game_.dealer_shows = in_.number(0, dealer > 0);
        const int point = game_.point_street = in_.number(DH_PREFLOP, DH_NO_STREET);
        in_.require(point == DH_NO_STREET ||
                    (game_.hole_cards == 3 && point != DH_TURN && is_dealt(point)));
        in_.require(makes_a_hand(playing_cards()));

        game_.dealer_hand = in_.number(DH_DEALER_BEST_TWO, DH_DEALER_ANY);
        if (game_.dealer_hand == DH_DEALER_ANY) {
            in_.require(!dealer || (dealer > 2 && makes_a_hand(dealer)));
        } else {
            const int held = game_.dealer_hand == DH_DEALER_TWO_CARDS ? 2 : 3;
            in_.require(dealer == held && makes_a_hand(2));
        }
    }

    // The first is 1, so every hand has a line.
    void read_lines() {
        int last = 1;
        const auto lines = list(1, kMostLines, [&](int place) {
            last = in_.number(last, place ? best_value(terms_.deal.ranking) : 1);
            return static_cast<Value>(last);
        });
        terms_.line_count = lines.size;
        terms_.lowest_values = lines.first;
    }

    void read_needs() {
        for (int street = DH_PREFLOP; street <= DH_RIVER; ++street) {
            const bool few = playing_cards() + board_cards(street) < terms_.deal.ranking;
            const int most = few ? kMostStrengthOfFew : best_value(terms_.deal.ranking);
            const int count = option_counts_[street] = in_.number(0, kMostOptions);
            for (int option = 0; option < count; ++option)
                terms_.needs[street][option] = in_.number(0, most);
        }
    }

    dh_pay pay(int place) {
        const Amount net = in_.amount();
        const std::string_view reason = in_.text();
        int code = DH_REASON_ENVY;
        while (code != DH_NO_REASON && reason != dh_reason_text(code)) --code;
        in_.require(place ? code != DH_NO_REASON : reason.empty() && net.is_zero());
        return {net, place ? dh_reason_text(code) : nullptr, keep(in_.text())};
    }

    dh_range range() {
        dh_range range;
        for (std::uint64_t& partners : range.partners)
            partners = in_.wide_number(0, (std::int64_t{1} << kCards) - 1);
        return range;
    }

    dh_any_payoffs table() {
        const Amount stake = in_.money();
        const auto rows = items(static_cast<int>(terms_.line_count), [&](int) {
            PayRow row;
            for (auto& by_outcome : row.pays)
                for (std::uint16_t& pay : by_outcome) pay = pay_number(false);
            return row;
        });
        return {stake, reinterpret_cast<const std::uint16_t (*)[2][3]>(rows.first)};
    }

    dh_any_ending ending() {
        dh_any_ending ending{link_to(ranges_), {}};
        for (const dh_any_payoffs*& wager : ending.wagers) wager = link_to(tables_);
        return ending;
    }

    // A street has no decision, or it has bets from the largest and then one way not to bet, which
    // needs no hand. So a seat always has a choice. Nothing else is stored between two nodes.
    int read_node(int street) {
        const int place = nodes_.size++;
        reserve<dh_node>(1);
        dh_node node{in_.number(1, kMostOptions), {}};
        const int bets = node.option_count - 1;
        in_.require(!bets || (is_dealt(street) && node.option_count == option_counts_[street]));
        for (int number = 0; number <= bets && in_.is_sound(); ++number) {
            dh_option& option = node.options[number];
            if (number < bets) {
                option = {in_.number(DH_BET, DH_BET), in_.amount(1, kLargestPart), 0};
                in_.require(!number || is_less(option.size, node.options[number - 1].size));
            } else {
                const int move =
                    bets ? in_.number(DH_CHECK, DH_TAKE_BACK) : in_.number(DH_NO_MOVE, DH_NO_MOVE);
                option = {move, in_.money(), 0};
                in_.require(!option.size.numerator && !(bets && terms_.needs[street][number]));
            }
            const bool ends = street == DH_RIVER || option.move == DH_FOLD;
            option.next = ends ? in_.number(0, endings_.size - 1) : read_node(street + 1);
        }
        nodes_.put(place, node);
        return place;
    }

    void read_side_bets() {
        const int count = in_.number(0, DH_MAX_SIDE_BETS);
        Array<dh_side_terms> all_terms = reserve<dh_side_terms>(count);
        const auto bets = items(count, [&](int place) {
            dh_side_bet bet{};
            dh_side_terms terms{};
            read_side_bet(bet, terms);
            all_terms.put(place, terms);
            return bet;
        });
        game_.side_bet_count = count;
        game_.side_bets = bets.first;
        terms_.side_bets = all_terms.first;
    }

    void read_side_bet(dh_side_bet& bet, dh_side_terms& terms) {
        bet.name = name();
        bet.stake = in_.money();
        read_side_cards(bet, terms);
        const auto meters =
            list(0, DH_MAX_METERS, [&](int) { return dh_meter{name(), in_.money(), share()}; });
        bet.meter_count = meters.size;
        bet.meters = meters.first;
        read_side_lines(bet, terms);
        bet.miss = pay_number(true);
        bet.no_hand = pay_number(true);
        terms.folded = pay_number(false);
        const auto envy =
            list(0, kMostLines, [&](int) { return dh_envy{strength(), pay_number(false)}; });
        terms.envy_count = envy.size;
        terms.envy = envy.first;
    }

    // One side's cards always fit with the board, as they make the main game's hand.
    void read_side_cards(dh_side_bet& bet, dh_side_terms& terms) {
        terms.ranking = in_.number(DH_THREE_CARD, DH_FIVE_CARD);
        terms.holds = in_.number(DH_ONE_SIDE, game_.dealer_cards ? DH_BOTH_SIDES : DH_NO_SIDE);
        const bool both = terms.holds == DH_BOTH_SIDES;
        in_.require(!both || game_.hole_cards + game_.dealer_cards <= kMostCards);
        bet.board_cards = in_.number(terms.holds == DH_NO_SIDE, both ? 0 : board_cards());
        bet.uses = in_.number(DH_USES_BEST_TWO, DH_USES_ALL_CARDS);
        const bool has_sides = game_.dealer_cards && terms.holds == DH_ONE_SIDE;
        bet.paid_on = in_.number(DH_ON_PLAYER, has_sides ? DH_ON_EITHER_BEATEN : DH_ON_PLAYER);
        terms.pushes = in_.number(0, bet.paid_on == DH_ON_PLAYER_WINNING);
    }

    Strength strength() { return in_.number(0, kMostStrengthOfFew); }

    void read_side_lines(dh_side_bet& bet, dh_side_terms& terms) {
        const int count = in_.number(1, kMostLines);
        Array<dh_line_terms> all_terms = reserve<dh_line_terms>(count);
        const auto lines = items(count, [&](int place) {
            dh_line_terms asked{strength(), in_.number(1, DH_ALL_RED | DH_ALL_BLACK | DH_MIXED),
                                in_.number(0, kMostCards + 1), 0, 0};
            dh_side_line line{0, link_to(ranges_), link_to(ranges_), 0, 0, {}};
            asked.hits = in_.number(0, 1);
            line.pay = pay_number(true);
            asked.pushed = pay_number(terms.pushes);
            line.meter = in_.number(kNothing, static_cast<int>(bet.meter_count) - 1);
            line.share = share();
            all_terms.put(place, asked);
            return line;
        });
        bet.line_count = count;
        bet.lines = lines.first;
        terms.lines = all_terms.first;
    }

    Reader in_;
    std::byte* memory_;
    std::size_t used_ = 0;

    dh_game game_{};
    dh_game_terms terms_{};
    int option_counts_[DH_NO_STREET]{};  // of each street's decision
    Array<dh_pay> pays_;
    Array<dh_range> ranges_;
    Array<dh_any_payoffs> tables_;
    Array<dh_any_ending> endings_;
    Array<dh_node> nodes_;
};

dh_status check(const void* data, std::size_t size, Reader& in, std::size_t& room) {
    DH_TRY(in.open(kGameForm, data, size));
    if (size > kLargestFile) return DH_ERROR_BAD_DATA;
    Loader loader(in, nullptr);
    loader.load();
    if (!loader.is_sound()) return DH_ERROR_BAD_DATA;
    room = loader.used() + kAlignment - 1;
    return DH_OK;
}

}  // namespace
}  // namespace dh::kit

using namespace dh::kit;

dh_status dh_game_room(const void* data, size_t size, size_t* room) {
    Reader in;
    return room ? check(data, size, in, *room) : DH_ERROR_NULL_POINTER;
}

dh_status dh_load_game(const void* data, size_t size, void* memory, size_t room,
                       const dh_game** game) {
    if (!memory || !game) return DH_ERROR_NULL_POINTER;
    Reader in;
    size_t needed;
    DH_TRY(check(data, size, in, needed));
    if (room < needed) return DH_ERROR_NO_ROOM;
    const size_t padding = (0 - reinterpret_cast<uintptr_t>(memory)) % kAlignment;
    *game = Loader(in, static_cast<std::byte*>(memory) + padding).load();
    return DH_OK;
}
