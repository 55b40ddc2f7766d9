// A round as a row of the log. house/vendor/columns.py names the same columns, and reads them.
#include <array>
#include <cstring>
#include <string_view>

#include "include/double_holdem_terminal.h"
#include "kit/betting.hpp"

namespace dh::kit {
namespace {

// One line of the log. With nowhere to write, it only measures.
class Line {
  public:
    explicit Line(char* text) : text_(text) {}

    Line& cell() { return size_ ? *this << "," : *this; }

    Line& operator<<(std::string_view part) {
        if (text_) std::memcpy(text_ + size_, part.data(), part.size());
        size_ += part.size();
        return *this;
    }

    Line& operator<<(Amount amount) {
        char text[DH_AMOUNT_TEXT] = "";
        if (const dh_status problem = dh_format_amount(amount, text)) status = problem;
        return *this << text;
    }

    Line& operator<<(Cards cards) {
        char text[3 * DH_MAX_DEALER_CARDS] = "";
        dh_format_cards(cards.data(), cards.size(), text, sizeof text);
        return *this << text;
    }

    std::size_t size() const { return size_; }

    dh_status status = DH_OK;

  private:
    char* text_;
    std::size_t size_ = 0;
};

// The text is left as it was unless the whole line can be written.
dh_status write_line(char* text, std::size_t room, auto write) {
    if (!text) return DH_ERROR_NULL_POINTER;
    Line measured(nullptr), line(text);
    write(measured);
    DH_TRY(measured.status);
    if (measured.size() + 2 > room) return DH_ERROR_NO_ROOM;
    write(line);
    line << std::string_view("\n", 2);
    return DH_OK;
}

bool is_letter_or_digit(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           (letter >= '0' && letter <= '9');
}

// Which of the optional columns a game has: those that some round can fill.
struct Columns {
    explicit Columns(const Rules& rules) {
        visit(rules, DH_PREFLOP, rules.game.nodes[0]);
        for (int place = 0; place < static_cast<int>(rules.game.side_bet_count); ++place)
            has_envy[place] = rules.side_terms(place).envy_count ||
                              std::ranges::max(rules.game.side_bets[place].envy);
    }

    bool has_street[DH_NO_STREET]{}, has_kind[DH_BLIND_BONUS + 1]{}, has_envy[DH_MAX_SIDE_BETS]{};

  private:
    void visit(const Rules& rules, int street, const dh_node& node) {
        for (const dh_option& option : std::span(node.options, node.option_count)) {
            if (option.move != DH_NO_MOVE) has_street[street] = true;
            if (option.move != DH_FOLD && street != DH_RIVER) {
                visit(rules, street + 1, rules.game.nodes[option.next]);
                continue;
            }
            const Ending ending = rules.ending(option.next);
            for (int place = 0; place < DH_ANY_MAIN_WAGERS; ++place)
                if (ending.wagers[place].pays) has_kind[kMainWagers[place].kind] = true;
        }
    }
};

struct NetColumn {
    int kind;
    const char* name;
};

constexpr NetColumn kNets[]{{DH_ANTE, "ante_net"},
                            {DH_BLIND, "blind_net"},
                            {DH_ANTE_BONUS, "ante_bonus_net"},
                            {DH_BLIND_BONUS, "blind_bonus_net"},
                            {DH_RAISE, "raise_net"},
                            {DH_CAP, "cap_net"}};

// Part of a column's name. A name has at most 120 letters, and each gives at most two bytes.
class Word {
  public:
    Word() = default;
    explicit Word(std::size_t number) { add(static_cast<char>('0' + number)); }

    // Its runs of English letters and digits, in lower case, with _ between them.
    explicit Word(const char* name) {
        for (bool gap = false; *name;) {
            // Two other letters have an English one as their lower case. The I keeps its dot.
            const bool is_kelvin = !std::strncmp(name, "\xe2\x84\xaa", 3);
            const bool is_dotted_i = !std::strncmp(name, "\xc4\xb0", 2);
            const char letter = is_kelvin ? 'k' : is_dotted_i ? 'i' : name[0];
            name += is_kelvin ? 3 : 1;
            if (is_letter_or_digit(letter)) {
                if (gap && size_) add('_');
                add(static_cast<char>(letter | 0x20));  // a digit has this bit already
            }
            gap = !is_letter_or_digit(letter);
        }
    }

