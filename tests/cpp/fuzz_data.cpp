// Any bytes, with their size and checksum made right, as a game, a seat and meters. Whatever is
// accepted is then played. libFuzzer calls this, and so does test_terminal.cpp.
#include "fuzz_data.hpp"

#include <set>
#include <span>
#include <vector>

#include "../stored/v3/game.h"
#include "random_round.h"

std::size_t accepted = 0;

namespace {

// A few rounds reach little of a game, and no sanitizer sees a link that strays inside its memory.
// So this follows every link. One that strays finds other bytes, which make no sense.
class Walk {
  public:
    explicit Walk(const dh_game& loaded)
        : game_(loaded), terms_(*reinterpret_cast<const dh_game_terms*>(loaded.endings)) {
        MUST(terms_.lowest_values[0] == 1);
        node(DH_PREFLOP, 0);
        for (std::size_t bet = 0; bet < game_.side_bet_count; ++bet)
            side_bet(game_.side_bets[bet], terms_.side_bets[bet]);
    }

  private:
    void pay(int number) const {
        const dh_pay& pay = game_.pays[number];
        MUST(pay.net.denominator > 0 && (number ? pay.reason && *pay.reason : !pay.reason));
        MUST(!pay.line || *pay.line);
    }

    static void range(const dh_range* hands) {
        for (int card = 0; hands && card < 52; ++card) MUST(hands->partners[card] >> 52 == 0);
    }

    void node(int street, int number) {
        const dh_node& own = game_.nodes[number];
        MUST(own.option_count >= 1 && own.option_count <= 7);
        for (const dh_option& option : std::span(own.options, own.option_count)) {
            if (street == DH_RIVER || option.move == DH_FOLD) {
                ending(terms_.endings[option.next]);
            } else {
                node(street + 1, option.next);
            }
        }
    }

    void ending(const dh_any_ending& own) {
        range(own.calls);
        for (const dh_any_payoffs* table : own.wagers) {
            if (!table || !tables_.insert(table).second) continue;
            for (std::size_t cell = 0; cell < 6 * terms_.line_count; ++cell)
                pay(table->pays[cell / 6][cell / 3 % 2][cell % 3]);
        }
    }

    void side_bet(const dh_side_bet& bet, const dh_side_terms& terms) const {
        for (const int number : {bet.miss, bet.no_hand, terms.folded}) pay(number);
        for (const dh_envy& envy : std::span(terms.envy, terms.envy_count)) pay(envy.pay);
        for (std::size_t place = 0; place < bet.line_count; ++place) {
            const dh_side_line& line = bet.lines[place];
            range(line.hole), range(line.dealer), pay(line.pay), pay(terms.lines[place].pushed);
            MUST(line.meter < static_cast<int>(bet.meter_count));
        }
    }

    const dh_game& game_;
    const dh_game_terms& terms_;
    std::set<const dh_any_payoffs*> tables_;
};

void try_as_game(const Bytes& data) {
    std::size_t room;
    if (dh_game_room(data.data(), data.size(), &room)) return;
    std::vector<char> memory(room + 1);  // the game is out of line, and ends where this does
    const dh_game* loaded;
    MUST(!dh_load_game(data.data(), data.size(), memory.data() + 1, room, &loaded));
    const Walk walk(*loaded);
    table at;
    open_table(&at, loaded, dh_checksum(data.data(), data.size() - 4), nullptr);
    for (int round = 0; round < 3; ++round) play_round(&at, true);
    uint8_t saved[DH_SAVED_METERS];
    MUST(!dh_save_meters(loaded, &at.meters, &at.remainders, saved));
    MUST(!dh_restore_meters(loaded, saved, sizeof saved, &at.meters, &at.remainders));
    ++accepted;
}

void try_as_state(const Bytes& data) {
    dh_any_seat seat;
    if (!dh_restore_seat(&game, data.data(), data.size(), &seat)) {
        int street;
        uint8_t saved[DH_SAVED_SEAT];
        MUST(!dh_next_street(&game, &seat, &street) && !dh_save_seat(&game, &seat, saved));
        ++accepted;
    }
    dh_meters meters, remainders;
    if (!dh_restore_meters(&game, data.data(), data.size(), &meters, &remainders)) {
        table at;
        open_table(&at, &game, 0, nullptr);
        at.meters = meters, at.remainders = remainders;
        play_round(&at, true);
        ++accepted;
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
    const Bytes data = sealed({bytes, bytes + size});
    try_as_game(data);
    try_as_state(data);
    return 0;
}
