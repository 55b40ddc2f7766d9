#include "general/showdowns.hpp"

#include <algorithm>
#include <numeric>

namespace dh::general {
namespace {

using Entry = Showdowns::Entry;

constexpr Value kAboveAll = kBestValue + 1;

// The value below which a hand counts as unqualified, in each standing of a showdown.
Value qualifier_of(const Problem& problem, std::size_t standing) {
    return standing ? kAboveAll : problem.qualifier;
}

bool counts_in(const Scene& scene, std::size_t standing, CardSet hidden) {
    return !standing ||
           !calls(scene.problem.calls[standing - 1], hidden | set_of(scene.known.dealer));
}

void sort_by_value(std::vector<Entry>& entries, std::vector<Entry>& spare) {
    constexpr int kBits = 7, kDigits = 1 << kBits;
    spare.resize(entries.size());
    for (const int shift : {0, kBits}) {
        std::array<std::uint32_t, kDigits + 1> next{};
        for (const Entry& entry : entries) ++next[(entry.value >> shift) % kDigits + 1];
        std::partial_sum(next.begin(), next.end(), next.begin());
        for (const Entry& entry : entries) spare[next[(entry.value >> shift) % kDigits]++] = entry;
        entries.swap(spare);
    }
}

// A growing collection of the dealer's hands, which can tell how many miss a holding.
//
// It keeps, for each set of cards, how many of the hands contain it. Those that share no card with
// a holding are a signed sum over the holding's subsets. The hands come a whole pattern at a time,
// so all the sets of a pattern have the same count, and one number serves them.
class Collection {
  public:
    Collection(const Problem& problem, const Patterns& patterns, Symmetry symmetry,
               std::vector<std::uint32_t>& memory)
        : numbering_(patterns.numbering()),
          hidden_(problem.dealer_hidden()),
          held_(problem.hole_cards),
          most_(std::min(hidden_, held_)),
          renamings_(symmetry.size()),
          places_(patterns.places(symmetry, most_).data()) {
        memory.assign(patterns.smaller_than(symmetry, most_ + 1), 0);
        containing_ = memory.data();
    }

    void add(CardSet leader, std::uint32_t hands) {
        each_subset(leader, hidden_, [&](Patterns::Place place, int) {
            containing_[place.pattern] += hands * place.repeats;
        });
    }

    std::uint32_t missing(CardSet holding) const {
        std::uint32_t sum = 0;
        each_subset(holding, held_, [&](Patterns::Place place, int size) {
            sum += size % 2 ? 0 - containing_[place.pattern] : containing_[place.pattern];
        });
        return sum / renamings_;
    }

  private:
    // Calls visit(place, size) for each subset of up to `most_` cards. Unrolled for each size.
    template <int kCount = 0, class Visit>
    void each_subset(CardSet set, int count, Visit visit) const {
        if constexpr (kCount < Patterns::kLargest)
            if (count > kCount) return each_subset<kCount + 1>(set, count, visit);
        extend<kCount, 0>(0, set, visit);
    }

    template <int kLeft, int kSize, class Visit>
    [[gnu::always_inline]] void extend(std::uint32_t number, CardSet left, Visit& visit) const {
        if constexpr (kLeft == 0) {
            visit(places_[number], kSize);
        } else {
            const CardSet rest = left & (left - 1);
            extend<kLeft - 1, kSize>(number, rest, visit);
            if (kSize < most_)
                extend<kLeft - 1, kSize + 1>(number + numbering_.terms(left)[kSize], rest, visit);
        }
    }

