// dh_self_test: this build's values against figures that owe nothing to it.
#include <array>
#include <cstdint>

#include "eval/proof.hpp"
#include "include/double_holdem.h"

namespace dh::kit {
namespace {

// They are odd, so one wrong value among all the hands always changes a checksum.
constexpr CardWeights kWeights = [] {
    CardWeights weights{};
    std::uint64_t last = 0;
    for (auto& weight : weights)
        weight = (last = last * 6364136223846793005 + 1442695040888963407) | 1;
    return weights;
}();

// Of five, six and seven cards. They come from the rules of poker by combinatorics, with no
// evaluator: tests/evaluator/test_c_interface.py works them out again.
constexpr std::uint64_t kChecksums[]{0xa82b13e736baecb0, 0x4f1d4958bf3e7210, 0xe457b0977b0cfd60};

constexpr std::size_t kVHands = 200'000;  // for each size of board

bool every_hand_is_right(int size) {
    std::uint64_t checksum = 0;
    for (Card top = 0; top < kCards; ++top) {
        for (Card second = 0; second < top; ++second) {
            const HandWalk walk(size, top, second, kWeights, [](Value) {});
            if (walk.disagreements) return false;
            checksum += walk.checksum;
        }
    }
    return checksum == kChecksums[size - 5];
}

}  // namespace
}  // namespace dh::kit

dh_status dh_self_test(void) {
    for (int size = 5; size <= 7; ++size)
        if (dh::count_v_disagreements(size - 2, dh::kit::kVHands, 0) ||
            !dh::kit::every_hand_is_right(size))
            return DH_ERROR_SELF_TEST;
    return DH_OK;
}
