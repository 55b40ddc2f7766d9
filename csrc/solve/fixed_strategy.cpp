#include "solve/fixed_strategy.hpp"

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
Int128 minus(const Int128& a, const Int128& b) { return a - b; }

// Gives real suits to the offsuit cards of a board, so that `suit` is its flush suit.
bool deal_offsuit(const Deck& deck, int suit, KindCounts offsuit, std::uint64_t gone,
                  std::vector<Card>& board) {
    if (!offsuit.offsuit) return flush_suit(board) == suit;
    const int rank = std::countr_zero(offsuit.offsuit) / 4;
    offsuit.add(rank, -1);
    for (int other = 0; other < deck.suits; ++other) {
        const Card card = make_card(rank, other);
        if (other == suit || gone >> card & 1) continue;
        board.push_back(card);
        if (deal_offsuit(deck, suit, offsuit, gone | Count{1} << card, board)) return true;
        board.pop_back();
    }
    return false;
}

// One of the real holdings and boards that a row stands for.
const Holding& real_cards(const Situations& situations, std::size_t row, std::vector<Card>& board) {
    if (situations.street < kRiver) {
        const std::uint64_t mask =
            situations.street ? situations.distinct_boards().masks[situations.first_row + row] : 0;
        for (auto cards = mask; cards; cards &= cards - 1)
            board.push_back(static_cast<Card>(std::countr_zero(cards)));
        return situations.holding();
    }
    const Deck& deck = situations.layout.problem.deck;
    const KindCounts& river = situations.river(row);
    for (const int number : situations.rank_family().holdings)
        for (int suit = kNoSuit; suit < deck.suits; ++suit) {
            const Holding& holding = situations.layout.holdings.all[number];
            if ((suit == kNoSuit ? 0 : holding.holding_view[suit]) !=
                static_cast<int>(situations.index))
                continue;
            board.clear();
            for (unsigned bits = river.suited; bits; bits &= bits - 1)
                board.push_back(make_card(std::countr_zero(bits), suit));
            if (deal_offsuit(deck, suit, {river.offsuit}, holding.known, board)) return holding;
        }
    throw std::logic_error("play came to a board that cannot be dealt");
}

