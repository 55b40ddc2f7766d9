#include "general/play.hpp"

#include <algorithm>
#include <stdexcept>
#include <unordered_map>
#include <utility>

#include "eval/deck.hpp"

namespace dh::general {
namespace {

// A shared deal is played out on this many boards. Valuing it costs the same however many there
// are, and the mean of several varies less.
constexpr int kRunouts = 64;

Deck deck_of(const Problem& problem) {
    Deck deck;
    deck.remove(cards_of(~problem.deck()));
    return deck;
}

void draw(Deck& deck, Random& random, int count, std::vector<Card>& cards) {
    while (count--) cards.push_back(deck.draw(random));
}

// Removes some cards from the front, and returns them.
std::span<const Card> take(std::span<const Card>& cards, int count) {
    return std::exchange(cards, cards.subspan(count)).first(count);
}

}  // namespace

Play::Play(Problem problem, const Work& work) : problem_(std::move(problem)), starts_(problem_) {
    if (!problem_.board_seen.empty())
        throw std::invalid_argument("play with a board card seen early cannot be kept");
    {
        const Scene scene(problem_, starts_.glimpses()[0].known);
        const Induction layout(scene);
        choices_each_ = layout.choices().size();
        for (int stage = 0; stage < problem_.stage_count(); ++stage)
            first_choice_[stage] = layout.place_of(stage, 0, 0, 0);
    }
    for (const Glimpse& glimpse : starts_.glimpses()) {
        choices_.emplace_back(starts_.holdings(glimpse).size() * choices_each_);
        boards_.emplace_back(problem_.deck() & ~glimpse.known.all());
        if (work.progress) work.progress(0);
    }
    solution_ = solve(problem_, starts_, work, [&](int, Start start, Count, Induction& induction) {
        std::ranges::copy(induction.choices(),
                          choices_[start.glimpse].data() + start.holding * choices_each_);
    });
}

template <class Visit>
Play::Ending Play::walk(const Located& seat, std::span<const Card> board, Visit visit) const {
    const Choice* kept = choices_[seat.start.glimpse].data() + seat.start.holding * choices_each_;
    const Numbering& boards = boards_[seat.start.glimpse];
    for (int stage = 0, node = problem_.root, lane = 0;; ++stage) {
        const int face_up = problem_.stages[stage].face_up, lanes = problem_.lanes(stage);
        const std::size_t index =
            boards.of(seat.renaming(set_of(board.first(face_up)))) - boards.first(face_up);
        Choice choice = kept[first_choice_[stage] + (index * problem_.nodes(stage) + node) * lanes +
                             (lanes > 1 ? seat.lanes[lane] : 0)];
        if (problem_.lanes(stage + 1) > 1)
            choice.lane = static_cast<std::uint8_t>(
                std::ranges::find(seat.lanes, int{choice.lane}) - seat.lanes.begin());
        visit(stage, node, lane, choice);
        const Option& option = problem_.stages[stage].nodes[node].options[choice.option];
        if (option.folds() || stage + 1 == problem_.stage_count()) return {&option, choice.lane};
        node = option.next;
        lane = choice.lane;
    }
}

// The cards are the dealer's, the board, and then each seat's.
Pay Play::net_of(std::span<const Card> cards, int seats) const {
    const auto dealer = take(cards, problem_.dealer_cards);
    const auto board = take(cards, problem_.board_cards);
    const Hand whole = Hand::of(board);
    const Value against = dealer.empty() ? 0 : dealer_value(problem_, dealer, whole);
    Pay net = 0;
    while (seats--) {
        const Holding holding(problem_, set_of(take(cards, problem_.hole_cards)));
        const Located seat = starts_.locate(holding, dealer.first(problem_.dealer_seen), board);
        const auto [option, lane] = walk(seat, board, [](int, int, int, Choice) {});
        if (option->folds()) {
            net += option->fold_pay;
            continue;
        }
        const Payoffs& table = problem_.payoffs[option->next];
        const Value value = holding.values(problem_, whole)[lane];
        const auto line = std::ranges::upper_bound(problem_.lines, value) - problem_.lines.begin();
        const bool qualified = table.calls >= 0 ? calls(problem_.calls[table.calls], set_of(dealer))
                                                : dealer.empty() || against >= problem_.qualifier;
        const Result result = value > against ? kWin : value == against ? kTie : kLoss;
        net += table.by_line[line - 1][qualified][result];
    }
    return net;
}

void Play::check_seats(int seats) const {
    const int cards = seats * problem_.hole_cards + problem_.dealer_cards + problem_.board_cards;
    if (seats < 1 || seats > kMaxSeats || cards > std::popcount(problem_.deck()))
        throw std::invalid_argument("so many seats cannot be dealt to");
}

std::map<Pay, Count> Play::simulate(std::uint64_t seed, Count first_block, Count deals, int seats,
                                    const Work& work) const {
    check_seats(seats);
    const int dealt = problem_.dealer_cards + problem_.board_cards + seats * problem_.hole_cards;
    std::vector<std::unordered_map<Pay, Count>> by_worker(work.threads);
    work.share((deals + kDealsPerBlock - 1) / kDealsPerBlock, [&](Count block, int worker) {
        Random random(seed, first_block + block);
        Deck deck = deck_of(problem_);
        const unsigned whole = deck.size();
        std::vector<Card> cards;
        for (Count left = std::min(kDealsPerBlock, deals - block * kDealsPerBlock); left--;) {
            deck.restore(whole);
            cards.clear();
            draw(deck, random, dealt, cards);
            ++by_worker[worker][net_of(cards, seats)];
        }
    });
    std::map<Pay, Count> nets;
    for (const auto& part : by_worker)
        for (const auto& [net, count] : part) nets[net] += count;
    return nets;
}

std::vector<Pay> Play::nets_of(std::span<const Card> cards, int seats) const {
    check_seats(seats);
    const int held = seats * problem_.hole_cards;
    std::vector<Card> deal(held + problem_.dealer_cards + problem_.board_cards);
    if (cards.size() % deal.size()) throw std::invalid_argument("the last deal is not whole");
    std::vector<Pay> nets;
    while (!cards.empty()) {
        const auto given = take(cards, static_cast<int>(deal.size()));
        problem_.check_cards(given, deal.size());
        std::ranges::rotate_copy(given, given.begin() + held, deal.begin());
        nets.push_back(net_of(deal, seats));
    }
    return nets;
}

// A seat plays as it would alone. At each of its decisions every choice is valued exactly, with all
// the seats' cards out of the deck and best play afterwards. What the choices made give up, summed
// over the round, is on average what sharing gains.
double Play::sharing_gain(std::span<const Card> cards, int seats) const {
    check_seats(seats);
    const std::size_t held = seats * problem_.hole_cards + problem_.dealer_seen;
    const std::size_t size = problem_.board_cards;
    problem_.check_cards(cards.first(std::min(held, cards.size())), held);
    const std::size_t runouts = size ? (cards.size() - held) / size : 1;
    if (!runouts) throw std::invalid_argument("a deal needs a board");

    const CardSet dead = set_of(cards.first(held));
    std::vector<Holding> holdings;
    for (int seat = 0; seat < seats; ++seat)
        holdings.emplace_back(problem_, set_of(take(cards, problem_.hole_cards)));
    const auto shown = take(cards, problem_.dealer_seen);
    for (std::size_t runout = 0; runout < runouts; ++runout) {
        const auto board = cards.subspan(runout * size, size);
        problem_.check_cards(board, size);
        if (set_of(board) & dead) throw std::invalid_argument("a board card is held");
    }
    const Scene scene(problem_, {{shown.begin(), shown.end()}}, 0, dead);
    Showdowns showdowns;
    showdowns.deal_out(scene, holdings, {});
    Induction induction(scene);

    double gain = 0;
    for (int seat = 0; seat < seats; ++seat) {
        induction.solve(holdings[seat], showdowns.of(seat));
        const Located located = starts_.locate(holdings[seat], shown, {});
        for (std::size_t runout = 0; runout < runouts; ++runout) {
            const auto board = cards.subspan(runout * size, size);
            walk(located, board, [&](int stage, int number, int lane, Choice alone) {
                const int fresh = scene.fresh[stage];
                const Spot spot =
                    induction.spot(stage, scene.boards.index_of(fresh, set_of(board.first(fresh))));
                const Node& node = problem_.stages[stage].nodes[number];
                const Pay lost = spot.choose(node, lane).value -
                                 spot.value(node.options[alone.option], alone.lane);
                gain += static_cast<double>(lost) / static_cast<double>(scene.continuations[stage]);
            });
        }
    }
    return gain / seats / static_cast<double>(runouts);
}

std::vector<double> Play::sharing_gains(std::uint64_t seed, Count first, std::size_t deals,
                                        int seats, const Work& work) const {
    check_seats(seats);
    std::vector<double> gains(deals);
    work.share(deals, [&](std::size_t number, int) {
        Random random(seed, first + number);
        Deck deck = deck_of(problem_);
        std::vector<Card> cards;
        draw(deck, random, seats * problem_.hole_cards + problem_.dealer_seen, cards);
        const unsigned left = deck.size();
        for (int runouts = problem_.stage_count() > 1 ? kRunouts : 1; runouts--;) {
            draw(deck, random, problem_.board_cards, cards);
            deck.restore(left);
        }
        gains[number] = sharing_gain(cards, seats);
    });
    return gains;
}

}  // namespace dh::general
