#include "solve/holdings.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

namespace dh::solve {
namespace {

// Numbers suits by first appearance.
struct Naming {
    std::array<std::uint8_t, kSuits> name{kSuits, kSuits, kSuits, kSuits};
    std::uint8_t used = 0;

    explicit Naming(std::span<const Card> cards) {
        for (const Card card : cards) add(suit_of(card));
    }
    void add(int suit) {
        if (name[suit] == kSuits) name[suit] = used++;
    }
};

// Sorts by the higher rank; then the card that shares a suit with another; then the higher suit.
// Two cards have no point, so a pair of them is sorted by the order of the seen cards' suits.
SortedHole sort_hole(std::span<const Card> hole, Naming naming) {
    std::array<std::pair<int, Card>, 3> order{{{-1, 0}, {-1, 0}, {-1, 0}}};
    for (std::size_t i = 0; i < hole.size(); ++i) {
        const int suit = suit_of(hole[i]);
        const auto second =
            hole.size() == 2 ? kSuits - naming.name[suit] : std::ranges::count(hole, suit, suit_of);
        order.at(i) = {8 * rank_of(hole[i]) + static_cast<int>(second), hole[i]};
    }
    for (const int i : {0, 1, 0})  // three swaps sort three cards
        if (order[i] < order[i + 1]) std::swap(order[i], order[i + 1]);
    SortedHole sorted;
    for (std::size_t i = 0; i < hole.size(); ++i) {
        sorted.cards.at(i) = order.at(i).second;
        naming.add(suit_of(sorted.cards.at(i)));
    }
    sorted.suits_used = naming.used;
    for (int suit = 0; suit < kSuits; ++suit) naming.add(suit);
    sorted.new_suit = naming.name;
    return sorted;
}

std::vector<SeenCardsView> seen_views_of(const Problem& problem, const SeenCards& seen_cards) {
    const auto board = std::span(seen_cards).subspan(problem.dealer_seen);
    const int named = Naming(seen_cards).used;
    std::vector<SeenCardsView> seen_views;
    for (int suit = kNoSuit; suit <= named && suit < problem.deck.suits; ++suit) {
        SeenCardsView& seen_view = seen_views.emplace_back(SeenCardsView{
            view_from(suit), KindCounts::of(seen_cards, suit), KindCounts::of(board, suit)});
        for (const Card card : std::span(seen_cards).first(problem.dealer_seen))
            seen_view.dealer.push_back(kind_of(card, suit));
        if (problem.shows()) seen_view.shown = seen_view.dealer[0];
        if (suit != kNoSuit)
            seen_view.most_offsuit =
                2 - static_cast<int>(board.size()) + std::popcount(seen_view.board.suited);
        if (suit == named) seen_view.suits = problem.deck.suits - named;
    }
    return seen_views;
}

void find_copies(std::vector<HoldingView>& holding_views) {
    for (auto holding_view = holding_views.begin(); holding_view != holding_views.end();
         ++holding_view) {
        const auto same =
            std::find_if(holding_views.begin(), holding_view, [&](const HoldingView& earlier) {
                return earlier.seen_view == holding_view->seen_view &&
                       std::ranges::is_permutation(earlier.kinds, holding_view->kinds);
            });
        if (same != holding_view)
            holding_view->copy_of = static_cast<int>(same - holding_views.begin());
        for (int lane = 0; lane < 3; ++lane)
            holding_view->lane_in_original[lane] = static_cast<std::uint8_t>(
                std::ranges::find(same->kinds, holding_view->kinds[lane]) - same->kinds.begin());
    }
}

}  // namespace

SeenCards with_suits_renumbered(std::span<const Card> seen) {
    const Naming naming(seen);
    SeenCards seen_cards;
    for (const Card card : seen)
        seen_cards.push_back(make_card(rank_of(card), naming.name[suit_of(card)]));
    return seen_cards;
}

std::vector<SeenCards> all_seen_cases(const Problem& problem) {
    std::vector<SeenCards> cases{{}};
    for (int n = 0; n < problem.seen_count(); ++n)
        for (const SeenCards& fewer : std::exchange(cases, {}))
            for (const Card card : problem.deck.cards()) {
                if (suit_of(card) > Naming(fewer).used || std::ranges::count(fewer, card)) continue;
                cases.emplace_back(fewer).push_back(card);
            }
    return cases;
}

ConditionBits asked_on(const Problem& problem, int street) {
    ConditionBits asked = 0;
    for (const Node& node : problem.nodes[street]) {
        if (node.preferences)
            for (const Clause& preference : *node.preferences) asked |= preference.asked;
        if (node.rules)
            for (const Rule& rule : *node.rules) asked |= rule.when.asked;
    }
    return asked;
}

int Holdings::find_view(RankFamily& family, std::span<const Card> hole, int suit) const {
    const int seen_view = std::min(suit + 1, static_cast<int>(seen_views.size()) - 1);
    HoleKinds kinds = kinds_of(hole, suit);
    if (hole.size() == 2 && kinds[1] == kinds[0] + kRanks) kinds = {kinds[1], kinds[0], kinds[0]};
    const auto found = std::ranges::find_if(family.holding_views, [&](const HoldingView& known) {
        return known.seen_view == seen_view && known.kinds == kinds;
    });
    const auto place = static_cast<int>(found - family.holding_views.begin());
    if (found == family.holding_views.end())
        family.holding_views.push_back({seen_view, view_from(suit), kinds,
                                        KindCounts::of(hole, suit) + seen_views[seen_view].seen,
                                        seen_views[seen_view].most_offsuit});
    return place;
}

// Every choice of real suits for the seen cards is listed, because ties between points are broken
// by real suits.
Holdings::Holdings(const Problem& problem, const SeenCards& seen_cards)
    : seen_views(seen_views_of(problem, seen_cards)),
      real_(std::size_t{1} << 2 * seen_cards.size()) {
    const int hole_cards = problem.hole_cards;
    const ConditionBits on_river = asked_on(problem, kRiver);
    ConditionBits asked = 0;
    for (int street = 0; street < kStreets; ++street) asked |= asked_on(problem, street);
    const Conditions conditions(problem.conditions, asked);

    std::map<std::pair<std::uint32_t, ConditionBitsByPoint>, int> known;
    std::map<std::pair<std::uint64_t, ConditionBitsByPoint>, int> known_families;
    const auto add = [&](Holding holding, const SortedHole& sorted) {
        const std::span<const Card> cards(holding.cards.data(), hole_cards);
        holding.known = mask_of(cards) | mask_of(seen_cards);
        holding.suits_used = sorted.suits_used;
        for (std::uint8_t suit = 0; suit < kSuits; ++suit)
            holding.real_suit[sorted.new_suit[suit]] = suit;
        std::pair key{KindCounts::of(cards, kNoSuit).offsuit, holding.facts};
        for (ConditionBits& facts : key.second) facts &= on_river;
        holding.family =
            known_families.try_emplace(key, static_cast<int>(families.size())).first->second;
        families.resize(known_families.size());
        RankFamily& family = families[holding.family];
        family.holdings.push_back(static_cast<int>(all.size()));
        for (int i = 0; i < hole_cards; ++i)
            family.highest |= (rank_of(cards[i]) == rank_of(cards[0])) << i;
        find_view(family, cards, kNoSuit);
        for (int suit = 0; suit < kSuits; ++suit)
            holding.holding_view[suit] =
                find_view(family, cards, suit < problem.deck.suits ? suit : 0);
        all.push_back(holding);
    };

    for (std::size_t code = 0; code < real_.size(); ++code) {
        std::vector<Card> seen = seen_cards;
        for (std::size_t i = seen.size(), rest = code; i--; rest /= kSuits)
            seen[i] = make_card(rank_of(seen[i]), static_cast<int>(rest % kSuits));
        const auto missing = [&](Card card) { return suit_of(card) >= problem.deck.suits; };
        if (with_suits_renumbered(seen) != seen_cards || std::ranges::any_of(seen, missing))
            continue;
        const Naming naming(seen);
        real_[code].resize(kChoose[kCards][hole_cards]);
        each_combination(problem.deck, hole_cards, [&](std::span<const Card> hole) {
            if (mask_of(hole) & mask_of(seen)) return;
            SortedHole& sorted = real_[code][colex(mask_of(hole))] = sort_hole(hole, naming);
            Holding holding;
            std::uint32_t number = 0;
            for (int i = 0; i < hole_cards; ++i) {
                holding.cards[i] = sorted.renamed(sorted.cards[i]);
                number = number * kCards + holding.cards[i];
            }
            if (asked)
                holding.facts = conditions.of_hole(std::span(sorted.cards).first(hole_cards));
            const auto [place, is_new] =
                known.try_emplace({number, holding.facts}, static_cast<int>(all.size()));
            if (is_new) add(holding, sorted);
            sorted.holding = static_cast<std::uint16_t>(place->second);
            ++all[sorted.holding].count;
        });
    }
    if (hole_cards == 3 && !problem.has_decision(kRiver))
        for (RankFamily& family : families) find_copies(family.holding_views);
    for (std::size_t i = 1; i < families.size(); ++i)
        families[i].first_view = families[i - 1].first_view + families[i - 1].holding_views.size();
}

}  // namespace dh::solve
