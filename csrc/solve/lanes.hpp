// Columns of numbers, and the choice of vector instructions for the loops over them.
#pragma once

#include <algorithm>
#include <cassert>
#include <compare>
#include <cstdint>
#include <cstring>
#include <limits>
#include <new>
#include <type_traits>
#include <utility>
#include <vector>

#include "eval/cpu.hpp"

namespace dh::solve {

template <int VectorBytes, class Loop>
void run_loop(Loop& loop) {
    if constexpr (std::is_invocable_v<Loop&>) {
        loop();
    } else {
        loop.template operator()<VectorBytes>();
    }
}

#if !DH_HAS_AVX2
#define DH_FOR_AVX512
#else
#define DH_FOR_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define DH_FOR_AVX512 \
    __attribute__((target("avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi,bmi,bmi2,popcnt")))

template <class Loop>
[[gnu::flatten]] DH_FOR_AVX2 void run_avx2(Loop loop) {
    run_loop<32>(loop);
}

template <class Loop>
[[gnu::flatten]] DH_FOR_AVX512 void run_avx512(Loop loop) {
    run_loop<64>(loop);
}
#endif

// Runs a loop that is written once and compiled for AVX-512, AVX2 and the baseline processor. The
// loop may take the bytes in a vector as a template argument.
template <class Loop>
void vectorized(Loop loop) {
#if DH_HAS_AVX2
    static const int bytes = use_avx512() ? 64 : use_avx2() ? 32 : 16;
    if (bytes == 64) return run_avx512(loop);
    if (bytes == 32) return run_avx2(loop);
#endif
    run_loop<16>(loop);
}

// Before a loop in which no turn reads what another writes.
//
// Clang is not told. Its pragma also demands a vectorized loop, and warns wherever it makes none.
#if defined(__GNUC__) && !defined(__clang__)
#define DH_INDEPENDENT_ROWS _Pragma("GCC ivdep")
#else
#define DH_INDEPENDENT_ROWS
#endif

// Before a loop that does so little in a turn that counting the turns would be much of its work.
#ifdef __GNUC__
#define DH_UNROLL _Pragma("GCC unroll 4")
#define DH_UNROLL_ALL _Pragma("GCC unroll 16")
#else
#define DH_UNROLL
#define DH_UNROLL_ALL
#endif

// Before a loop of one vector, which GCC would otherwise unroll before it sees that.
#if defined(__GNUC__) && !defined(__clang__)
#define DH_KEEP_LOOP _Pragma("GCC unroll 1")
#else
#define DH_KEEP_LOOP
#endif

// Unlike std::max and std::min these return values, which lets a loop be vectorized.
template <class T>
T larger(T a, T b) {
    return a < b ? b : a;
}
template <class T>
T smaller(T a, T b) {
    return a < b ? a : b;
}

// Asks for the memory some bytes after an address, where there need be none.
inline void prefetch([[maybe_unused]] const void* address, [[maybe_unused]] std::size_t ahead = 0) {
#ifdef __GNUC__
    __builtin_prefetch(reinterpret_cast<void*>(reinterpret_cast<std::uintptr_t>(address) + ahead),
                       0, 2);
#endif
}

// Once the point is set a situation has a number for each of the three points, padded to four so
// that they fill a vector. Before that, and with two hole cards, it has one.
inline constexpr int kPointLanes = 4;

constexpr int lanes_used(int width) { return width == kPointLanes ? 3 : 1; }

template <class Loop>
concept TakesBytes = requires(Loop loop) { loop.template operator()<1, 16>(); };

template <int Width, class Loop>
struct OfWidth {
    Loop loop;

    template <int Bytes>
    void operator()() const {
        if constexpr (TakesBytes<Loop>) {
            loop.template operator()<Width, Bytes>();
        } else {
            loop.template operator()<Width>();
        }
    }
};

// The same as `vectorized`, for a loop whose first template argument is a column's width.
template <class Loop>
void vectorized(int width, Loop loop) {
    if (width == 1) return vectorized(OfWidth<1, Loop>{loop});
    vectorized(OfWidth<kPointLanes, Loop>{loop});
}

// Calls run.operator()<n>() for a number from 0 to 5, so that loops of n turns are unrolled.
template <class Run>
void with_count(int n, const Run& run) {
    [&]<int... N>(std::integer_sequence<int, N...>) {
        (void)((n == N && (run.template operator()<N>(), true)) || ...);
    }(std::make_integer_sequence<int, 6>{});
}

template <class T, int Width>
struct LaneStorage {
    using Type = T[Width];
};

#ifdef __GNUC__
template <class T, int Width>
    requires(Width > 1)
struct LaneStorage<T, Width> {
    typedef T Type __attribute__((vector_size(sizeof(T) * Width), may_alias));
};
#define DH_MAY_ALIAS [[gnu::may_alias]]
#else
#define DH_MAY_ALIAS
#endif

// Unsigned numbers that move together, and wrap around. Pass them by reference: the compilations of
// a loop disagree on how to pass a vector.
template <class T, int Width>
struct DH_MAY_ALIAS alignas(sizeof(T) * Width) Lanes {
    static_assert(std::is_unsigned_v<T>);
    typename LaneStorage<T, Width>::Type lanes;

    T& operator[](int i) { return reinterpret_cast<T*>(&lanes)[i]; }
    const T& operator[](int i) const { return reinterpret_cast<const T*>(&lanes)[i]; }

