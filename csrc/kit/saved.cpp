// What a terminal keeps: its seats, and its meters in whole coins.
#include <array>

#include "kit/betting.hpp"
#include "kit/bytes.hpp"

namespace dh::kit {
namespace {

constexpr Form kSeatForm{"DHST", 1}, kMetersForm{"DHMT", 1};

// At their longest. A count, a card and a name's checksum take one, two and five bytes.
constexpr std::size_t kLongestAmount = 2 * kLongestNumber;
static_assert(kHead + 2 + kHashSize + (1 + DH_MAX_SIDE_BETS) * kLongestAmount + DH_MAX_HOLE_CARDS +
                  1 + 4 * (2 + kLongestAmount + 2) + kWord <=
              DH_SAVED_SEAT);
static_assert(kHead + 1 + DH_MAX_SIDE_BETS * DH_MAX_METERS * (5 + 2 * kLongestAmount) + kWord <=
              DH_SAVED_METERS);

dh_status check_seat(const dh_game& game, const dh_any_seat& seat) {
    DH_TRY(check_stakes(game, seat));
    const Rules rules(game);
    return Position(rules, seat).find_street();
}

// The rest of a form is filled with zeros.
bool is_whole(const Reader& in) {
    return in.is_sound() && std::ranges::count(in.rest(), 0) == std::ssize(in.rest());
}

std::uint32_t add_to_checksum(std::uint32_t checksum, const void* data, std::size_t size) {
    std::uint32_t bits = ~checksum;
    for (const std::uint8_t byte : std::span(static_cast<const std::uint8_t*>(data), size)) {
        bits ^= byte;
        for (int bit = 0; bit < 8; ++bit) bits = bits >> 1 ^ (bits & 1 ? 0xedb88320 : 0);
    }
    return ~bits;
}

// Where one of a game's meters is in a dh_meters, and what it is saved under.
struct Slot {
    std::size_t bet, meter;
    std::uint32_t key;  // the checksum of its side bet's name, a zero, and its own name

    dh_amount& in(dh_meters& meters) const { return meters.amounts[bet][meter]; }
    Amount of(const dh_meters* meters) const {
        return meters ? Amount(meters->amounts[bet][meter]) : 0;
    }
};

class Slots {
  public:
    explicit Slots(const dh_game& game) {
        for (std::size_t place = 0; place < game.side_bet_count; ++place) {
            const dh_side_bet& bet = game.side_bets[place];
            const std::uint32_t start = dh_checksum(bet.name, std::strlen(bet.name) + 1);
            for (std::size_t meter = 0; meter < bet.meter_count; ++meter) {
                const char* const name = bet.meters[meter].name;
                slots_[size_++] = {place, meter, add_to_checksum(start, name, std::strlen(name))};
            }
        }
    }

    const Slot* begin() const { return slots_.data(); }
    const Slot* end() const { return begin() + size_; }

    bool hold_money(const dh_meters* meters) const {
        return std::all_of(begin(), end(), [&](Slot slot) { return is_money(slot.of(meters)); });
    }

  private:
    std::array<Slot, DH_MAX_SIDE_BETS * DH_MAX_METERS> slots_;
    std::size_t size_ = 0;
};

// The most whole coins that an amount of money holds.
Amount in_whole_coins(Amount amount, Amount coin) {
    const Amount coins = amount * Amount(coin.denominator(), coin.numerator());
    return coins.is_sound() ? coin * (coins.numerator() / coins.denominator()) : coins;
}

}  // namespace
}  // namespace dh::kit

using namespace dh::kit;

uint32_t dh_checksum(const void* data, size_t size) {
    return data ? add_to_checksum(0, data, size) : 0;
}

dh_status dh_save_seat(const dh_game* game, const dh_any_seat* seat, void* saved) {
    DH_TRY(check_game(game));
    if (!seat || !saved) return DH_ERROR_NULL_POINTER;
    if (std::strlen(game->rules_hash) != kHashSize) return DH_ERROR_NO_GAME;
    DH_TRY(check_seat(*game, *seat));
    Writer out(kSeatForm, saved, DH_SAVED_SEAT);
    out.text(game->rules_hash);
    out.amount(seat->ante);
    for (const dh_amount stake : std::span(seat->side_bets, game->side_bet_count))
        out.amount(stake);
    for (const uint8_t card : Rules(*game).hole_of(*seat)) out.number(card);
    out.number(static_cast<std::int64_t>(seat->choice_count));
    for (const dh_choice& choice : std::span(seat->choices, seat->choice_count)) {
        out.number(choice.street);
        out.number(choice.move);
        out.amount(choice.size);
        out.number(choice.point);
    }
    out.finish();
    return DH_OK;
}

