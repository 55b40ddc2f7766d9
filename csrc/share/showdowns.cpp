#include "share/showdowns.hpp"

namespace dh::share {

using namespace solve;

TableShowdowns::TableShowdowns(const Problem& problem) : problem_(problem), levels_(problem) {
    for (const RankPairs& calls : problem.calls) not_calling_.push_back(not_calling(calls));
    const auto steps = [](const std::array<Pay, kResults>& pay) {
        return Steps{pay[kLoss], pay[kTie] - pay[kLoss], pay[kWin] - pay[kTie]};
    };
    for (const ByShowdown<Pay>& table : problem.payoffs) {
        prices_.emplace_back();
        for (const auto& [unqualified, qualified] : table) {
            const Steps any = steps(qualified), own = steps(unqualified);
            prices_.back().push_back(
                {any, {own.loss - any.loss, own.tie - any.tie, own.win - any.win}});
        }
    }
}

void TableShowdowns::set_view(std::span<const Card> holdings, std::optional<Card> shown, int suit) {
    shown_.reset();
    if (shown) shown_ = kind_of(*shown, suit);
    kinds_.clear();
    for (const Card card : holdings) kinds_.push_back(kind_of(card, suit));
    played_.resize(problem_.hole_cards == 2 ? kinds_.size() / 2 : kinds_.size());
}

void TableShowdowns::value(const KindCounts& board, const ByKind& left, double* nets) {
    const DealerCards dealer{problem_.dealer, left, shown_};
    levels_.set(board);
    find_levels();
    count_hands(levels_, dealer, any_cards_, all_);
    for (std::size_t table = 0; table < problem_.payoffs.size(); ++table) {
        if (not_calling_.empty() && table == 0) {
            vectorized([&, most = all_[levels_.unqualified()]] {
                for (std::size_t n = 0; n < all_.size(); ++n)
                    unqualified_[n] = smaller(all_[n], most);
            });
        } else if (!not_calling_.empty() &&
                   (table == 0 || problem_.calls[table] != problem_.calls[table - 1])) {
            count_hands(levels_, dealer, not_calling_[table], unqualified_);
        }
        nets = write_nets(prices_[table], nets);
    }
}

void TableShowdowns::find_levels() {
    const std::size_t holdings = kinds_.size() / problem_.hole_cards;
    const CardKind* hole = kinds_.data();
    std::uint8_t* const played = played_.data();
    if (problem_.hole_cards == 2) {
        for (std::size_t n = 0; n < holdings; ++n, hole += 2)
            played[n] = levels_.with(hole[0])[hole[1]];
    } else {
        for (std::size_t n = 0; n < holdings; ++n, hole += 3) {
            const std::uint8_t ab = levels_.with(hole[0])[hole[1]],
                               ac = levels_.with(hole[0])[hole[2]],
                               bc = levels_.with(hole[1])[hole[2]];
            played[n] = larger(ab, ac);
            played[holdings + n] = larger(ab, bc);
            played[2 * holdings + n] = larger(ac, bc);
        }
    }
}

double* TableShowdowns::write_nets(const std::vector<Prices>& prices, double* nets) const {
    const int top = levels_.size();
    std::array<Pay, kMaxLines> if_lost;
    for (std::size_t line = 0; line < prices.size(); ++line)
        if_lost[line] =
            prices[line].any.loss * all_[top] + prices[line].unqualified.loss * unqualified_[top];
    for (const std::size_t level : played_) {
        const std::size_t line = levels_.pay_class(static_cast<int>(level)) / 2u;
        const auto& [any, unqualified] = prices[line];
        *nets++ = static_cast<double>(
            if_lost[line] + any.tie * all_[level + 1] + any.win * all_[level] +
            unqualified.tie * unqualified_[level + 1] + unqualified.win * unqualified_[level]);
    }
    return nets;
}

}  // namespace dh::share
