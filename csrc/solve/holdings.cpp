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

// The higher rank; then the card that shares a suit with another; then the higher suit. Two cards
// have no point, so a pair of them goes in the one order that its seen suits give.
Arranged arrange(std::span<const Card> hole, Naming naming) {
    std::array<std::pair<int, Card>, 3> order{{{-1, 0}, {-1, 0}, {-1, 0}}};
    for (std::size_t i = 0; i < hole.size(); ++i) {
        const int suit = suit_of(hole[i]);
        const auto second =
            hole.size() == 2 ? kSuits - naming.name[suit] : std::ranges::count(hole, suit, suit_of);
        order.at(i) = {8 * rank_of(hole[i]) + static_cast<int>(second), hole[i]};
    }
    for (const int i : {0, 1, 0})
        if (order[i] < order[i + 1]) std::swap(order[i], order[i + 1]);
    Arranged arranged;
    for (std::size_t i = 0; i < hole.size(); ++i)
        naming.add(suit_of(arranged.cards.at(i) = order.at(i).second));
    arranged.suits_used = naming.used;
    for (int suit = 0; suit < kSuits; ++suit) naming.add(suit);
    arranged.new_suit = naming.name;
    return arranged;
}

// The ranks-only scene, one from each seen suit, and one from any other.
std::vector<Scene> scenes_of(const Problem& problem, const Glimpse& glimpse) {
    const auto board = std::span(glimpse).subspan(problem.shows());
    const int named = Naming(glimpse).used;
    std::vector<Scene> scenes;
    for (int suit = kNoSuit; suit <= named && suit < problem.deck.suits; ++suit) {
        Scene& scene = scenes.emplace_back(
            Scene{view_from(suit), KindSet::of(glimpse, suit), KindSet::of(board, suit)});
        if (problem.shows()) scene.shown = kind_of(glimpse[0], suit);
        if (suit != kNoSuit)
            scene.most_plain =
                2 - static_cast<int>(board.size()) + std::popcount(scene.board.suited);
        if (suit == named) scene.suits = problem.deck.suits - named;
    }
    return scenes;
}

void find_mirrors(std::vector<Aspect>& aspects) {
    for (auto aspect = aspects.begin(); aspect != aspects.end(); ++aspect) {
        const auto same = std::find_if(aspects.begin(), aspect, [&](const Aspect& earlier) {
            return earlier.scene == aspect->scene &&
                   std::ranges::is_permutation(earlier.kinds, aspect->kinds);
        });
        if (same != aspect) aspect->mirrors = static_cast<int>(same - aspects.begin());
        for (int lane = 0; lane < 3; ++lane)
            aspect->lane_there[lane] = static_cast<std::uint8_t>(
                std::ranges::find(same->kinds, aspect->kinds[lane]) - same->kinds.begin());
    }
}

}  // namespace

Glimpse glimpse_of(std::span<const Card> seen) {
    const Naming naming(seen);
    Glimpse glimpse;
    for (const Card card : seen)
        glimpse.push_back(make_card(rank_of(card), naming.name[suit_of(card)]));
    return glimpse;
}

std::vector<Glimpse> all_glimpses(const Problem& problem) {
    std::vector<Glimpse> glimpses{{}};
    for (int n = 0; n < problem.seen_cards(); ++n)
        for (const Glimpse& fewer : std::exchange(glimpses, {}))
            for (const Card card : problem.deck.cards()) {
                if (suit_of(card) > Naming(fewer).used || std::ranges::count(fewer, card)) continue;
                glimpses.emplace_back(fewer).push_back(card);
            }
    return glimpses;
}

Facts asked_on(const Problem& problem, int street) {
    Facts asked = 0;
    for (const Node& node : problem.nodes[street]) {
        if (node.wishes)
            for (const Clause& wish : *node.wishes) asked |= wish.asked;
        if (node.rules)
            for (const Rule& rule : *node.rules) asked |= rule.when.asked;
    }
    return asked;
}

