#include "solve/locks.hpp"

#include <algorithm>
#include <cassert>
#include <stdexcept>
#include <utility>

namespace dh::solve {
namespace {

constexpr int kHashBits = 11;
constexpr unsigned kAnyOption = ~0u;

// Rows that no deal comes to may hold any numbers, so the difference must be allowed to wrap.
Pay minus(Pay a, Pay b) { return static_cast<Pay>(static_cast<Count>(a) - static_cast<Count>(b)); }
Wide minus(const Wide& a, const Wide& b) { return a - b; }

// Gives real suits to the plain cards of a board, so that `suit` is its flush suit.
bool deal_plain(const Deck& deck, int suit, KindSet plain, std::uint64_t gone,
                std::vector<Card>& board) {
    if (!plain.plain) return flush_suit(board) == suit;
    const int rank = std::countr_zero(plain.plain) / 4;
    plain.add(rank, -1);
    for (int other = 0; other < deck.suits; ++other) {
        const Card card = make_card(rank, other);
        if (other == suit || gone >> card & 1) continue;
        board.push_back(card);
        if (deal_plain(deck, suit, plain, gone | Count{1} << card, board)) return true;
        board.pop_back();
    }
    return false;
}

// One of the real holdings and boards that a row stands for.
const Holding& real_cards(const Spot& spot, std::size_t row, std::vector<Card>& board) {
    if (spot.street < kRiver) {
        const std::uint64_t mask = spot.street ? spot.orbits().masks[spot.first_row + row] : 0;
        for (auto cards = mask; cards; cards &= cards - 1)
            board.push_back(static_cast<Card>(std::countr_zero(cards)));
        return spot.holding();
    }
    const Deck& deck = spot.layout.problem.deck;
    const KindSet& river = spot.river(row);
    for (const int number : spot.relatives().holdings)
        for (int suit = kNoSuit; suit < deck.suits; ++suit) {
            const Holding& holding = spot.layout.holdings.all[number];
            if ((suit == kNoSuit ? 0 : holding.aspect[suit]) != static_cast<int>(spot.index))
                continue;
            board.clear();
            for (unsigned bits = river.suited; bits; bits &= bits - 1)
                board.push_back(make_card(std::countr_zero(bits), suit));
            if (deal_plain(deck, suit, {river.plain}, holding.known, board)) return holding;
        }
    throw std::logic_error("play came to a board that cannot be dealt");
}

void set_cards(Mistake& mistake, const Spot& spot, std::size_t row) {
    const Holding& holding = real_cards(spot, row, mistake.board);
    mistake.hole.assign(holding.cards.begin(),
                        holding.cards.begin() + spot.layout.problem.hole_cards);
    mistake.seen = spot.layout.glimpse;
    for (auto* cards : {&mistake.hole, &mistake.seen, &mistake.board})
        for (Card& card : *cards) card = make_card(rank_of(card), holding.real_suit[suit_of(card)]);
}

}  // namespace

void LineCost::add(const LineCost& other) {
    deals += other.deals;
    loss += other.loss;
    mistakes.insert(mistakes.end(), other.mistakes.begin(), other.mistakes.end());
    std::ranges::sort(mistakes, [](const Mistake& a, const Mistake& b) {
        return std::tie(b.loss, b.hole, b.seen) < std::tie(a.loss, a.hole, a.seen);
    });
    if (mistakes.size() > kMostMistakes) mistakes.resize(kMostMistakes);
}

Locks::Locks(const Problem& problem) : problem_(problem) {
    for (int street = 0; street < kStreets; ++street) {
        observers_.emplace_back(problem, street);
        for (const Node& node : problem.nodes[street]) {
            Judge& judge = judges_[street].emplace_back(Judge{asked_on(problem, street), {}});
            if (node.twin >= 0) judge.recent.assign(1 << kHashBits, rule_on(node, 0));
        }
    }
}

Locks::Ruling Locks::rule_on(const Node& node, Facts facts) {
    Ruling ruling{facts, 0, kAnyOption, kOpenLine};
    for (std::size_t n = 0; node.wishes && n < node.wishes->size(); ++n)
        ruling.wishes |= std::uint64_t{(*node.wishes)[n].holds(facts)} << (63 - n);
    if (!node.rules) return ruling;
    const auto rule =
        std::ranges::find_if(*node.rules, [&](const Rule& one) { return one.when.holds(facts); });
    ruling.rule = static_cast<std::uint8_t>(rule - node.rules->begin());
    ruling.options =
        1u << (rule == node.rules->end() ? std::ssize(node.options) - 1 : rule->option);
    return ruling;
}

template <class T>
Locks::Verdict<T>* Locks::verdicts(const Spot& spot, int node) {
    const int lanes = lanes_used(width_on(problem_, spot.street));
    auto& all = std::get<Verdicts<T>>(
        verdicts_)[{spot.street, node, spot.street == kRiver ? spot.index : 0}];
    if (all.size() < spot.all_rows * lanes) all.resize(spot.all_rows * lanes);
    return all.data() + spot.first_row * lanes;
}

template <class T>
void Locks::decide(const Spot& spot, int number, const Prospects<T>& own, const Prospects<T>& twin,
                   T* values, Choice* choices) {
    const Node& node = problem_.nodes[spot.street][number];
    Judge& judge = judges_[spot.street][number];
    const auto ruling_on = [&](Facts facts) {
        facts &= judge.asked;
        Ruling& ruling = judge.recent[facts * 0x9e3779b97f4a7c15 >> (64 - kHashBits)];
        if (ruling.facts != facts) [[unlikely]]
            ruling = rule_on(node, facts);
        return ruling;
    };
    // The best of some options with one lane. The first option that is allowed wins a tie.
    const auto best_with = [](const Prospects<T>& prospects, std::size_t row, int lane,
                              unsigned options) {
        const int first = std::countr_zero(options);
        Chosen<T> best{prospects.at(first, row, lane), first, lane};
        for (int option = 1; options == kAnyOption && option < prospects.options; ++option) {
            const T value = prospects.at(option, row, lane);
            best.option = value > best.value ? option : best.option;
            best.value = value > best.value ? value : best.value;
        }
        return best;
    };
    Verdict<T>* verdict = verdicts<T>(spot, number);

    for (std::size_t row = 0; row < own.rows && !own.sets_point(); ++row) {
        for (int lane = 0; lane < lanes_used(own.before); ++lane) {
            const Ruling ruling = ruling_on(facts_[row][own.before == 1 ? kNoPoint : lane]);
            const auto chosen = best_with(own, row, lane, ruling.options),
                       best = best_with(twin, row, lane, kAnyOption);
            values[row * own.before + lane] = chosen.value;
            choices[row * own.before + lane] = make_choice(chosen.option, 0);
            *verdict++ = {{},
                          minus(best.value, twin.at(chosen.option, row, lane)),
                          make_choice(best.option, 0),
                          ruling.rule,
                          0,
                          {}};
        }
        if (own.before > 1) values[row * own.before + 3] = {}, choices[row * own.before + 3] = 0;
    }

    // Each wish keeps the points that meet it, if any do: so the greatest word of wishes wins, and
    // another point falls to the first wish in which the two differ.
    const int wishes = node.wishes ? static_cast<int>(node.wishes->size()) : 0;
    for (std::size_t row = 0; row < own.rows && own.sets_point(); ++row) {
        const std::array rulings{ruling_on(facts_[row][0]), ruling_on(facts_[row][1]),
                                 ruling_on(facts_[row][2])};
        int point = rulings[1].wishes > rulings[0].wishes;
        point = rulings[2].wishes > rulings[point].wishes ? 2 : point;
        const auto chosen =
            node.wishes
                ? best_with(own, row, point, rulings[point].options)
                : best_of(own, row, {rulings[0].options, rulings[1].options, rulings[2].options});
        const auto best = best_of(twin, row, {kAnyOption, kAnyOption, kAnyOption});
        const T best_then =
            node.wishes ? best_with(twin, row, point, kAnyOption).value : best.value;
        const auto against = [&](int other) {
            return static_cast<std::uint8_t>(
                std::min(wishes, std::countl_zero(rulings[point].wishes ^ rulings[other].wishes)));
        };
        values[row] = chosen.value;
        choices[row] = make_choice(chosen.option, chosen.lane);
        *verdict++ = {minus(best.value, best_then),
                      minus(best_then, twin.at(chosen.option, row, chosen.lane)),
                      make_choice(best.option, best.lane),
                      rulings[chosen.lane].rule,
                      against(best.lane),
                      {against(point == 0), against(point == 2 ? 1 : 2)}};
    }
}

template void Locks::decide(const Spot&, int, const Prospects<Pay>&, const Prospects<Pay>&, Pay*,
                            Choice*);
template void Locks::decide(const Spot&, int, const Prospects<Wide>&, const Prospects<Wide>&, Wide*,
                            Choice*);

void Locks::charge(const Spot& spot, int node, Path path, const Choice* choices,
                   const Reach* reach) {
    spot.street == kPreflop ? charge_as<Wide>(spot, node, path, choices, reach)
                            : charge_as<Pay>(spot, node, path, choices, reach);
}

template <class T>
void Locks::charge_as(const Spot& spot, int node, Path path, const Choice* choices,
                      const Reach* reach) {
    const int width = width_on(problem_, spot.street);
    const bool wished = problem_.nodes[spot.street][node].wishes.has_value();
    auto& [bets, points] = family_[spot.street];
    const Verdict<T>* verdict = verdicts<T>(spot, node);
    for (std::size_t row = 0; row < spot.rows; ++row)
        for (int lane = 0; lane < lanes_used(width); ++lane, ++verdict) {
            const auto situations = static_cast<std::uint32_t>(reach[row * width + lane]);
            if (!situations) continue;
            const auto blame = [&](LineCost& line, const Wide& loss) {
                assert(loss >= 0);
                line.loss += loss.times(situations);
                if (loss <= (line.mistakes.empty() ? Wide{} : line.mistakes[0].loss)) return;
                line.mistakes = {
                    {loss, {}, {}, {}, path, lane, choices[row * width + lane], verdict->best}};
                set_cards(line.mistakes[0], spot, row);
            };
            bets[verdict->rule].deals += situations;
            blame(bets[verdict->rule], verdict->bet_loss);
            if (!wished) continue;
            const auto [first, second] = verdict->narrowed_by;
            points[first].deals += situations;
            points[second].deals += first == second ? 0 : situations;
            blame(points[verdict->blamed_wish], verdict->point_loss);
        }
}

void Locks::finish_family() {
    for (int street = 0; street < kStreets; ++street)
        for (const bool about_point : {false, true})
            for (int index = 0; index <= kOpenLine; ++index) {
                LineCost& line = family_[street][about_point][index];
                if (!line.deals) continue;
                line.deals *= problem_.continuations(street);
                costs_[{street, about_point, index}].add(std::exchange(line, {}));
            }
}

}  // namespace dh::solve