    // Of one among some side bets or meters. If two are alike or one is empty, all are numbered.
    template <class Named>
    static Word among(const Named* all, std::size_t count, std::size_t place) {
        for (std::size_t first = 0; first < count; ++first) {
            const Word word(all[first].name);
            bool is_clear = word.size_;
            for (std::size_t other = 0; other < first; ++other)
                is_clear = is_clear && word.text() != Word(all[other].name).text();
            if (!is_clear) return Word(place + 1);
        }
        return Word(all[place].name);
    }

    static Word of_bet(const dh_game& game, std::size_t bet) {
        return among(game.side_bets, game.side_bet_count, bet);
    }

    static Word of_meter(const dh_game& game, std::size_t bet, std::size_t meter) {
        Word word = of_bet(game, bet);
        const Word own = among(game.side_bets[bet].meters, game.side_bets[bet].meter_count, meter);
        word.add('_');
        for (const char letter : own.text()) word.add(letter);
        return word;
    }

    std::string_view text() const { return {letters_.data(), size_}; }

  private:
    void add(char letter) {
        if (size_ < letters_.size()) letters_[size_++] = letter;
    }

    std::array<char, 2 * 2 * 120> letters_;  // a side bet's name and its meter's
    std::size_t size_ = 0;
};

// "Plus Jackpot" of "Pair" and "Jackpot" of "Pair Plus" would share a column, so the second has _2.
void write_meter_name(Line& line, const dh_game& game, std::size_t bet, std::size_t meter) {
    const Word word = Word::of_meter(game, bet, meter);
    std::int64_t copy = 1;
    for (std::size_t earlier = 0; earlier < bet; ++earlier)
        for (std::size_t other = 0; other < game.side_bets[earlier].meter_count; ++other)
            copy += Word::of_meter(game, earlier, other).text() == word.text();
    line.cell() << "side_" << word.text() << "_meter";
    if (copy > 1) line << "_" << Amount(copy);
}

void write_header(Line& line, const Rules& rules, const Columns& columns) {
    const dh_game& game = rules.game;
    const bool is_holdem = std::ranges::equal(rules.deal.board_cards, Rules::kHoldem.board_cards);
    const char* const streets[]{is_holdem ? "preflop" : "deal", "flop", "turn", "river"};
    line << "table,round,seat,hole";
    if (game.dealer_cards) line.cell() << "dealer";
    if (rules.board_cards()) line.cell() << "board";
    if (rules.has_v()) line.cell() << "point";
    for (int street = DH_PREFLOP; street <= DH_RIVER; ++street)
        if (columns.has_street[street]) line.cell() << streets[street];
    line.cell() << "ante";
    for (std::size_t bet = 0; bet < game.side_bet_count; ++bet) {
        line.cell() << "side_" << Word::of_bet(game, bet).text() << "_stake";
        for (std::size_t meter = 0; meter < game.side_bets[bet].meter_count; ++meter)
            write_meter_name(line, game, bet, meter);
    }
    for (const auto [kind, name] : kNets)
        if (columns.has_kind[kind]) line.cell() << name;
    for (std::size_t bet = 0; bet < game.side_bet_count; ++bet) {
        const Word word = Word::of_bet(game, bet);
        line.cell() << "side_" << word.text() << "_net";
        if (columns.has_envy[bet]) line.cell() << "side_" << word.text() << "_envy";
    }
    line.cell() << "net";
}

// A side bet's wagers are told apart by their place. The raises are added together.
Amount net_of(const dh_any_result& result, int kind, std::size_t bet = 0) {
    Amount net;
    for (const dh_wager& wager : std::span(result.wagers, result.wager_count))
        if (wager.kind == kind && (kind == DH_RAISE || wager.which == static_cast<int>(bet)))
            net = net + wager.net;
    return net;
}

void write_move(Line& line, const dh_any_seat& seat, int street) {
    constexpr const char* kMoves[]{"", "bet ", "check", "fold", "take-back"};
    for (const dh_choice& choice : std::span(seat.choices, seat.choice_count)) {
        if (choice.street != street) continue;
        line << kMoves[choice.move];
        if (choice.move == DH_BET) line << choice.size;
    }
}

void write_row(Line& line, const Rules& rules, const Columns& columns, const dh_log_entry& entry,
               Card point) {
    const dh_game& game = rules.game;
    const dh_any_seat& seat = *entry.seat;
    for (const char* name : {entry.table_name, entry.round_name, entry.seat_name})
        line.cell() << name;
    line.cell() << rules.hole_of(seat);
    if (game.dealer_cards) line.cell() << Cards(entry.dealer, game.dealer_cards);
    if (rules.board_cards()) line.cell() << Cards(entry.board, rules.board_cards());
    if (rules.has_v()) line.cell() << Cards(&point, point != DH_NO_CARD);
    for (int street = DH_PREFLOP; street <= DH_RIVER; ++street)
        if (columns.has_street[street]) write_move(line.cell(), seat, street);
    line.cell() << seat.ante;
    for (std::size_t bet = 0; bet < game.side_bet_count; ++bet) {
        line.cell() << seat.side_bets[bet];
        for (std::size_t meter = 0; meter < game.side_bets[bet].meter_count; ++meter)
            line.cell() << entry.meters->amounts[bet][meter];
    }
    for (const auto [kind, name] : kNets)
        if (columns.has_kind[kind]) line.cell() << net_of(*entry.result, kind);
    for (std::size_t bet = 0; bet < game.side_bet_count; ++bet) {
        line.cell() << net_of(*entry.result, DH_SIDE_BET, bet);
        if (columns.has_envy[bet]) line.cell() << net_of(*entry.result, DH_ENVY, bet);
    }
    line.cell() << entry.result->net;
}

// Bytes past ASCII count as letters.
dh_status check_name(const char* name) {
    if (!name) return DH_ERROR_NULL_POINTER;
    const auto is_letter = [](char letter) { return is_letter_or_digit(letter) || letter & 0x80; };
    const std::string_view text = name;
    const bool is_plain = std::ranges::all_of(
        text, [&](char letter) { return is_letter(letter) || std::strchr(" _-.:/#", letter); });
    if (!is_letter(name[0]) || !is_plain || text.size() > 64) return DH_ERROR_BAD_NAME;
    return DH_OK;
}

dh_status check_entry(const Rules& rules, const dh_log_entry& entry, Position& position) {
    for (const char* name : {entry.table_name, entry.round_name, entry.seat_name})
        DH_TRY(check_name(name));
    for (const dh_side_bet& bet : std::span(rules.game.side_bets, rules.game.side_bet_count))
        if (bet.meter_count && !entry.meters) return DH_ERROR_NULL_POINTER;
    if (entry.result->wager_count > DH_ANY_MAX_WAGERS) return DH_ERROR_BAD_AMOUNT;
    CardCheck cards;
    DH_TRY(check_deal(rules, entry.dealer, entry.board, cards));
    DH_TRY(cards.add(position.hole));
    DH_TRY(check_stakes(rules.game, *entry.seat));
    DH_TRY(position.find(entry.board, rules.board_cards()));
    return position.node ? DH_ERROR_CHOICE_MISSING : DH_OK;
}

}  // namespace
}  // namespace dh::kit

using namespace dh::kit;

dh_status dh_log_header(const dh_game* game, char* text, size_t room) {
    DH_TRY(check_game(game));
    const Rules rules(*game);
    const Columns columns(rules);
    return write_line(text, room, [&](Line& line) { write_header(line, rules, columns); });
}

dh_status dh_log_row(const dh_game* game, const dh_log_entry* entry, char* text, size_t room) {
    DH_TRY(check_game(game));
    if (!entry || !entry->seat || !entry->result) return DH_ERROR_NULL_POINTER;
    const Rules rules(*game);
    Position position(rules, *entry->seat);
    DH_TRY(check_entry(rules, *entry, position));
    const Columns columns(rules);
    return write_line(text, room,
                      [&](Line& line) { write_row(line, rules, columns, *entry, position.point); });
}