dh_status dh_restore_seat(const dh_game* game, const void* saved, size_t size, dh_any_seat* seat) {
    DH_TRY(check_game(game));
    if (!seat) return DH_ERROR_NULL_POINTER;
    Reader in;
    DH_TRY(in.open(kSeatForm, saved, size));
    if (in.text() != game->rules_hash)
        return in.is_sound() ? DH_ERROR_OTHER_GAME : DH_ERROR_BAD_DATA;
    const auto card = [&] { return static_cast<uint8_t>(in.number(0, DH_NO_CARD)); };
    dh_any_seat read{};
    read.ante = in.money();
    for (dh_amount& stake : std::span(read.side_bets, game->side_bet_count)) stake = in.money();
    for (uint8_t& held : std::span(read.hole, game->hole_cards)) held = card();
    read.choice_count = in.number(0, DH_NO_STREET);
    for (dh_choice& choice : std::span(read.choices, read.choice_count))
        choice = {in.number(DH_PREFLOP, DH_RIVER), in.number(DH_NO_MOVE, DH_TAKE_BACK), in.money(),
                  card()};
    if (!is_whole(in) || check_seat(*game, read) != DH_OK) return DH_ERROR_BAD_DATA;
    *seat = read;
    return DH_OK;
}

dh_status dh_save_meters(const dh_game* game, const dh_meters* meters, const dh_meters* remainders,
                         void* saved) {
    DH_TRY(check_game(game));
    if (!meters || !saved) return DH_ERROR_NULL_POINTER;
    const Slots slots(*game);
    if (!slots.hold_money(meters) || !slots.hold_money(remainders)) return DH_ERROR_BAD_AMOUNT;
    Writer out(kMetersForm, saved, DH_SAVED_METERS);
    out.number(slots.end() - slots.begin());
    for (const Slot& slot : slots) {
        out.number(slot.key);
        out.amount(slot.of(meters));
        out.amount(slot.of(remainders));
    }
    out.finish();
    return DH_OK;
}

dh_status dh_restore_meters(const dh_game* game, const void* saved, size_t size, dh_meters* meters,
                            dh_meters* remainders) {
    dh_meters read, kept{};
    DH_TRY(dh_seed_meters(game, &read));
    if (!meters) return DH_ERROR_NULL_POINTER;
    Reader in;
    DH_TRY(in.open(kMetersForm, saved, size));
    const Slots slots(*game);
    bool restored[DH_MAX_SIDE_BETS][DH_MAX_METERS]{}, all_known = true;
    for (int left = in.number(0, DH_MAX_SIDE_BETS * DH_MAX_METERS); left; --left) {
        const std::int64_t key = in.wide_number(0, UINT32_MAX);
        const Amount amount = in.money(), remainder = in.money();
        const Slot* const slot = std::ranges::find_if(
            slots, [&](Slot one) { return one.key == key && !restored[one.bet][one.meter]; });
        if (slot == slots.end()) {
            all_known = false;
            continue;
        }
        restored[slot->bet][slot->meter] = true;
        slot->in(read) = remainders ? amount : amount + remainder;
        slot->in(kept) = remainder;
    }
    if (!is_whole(in)) return DH_ERROR_BAD_DATA;
    if (!all_known) return DH_ERROR_OTHER_GAME;
    if (!slots.hold_money(&read)) return DH_ERROR_OVERFLOW;
    *meters = read;
    if (remainders) *remainders = kept;
    return DH_OK;
}

dh_status dh_round_meters(const dh_game* game, dh_amount coin, dh_meters* meters,
                          dh_meters* remainders) {
    DH_TRY(check_game(game));
    if (!meters || !remainders) return DH_ERROR_NULL_POINTER;
    const Slots slots(*game);
    if (!is_money(coin) || !coin.numerator || meters == remainders || !slots.hold_money(meters) ||
        !slots.hold_money(remainders))
        return DH_ERROR_BAD_AMOUNT;
    dh_meters rounded = *meters, kept = *remainders;
    for (const Slot& slot : slots) {
        // The small parts are added by themselves, as their long denominator times a large meter
        // might not fit.
        const Amount whole = in_whole_coins(slot.of(meters), coin);
        const Amount parts = slot.of(meters) - whole + slot.of(remainders);
        const Amount carried = in_whole_coins(parts, coin);
        slot.in(rounded) = whole + carried;
        slot.in(kept) = parts - carried;
    }
    if (!slots.hold_money(&rounded) || !slots.hold_money(&kept)) return DH_ERROR_OVERFLOW;
    *meters = rounded;
    *remainders = kept;
    return DH_OK;
}