    const Numbering& numbering_;
    const int hidden_, held_, most_;
    const unsigned renamings_;
    const Patterns::Place* places_;
    std::uint32_t* containing_;  // times `renamings_`
};

// Goes up through both sides' hands in order of value.
void sweep_up(Collection dealt, std::span<const Entry> dealer, std::span<const Entry> player,
              Value qualifier, Standing* standings) {
    auto next = dealer.begin();
    const auto add_below = [&](int value) {
        const auto from = next;
        for (; next != dealer.end() && next->value < value; ++next)
            dealt.add(next->cards, next->number);
        return next != from;
    };
    const auto meet = [&](std::span<const Entry> hands) {
        for (auto first = hands.begin(), last = first; first != hands.end(); first = last) {
            add_below(first->value);
            for (; last != hands.end() && last->value == first->value; ++last)
                standings[last->number].below = dealt.missing(last->cards);
            const bool any_tie = add_below(first->value + 1);
            for (const Entry& hand : std::span(first, last)) {
                Standing& standing = standings[hand.number];
                standing.not_above = any_tie ? dealt.missing(hand.cards) : standing.below;
            }
        }
    };
    const auto middle = std::ranges::lower_bound(player, qualifier, {}, &Entry::value);
    meet({player.begin(), middle});
    add_below(qualifier);
    for (const Entry& hand : player)
        standings[hand.number].unqualified = next == dealer.begin() ? 0 : dealt.missing(hand.cards);
    meet({middle, player.end()});
}

// Calls visit(hand) for each way to add so many of the cards to a hand.
template <class Visit>
void each_hand(std::span<const Hand> cards, int more, Hand hand, const Visit& visit) {
    if (more == 0) return visit(hand);
    if (more == 1) {
        for (const Hand card : cards) visit(hand + card);
        return;
    }
    for (std::size_t last = more - 1; last < cards.size(); ++last)
        each_hand(cards.first(last), more - 1, hand + cards[last], visit);
}

std::uint32_t count_below(std::span<const std::int16_t> values, int bound) {
    std::uint32_t count = 0;
    for (const std::int16_t value : values) count += value < static_cast<std::int16_t>(bound);
    return count;
}

}  // namespace

std::size_t Showdowns::bytes_each(const Scene& scene) {
    const Problem& problem = scene.problem;
    if (!problem.dealer_cards) return 0;
    return scene.board_count(problem.stage_count()) * problem.final_lanes() *
           standings_each(problem) * sizeof(Standing);
}

void Showdowns::prepare(const Scene& scene, std::size_t holdings, int threads) {
    stride_ = bytes_each(scene) / sizeof(Standing);
    standings_.resize(std::max(standings_.size(), holdings * stride_));
    scratch_.resize(threads);
}

void Showdowns::sweep(const Scene& scene, std::span<const Holding> holdings,
                      const Patterns& patterns, Symmetry symmetry, const Work& work) {
    const Problem& problem = scene.problem;
    if (!problem.dealer_cards) return;
    prepare(scene, holdings.size(), work.threads);
    const int end = problem.stage_count(), fresh = scene.fresh[end], lanes = problem.final_lanes();
    const std::size_t each = standings_each(problem);
    const std::vector<Pattern>& boards = patterns.of_size(symmetry, fresh);

    // A holding on any board of the pattern is, under other names, a holding on its leader.
    const auto list_player = [&](CardSet leader, std::vector<Entry>& entries) {
        entries.clear();
        std::vector<CardSet> done;
        for (const Renaming& renaming : symmetry.renamings()) {
            const CardSet cards = renaming(leader);
            if (std::ranges::count(done, cards)) continue;
            done.push_back(cards);
            const Renaming back = renaming.inverse();
            const std::size_t index = scene.boards.index_of(fresh, cards);
            const Hand board = scene.board(end, index);
            for (std::size_t number = 0; number < holdings.size(); ++number) {
                const Holding& holding = holdings[number];
                if (holding.cards() & cards) continue;
                const auto values = holding.values(problem, board);
                for (int lane = 0; lane < lanes; ++lane) {
                    const std::size_t place = number * stride_ + (index * lanes + lane) * each;
                    entries.push_back(
                        {back(holding.cards()), static_cast<std::uint32_t>(place), values[lane]});
                }
            }
        }
    };
    const auto list_dealer = [&](CardSet leader, std::size_t standing,
                                 std::vector<Entry>& entries) {
        entries.clear();
        const Dealer dealer(problem, scene.known.dealer, scene.known_board[end] + hand_of(leader));
        const CardSet live = scene.live & ~leader;
        for (const Pattern& hidden :
             patterns.of_size(symmetry.after(leader), problem.dealer_hidden())) {
            if (hidden.leader & ~live || !counts_in(scene, standing, hidden.leader)) continue;
            const std::size_t before = entries.size();
            dealer.each_value(hand_of(hidden.leader), [&](Value value) {
                if (entries.size() > before && entries.back().value == value) {
                    entries.back().number += hidden.sets;
                } else {
                    entries.push_back({hidden.leader, hidden.sets, value});
                }
            });
        }
    };

    work.share(boards.size(), [&](std::size_t number, int worker) {
        const CardSet leader = boards[number].leader;
        if (leader & ~scene.live) return;
        Scratch& own = scratch_[worker];
        list_player(leader, own.player);
        sort_by_value(own.player, own.spare);
        for (std::size_t standing = 0; standing < each && !own.player.empty(); ++standing) {
            list_dealer(leader, standing, own.dealer);
            sort_by_value(own.dealer, own.spare);
            sweep_up({problem, patterns, symmetry.after(leader), own.containing}, own.dealer,
                     own.player, qualifier_of(problem, standing), standings_.data() + standing);
        }
    });
}

void Showdowns::deal_out(const Scene& scene, std::span<const Holding> holdings, const Work& work) {
    const Problem& problem = scene.problem;
    if (!problem.dealer_cards) return;
    prepare(scene, holdings.size(), work.threads);
    const int end = problem.stage_count(), lanes = problem.final_lanes();
    const std::size_t each = standings_each(problem);

    work.share(scene.board_count(end), [&](std::size_t index, int worker) {
        const Hand board = scene.board(end, index);
        std::array<Hand, kCards> live;
        std::size_t left = 0;
        for (CardSet cards = scene.live & ~board.bits(); cards; cards &= cards - 1)
            live[left++] = Hand::of(first_of(cards));

        const Dealer dealer(problem, scene.known.dealer, board);
        std::vector<std::int16_t>& values = scratch_[worker].values;
        values.resize(scene.continuations[end]);
        for (std::size_t standing = 0; standing < each; ++standing) {
            std::int16_t* next = values.data();
            each_hand({live.data(), left}, problem.dealer_hidden(), {}, [&](Hand hidden) {
                if (!counts_in(scene, standing, hidden.bits())) return;
                dealer.each_value(hidden,
                                  [&](Value value) { *next++ = static_cast<std::int16_t>(value); });
            });
            const std::span dealt(values.data(), next);
            const std::uint32_t unqualified = count_below(dealt, qualifier_of(problem, standing));
            for (std::size_t number = 0; number < holdings.size(); ++number) {
                const auto own = holdings[number].values(problem, board);
                for (int lane = 0; lane < lanes; ++lane)
                    standings_[number * stride_ + (index * lanes + lane) * each + standing] = {
                        count_below(dealt, own[lane]), count_below(dealt, own[lane] + 1),
                        unqualified};
            }
        }
    });
}

}  // namespace dh::general