int Holdings::find_aspect(Family& family, std::span<const Card> hole, int suit) const {
    const int scene = std::min(suit + 1, static_cast<int>(scenes.size()) - 1);
    HoleKinds kinds = kinds_of(hole, suit);
    if (hole.size() == 2 && kinds[1] == kinds[0] + kRanks) kinds = {kinds[1], kinds[0], kinds[0]};
    const auto found = std::ranges::find_if(family.aspects, [&](const Aspect& known) {
        return known.scene == scene && known.kinds == kinds;
    });
    const auto place = static_cast<int>(found - family.aspects.begin());
    if (found == family.aspects.end())
        family.aspects.push_back({scene, view_from(suit), kinds,
                                  KindSet::of(hole, suit) + scenes[scene].seen,
                                  scenes[scene].most_plain});
    return place;
}

// Real seen cards are listed too, because the order of the points goes by real suits.
Holdings::Holdings(const Problem& problem, const Glimpse& glimpse)
    : scenes(scenes_of(problem, glimpse)), real_(std::size_t{1} << 2 * glimpse.size()) {
    const int hole_cards = problem.hole_cards;
    const Facts on_river = asked_on(problem, kRiver);
    Facts asked = 0;
    for (int street = 0; street < kStreets; ++street) asked |= asked_on(problem, street);
    const Conditions conditions(problem.conditions, asked);

    std::map<std::pair<std::uint32_t, PointFacts>, int> known;
    std::map<std::pair<std::uint64_t, PointFacts>, int> known_families;
    const auto add = [&](Holding holding, const Arranged& arranged) {
        const std::span<const Card> cards(holding.cards.data(), hole_cards);
        holding.known = mask_of(cards) | mask_of(glimpse);
        holding.suits_used = arranged.suits_used;
        for (std::uint8_t suit = 0; suit < kSuits; ++suit)
            holding.real_suit[arranged.new_suit[suit]] = suit;
        std::pair key{KindSet::of(cards, kNoSuit).plain, holding.facts};
        for (Facts& facts : key.second) facts &= on_river;
        holding.family =
            known_families.try_emplace(key, static_cast<int>(families.size())).first->second;
        families.resize(known_families.size());
        Family& family = families[holding.family];
        family.holdings.push_back(static_cast<int>(all.size()));
        for (int i = 0; i < hole_cards; ++i)
            family.highest |= (rank_of(cards[i]) == rank_of(cards[0])) << i;
        find_aspect(family, cards, kNoSuit);
        for (int suit = 0; suit < kSuits; ++suit)
            holding.aspect[suit] = find_aspect(family, cards, suit < problem.deck.suits ? suit : 0);
        all.push_back(holding);
    };

    for (std::size_t code = 0; code < real_.size(); ++code) {
        std::vector<Card> seen = glimpse;
        for (std::size_t i = seen.size(), rest = code; i--; rest /= kSuits)
            seen[i] = make_card(rank_of(seen[i]), static_cast<int>(rest % kSuits));
        const auto missing = [&](Card card) { return suit_of(card) >= problem.deck.suits; };
        if (glimpse_of(seen) != glimpse || std::ranges::any_of(seen, missing)) continue;
        const Naming naming(seen);
        real_[code].resize(kChoose[kCards][hole_cards]);
        each_combination(problem.deck, hole_cards, [&](std::span<const Card> hole) {
            if (mask_of(hole) & mask_of(seen)) return;
            Arranged& arranged = real_[code][colex(mask_of(hole))] = arrange(hole, naming);
            Holding holding;
            std::uint32_t number = 0;
            for (int i = 0; i < hole_cards; ++i)
                number = number * kCards + (holding.cards[i] = arranged.renamed(arranged.cards[i]));
            if (asked)
                holding.facts = conditions.of_hole(std::span(arranged.cards).first(hole_cards));
            const auto [place, fresh] =
                known.try_emplace({number, holding.facts}, static_cast<int>(all.size()));
            if (fresh) add(holding, arranged);
            arranged.holding = static_cast<std::uint16_t>(place->second);
            ++all[arranged.holding].count;
        });
    }
    if (hole_cards == 3 && !problem.has_decision(kRiver))
        for (Family& family : families) find_mirrors(family.aspects);
    for (std::size_t i = 1; i < families.size(); ++i)
        families[i].first_aspect = families[i - 1].first_aspect + families[i - 1].aspects.size();
}

}  // namespace dh::solve
