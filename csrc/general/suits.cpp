#include "general/suits.hpp"

#include <algorithm>

namespace dh::general {
namespace {

// In a leader, each suit's ranks are, as a number, no less than those of a like suit before it.
class LeaderLister {
  public:
    LeaderLister(CardSet deck, Symmetry symmetry, std::vector<Pattern>& out)
        : deck_(deck), symmetry_(symmetry), out_(out) {
        for (unsigned ranks = 0; ranks < 1u << kRanks; ++ranks)
            if (!(ranks & ~ranks_in(deck, 0)))
                by_size_[std::popcount(ranks)].push_back(static_cast<RankSet>(ranks));
    }

    // Adds `left` cards to a set, from this suit and those before it.
    void extend(CardSet set, int suit, int left) {
        if (!left) return out_.push_back({set, symmetry_.size() / symmetry_.after(set).size()});
        if (suit < 0) return;
        if (!ranks_in(deck_, suit)) return extend(set, suit - 1, left);
        const bool bounded = symmetry_.like_previous(suit + 1);
        for (int size = suit ? 0 : left; size <= left; ++size)
            for (const RankSet ranks : by_size_[size]) {
                if (bounded && ranks > ranks_in(set, suit + 1)) break;
                extend(set | CardSet{ranks} << 16 * suit, suit - 1, left - size);
            }
    }

  private:
    CardSet deck_;
    Symmetry symmetry_;
    std::vector<Pattern>& out_;
    std::array<std::vector<RankSet>, kRanks + 1> by_size_;
};

}  // namespace

Renaming Renaming::inverse() const {
    Renaming back;
    for (std::uint8_t suit = 0; suit < kSuits; ++suit) back.names[names[suit]] = suit;
    return back;
}

Renaming Renaming::then(const Renaming& second) const {
    Renaming both;
    for (int suit = 0; suit < kSuits; ++suit) both.names[suit] = second.names[names[suit]];
    return both;
}

const std::vector<Renaming>& Symmetry::renamings() const {
    static const auto by_kind = [] {
        std::array<std::vector<Renaming>, kKinds> lists;
        Renaming renaming;
        do {
            unsigned crossed = 0;  // the gaps between neighbours that some suit moves across
            for (int suit = 0; suit < kSuits; ++suit)
                crossed |= ((1u << suit) - 1) ^ ((1u << renaming.names[suit]) - 1);
            for (unsigned kind = 0; kind < kKinds; ++kind)
                if (!(crossed & ~kind)) lists[kind].push_back(renaming);
        } while (std::ranges::next_permutation(renaming.names).found);
        return lists;
    }();
    return by_kind[alike_];
}

Symmetry Symmetry::after(CardSet leader) const {
    unsigned equal = 0;
    for (int suit = 0; suit + 1 < kSuits; ++suit)
        equal |= unsigned{ranks_in(leader, suit) == ranks_in(leader, suit + 1)} << suit;
    return Symmetry(alike_ & equal);
}

Renaming Symmetry::to_leader(CardSet set) const {
    Renaming renaming;
    for (int high = 1; high < kSuits; ++high)
        for (int low = high - 1; low >= 0 && like_previous(low + 1); --low) {
            const bool swapped = ranks_in(set, low) > ranks_in(set, high);
            renaming.names[low] += swapped;
            renaming.names[high] -= swapped;
        }
    return renaming;
}

const std::vector<Pattern>& Patterns::of_size(Symmetry symmetry, int size) const {
    Lazy<Pattern>& lazy = patterns_[symmetry.kind()].at(size);
    std::call_once(lazy.made,
                   [&] { LeaderLister(deck_, symmetry, lazy.list).extend(0, kSuits - 1, size); });
    return lazy.list;
}

std::size_t Patterns::smaller_than(Symmetry symmetry, int size) const {
    std::size_t count = 0;
    while (size--) count += of_size(symmetry, size).size();
    return count;
}

const std::vector<Patterns::Place>& Patterns::places(Symmetry symmetry, int most) const {
    Lazy<Place>& lazy = places_[symmetry.kind()].at(most);
    std::call_once(lazy.made, [&] {
        lazy.list.resize(numbering_.first(most + 1));
        std::uint32_t number = 0;
        for (int size = 0; size <= most; ++size)
            for (const auto& [leader, sets] : of_size(symmetry, size)) {
                const Place place{number++, symmetry.size() / sets};
                for (const Renaming& renaming : symmetry.renamings())
                    lazy.list[numbering_.of(renaming(leader))] = place;
            }
    });
    return lazy.list;
}

}  // namespace dh::general