void set_cards(Mistake& mistake, const Situations& situations, std::size_t row) {
    const Holding& holding = real_cards(situations, row, mistake.board);
    mistake.hole.assign(holding.cards.begin(),
                        holding.cards.begin() + situations.layout.problem.hole_cards);
    mistake.seen = situations.layout.seen_cards;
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

FixedStrategy::FixedStrategy(const Problem& problem) : problem_(problem) {
    for (int street = 0; street < kStreets; ++street) {
        condition_tables_.emplace_back(problem, street);
        for (const Node& node : problem.nodes[street]) {
            RuleCache& cache =
                caches_[street].emplace_back(RuleCache{asked_on(problem, street), {}});
            if (node.best_play_node >= 0)
                cache.recent.assign(1 << kHashBits, match_rules(node, 0, 0));
        }
    }
}

FixedStrategy::RuleMatch FixedStrategy::match_rules(const Node& node, ConditionBits facts,
                                                    std::uint8_t barred) {
    RuleMatch match{facts, 0, kAnyOption, kOpenLine, barred};
    for (std::size_t n = 0; node.preferences && n < node.preferences->size(); ++n)
        match.preferences |= std::uint64_t{(*node.preferences)[n].holds(facts)} << (63 - n);
    if (!node.rules) return match;
    const auto rule = std::ranges::find_if(*node.rules, [&](const Rule& one) {
        return one.when.holds(facts) && !(barred >> one.option & 1);
    });
    match.rule = static_cast<std::uint8_t>(rule - node.rules->begin());
    match.options = 1u << (rule == node.rules->end() ? std::ssize(node.options) - 1 : rule->option);
    return match;
}

template <class T>
FixedStrategy::ChoiceLoss<T>* FixedStrategy::choice_losses(const Situations& situations, int node) {
    const int lanes = lanes_used(width_on(problem_, situations.street));
    auto& all = std::get<ChoiceLosses<T>>(choice_losses_)[{
        situations.street, node, situations.street == kRiver ? situations.index : 0}];
    if (all.size() < situations.all_rows * lanes) all.resize(situations.all_rows * lanes);
    return all.data() + situations.first_row * lanes;
}

template <class T>
void FixedStrategy::decide(const Situations& situations, int number, const OptionValues<T>& own,
                           const OptionValues<T>& best_play_node, T* values, Choice* choices) {
    const Node& node = problem_.nodes[situations.street][number];
    RuleCache& cache = caches_[situations.street][number];
    const int may_be_barred = node.needs_a_hand() ? own.options : 0;
    const auto match_for = [&](std::size_t row, int lane) {
        const ConditionBits facts = facts_[row][own.after == 1 ? kNoPoint : lane] & cache.asked;
        std::uint8_t barred = 0;
        for (int option = 0; option < may_be_barred; ++option)
            barred |= static_cast<std::uint8_t>(own.is_barred(option, row, lane) << option);
        const std::uint64_t hash = (facts + (std::uint64_t{barred} << 40)) * 0x9e3779b97f4a7c15;
        RuleMatch& match = cache.recent[hash >> (64 - kHashBits)];
        if (match.facts != facts || match.barred != barred) [[unlikely]]
            match = match_rules(node, facts, barred);
        return match;
    };
    // The best of some options with one lane. The first option that is allowed wins a tie.
    const auto best_with = [](const OptionValues<T>& option_values, std::size_t row, int lane,
                              unsigned options) {
        const int first = std::countr_zero(options);
        Chosen<T> best{option_values.at(first, row, lane), first, lane};
        for (int option = 1; options == kAnyOption && option < option_values.options; ++option) {
            const T value = option_values.at(option, row, lane);
            best.option = value > best.value ? option : best.option;
            best.value = value > best.value ? value : best.value;
        }
        return best;
    };
    ChoiceLoss<T>* choice_loss = choice_losses<T>(situations, number);

    // A decision that does not set the point.
    for (std::size_t row = 0; row < own.rows && !own.sets_point(); ++row) {
        for (int lane = 0; lane < lanes_used(own.before); ++lane) {
            const RuleMatch match = match_for(row, lane);
            const auto chosen = best_with(own, row, lane, match.options),
                       best = best_with(best_play_node, row, lane, kAnyOption);
            values[row * own.before + lane] = chosen.value;
            choices[row * own.before + lane] = make_choice(chosen.option, 0);
            *choice_loss++ = {{},
                              minus(best.value, best_play_node.at(chosen.option, row, lane)),
                              make_choice(best.option, 0),
                              match.rule,
                              0,
                              {}};
        }
        if (own.before > 1) {  // the padding lane
            values[row * own.before + 3] = {};
            choices[row * own.before + 3] = 0;
        }
    }

    // One that does. Each preference keeps the points that meet it, if any do. So the point with
    // the greatest RuleMatch::preferences is set, and another point is ruled out by the first
    // preference in which the two differ.
    const int preferences = node.preferences ? static_cast<int>(node.preferences->size()) : 0;
    for (std::size_t row = 0; row < own.rows && own.sets_point(); ++row) {
        const std::array matches{match_for(row, 0), match_for(row, 1), match_for(row, 2)};
        int point = matches[1].preferences > matches[0].preferences;
        point = matches[2].preferences > matches[point].preferences ? 2 : point;
        const auto chosen =
            node.preferences
                ? best_with(own, row, point, matches[point].options)
                : best_of(own, row, {matches[0].options, matches[1].options, matches[2].options});
        const auto best = best_of(best_play_node, row, {kAnyOption, kAnyOption, kAnyOption});
        const T best_then =
            node.preferences ? best_with(best_play_node, row, point, kAnyOption).value : best.value;
        const auto against = [&](int other) {
            return static_cast<std::uint8_t>(std::min(
                preferences,
                std::countl_zero(matches[point].preferences ^ matches[other].preferences)));
        };
        values[row] = chosen.value;
        choices[row] = make_choice(chosen.option, chosen.lane);
        *choice_loss++ = {minus(best.value, best_then),
                          minus(best_then, best_play_node.at(chosen.option, row, chosen.lane)),
                          make_choice(best.option, best.lane),
                          matches[chosen.lane].rule,
                          against(best.lane),
                          {against(point == 0), against(point == 2 ? 1 : 2)}};
    }
}

template void FixedStrategy::decide(const Situations&, int, const OptionValues<Pay>&,
                                    const OptionValues<Pay>&, Pay*, Choice*);
template void FixedStrategy::decide(const Situations&, int, const OptionValues<Int128>&,
                                    const OptionValues<Int128>&, Int128*, Choice*);

void FixedStrategy::charge(const Situations& situations, int node, Path path, const Choice* choices,
                           const ReachCount* reach) {
    if (situations.street == kPreflop) {
        charge_as<Int128>(situations, node, path, choices, reach);
    } else {
        charge_as<Pay>(situations, node, path, choices, reach);
    }
}

template <class T>
void FixedStrategy::charge_as(const Situations& situations, int node, Path path,
                              const Choice* choices, const ReachCount* reach) {
    const int width = width_on(problem_, situations.street);
    const bool has_preferences = problem_.nodes[situations.street][node].preferences.has_value();
    auto& [bets, points] = family_[situations.street];
    const ChoiceLoss<T>* choice_loss = choice_losses<T>(situations, node);
    for (std::size_t row = 0; row < situations.rows; ++row)
        for (int lane = 0; lane < lanes_used(width); ++lane, ++choice_loss) {
            const auto arrived = static_cast<std::uint32_t>(reach[row * width + lane]);
            if (!arrived) continue;
            const auto blame = [&](LineCost& line, const Int128& loss) {
                assert(loss >= 0);
                line.loss += loss.times(arrived);
                if (loss <= (line.mistakes.empty() ? Int128{} : line.mistakes[0].loss)) return;
                line.mistakes = {
                    {loss, {}, {}, {}, path, lane, choices[row * width + lane], choice_loss->best}};
                set_cards(line.mistakes[0], situations, row);
            };
            bets[choice_loss->rule].deals += arrived;
            blame(bets[choice_loss->rule], choice_loss->bet_loss);
            if (!has_preferences) continue;
            const auto [first, second] = choice_loss->narrowed_by;
            points[first].deals += arrived;
            points[second].deals += first == second ? 0 : arrived;
            blame(points[choice_loss->blamed_preference], choice_loss->point_loss);
        }
}

void FixedStrategy::finish_family() {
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