    // this += other * times
    void add(const Lanes& other, std::int32_t times = 1) {
        if constexpr (kIsVector) {
            lanes += other.lanes * static_cast<T>(times);
        } else {
            for (int i = 0; i < Width; ++i)
                lanes[i] += static_cast<T>(std::uint64_t{other.lanes[i]} * static_cast<T>(times));
        }
    }

    void add(const Lanes& other, const Lanes& times) {
        if constexpr (kIsVector) {
            lanes += other.lanes * times.lanes;
        } else {
            for (int i = 0; i < Width; ++i)
                lanes[i] += static_cast<T>(std::uint64_t{other.lanes[i]} * times.lanes[i]);
        }
    }

    // The bytes need not be aligned.
    void add_from(const void* bytes) {
        Lanes other;
        std::memcpy(&other.lanes, bytes, sizeof other.lanes);
        add(other);
    }

    void store_to(void* bytes) const { std::memcpy(bytes, &lanes, sizeof lanes); }

    // Fills the lanes with the first few of them, again and again.
    template <int Few>
    void repeat_first() {
        [this]<int... I>(std::integer_sequence<int, I...>) {
            *this = Lanes{{lanes[I % Few]...}};
        }(std::make_integer_sequence<int, Width>{});
    }

    // this = this >> first & mask
    void take_bits(int first, T mask = std::numeric_limits<T>::max()) {
        if constexpr (kIsVector) {
            lanes = lanes >> static_cast<T>(first) & mask;
        } else {
            for (int i = 0; i < Width; ++i) lanes[i] = lanes[i] >> first & mask;
        }
    }

  private:
    static constexpr bool kIsVector = !std::is_array_v<decltype(lanes)>;
};

// A column's numbers, as rows.
template <int Width, class T>
auto* rows_of(T* numbers) {
    using Row = Lanes<std::make_unsigned_t<std::remove_const_t<T>>, Width>;
    return reinterpret_cast<std::conditional_t<std::is_const_v<T>, const Row, Row>*>(numbers);
}

// As many whole rows as fit a vector, and at least one.
template <class T, int Width, int Bytes>
inline constexpr int kRowsAtOnce = std::max<int>(1, Bytes / (Width * sizeof(T)));

template <class T, int Width, int Bytes>
using SomeRows = Lanes<T, Width * kRowsAtOnce<T, Width, Bytes>>;

// The number of a row, below 16,384. It is kept times four, so that a processor finds a row of any
// width without a shift.
class RowNumber {
  public:
    RowNumber(std::size_t row = 0) : times_four_(static_cast<std::uint16_t>(4 * row)) {
        assert(row < 1 << 14);
    }
    operator std::size_t() const { return times_four_ / 4; }

    template <class Row>
    Row& in(Row* rows) const {
        using Byte = std::conditional_t<std::is_const_v<Row>, const char, char>;
        return *reinterpret_cast<Row*>(reinterpret_cast<Byte*>(rows) +
                                       times_four_ * (sizeof(Row) / 4));
    }

  private:
    std::uint16_t times_four_;
};

// Memory that is aligned for any vector, and is not cleared when a column grows.
template <class T>
struct VectorMemory {
    using value_type = T;
    static constexpr std::align_val_t kAlignment{64};

    VectorMemory() = default;
    template <class Other>
    VectorMemory(const VectorMemory<Other>&) {}
    T* allocate(std::size_t n) {
        return static_cast<T*>(::operator new(n * sizeof(T), kAlignment));
    }
    void deallocate(T* memory, std::size_t) { ::operator delete(memory, kAlignment); }
    void construct(T* place) { ::new (static_cast<void*>(place)) T; }
    bool operator==(const VectorMemory&) const = default;
};

// A row of one or four numbers for each situation.
template <class T>
using Column = std::vector<T, VectorMemory<T>>;

// Leaves room for a vector to run past the last number.
template <class T>
T* at_least(Column<T>& column, std::size_t numbers) {
    numbers += 64 / sizeof(T);
    if (column.size() < numbers) column.resize(numbers);
    return column.data();
}

template <class T>
T* zeroed(Column<T>& column, std::size_t numbers) {
    std::memset(at_least(column, numbers), 0, numbers * sizeof(T));
    return column.data();
}

// A sum over all flops, which can pass 64 bits.
struct Wide {
    std::int64_t high = 0;
    std::uint64_t low = 0;

    Wide() = default;
    Wide(std::int64_t number) : high(number >> 63), low(static_cast<std::uint64_t>(number)) {}

    Wide& operator+=(const Wide& other) {
        low += other.low;
        high += other.high + (low < other.low);
        return *this;
    }
    friend Wide operator-(Wide left, const Wide& right) {
        left.high -= right.high + (left.low < right.low);
        left.low -= right.low;
        return left;
    }
    Wide times(std::uint32_t factor) const {
        const std::uint64_t middle = (low >> 32) * factor + ((low & 0xffffffff) * factor >> 32);
        Wide product;
        product.high = high * factor + static_cast<std::int64_t>(middle >> 32);
        product.low = low * factor;
        return product;
    }
    explicit operator double() const {
        if (high < 0) return -static_cast<double>(Wide{} - *this);
        return static_cast<double>(high) * 0x1p64 + static_cast<double>(low);
    }
    auto operator<=>(const Wide&) const = default;
};

}  // namespace dh::solve
