// The solver's tables are columns, with a row for each situation. A row has one number or four: its
// lanes.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <cstring>
#include <limits>
#include <new>
#include <type_traits>
#include <utility>
#include <vector>

#include "solve/vectorized.hpp"

namespace dh::solve {

// Once the point is set a situation has a number for each of the three points, padded to four so
// that they fill a vector. Before that, and with two hole cards, it has one.
inline constexpr int kPointLanes = 4;

constexpr int lanes_used(int width) { return width == kPointLanes ? 3 : 1; }

template <class Loop>
concept TakesBytes = requires(Loop loop) { loop.template operator()<1, 16>(); };

// A loop with its width filled in, which is then ready for `vectorized`.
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

// Unsigned numbers that are added as one vector, and wrap around. Pass them by reference: code
// compiled for different instruction sets disagrees on how to pass a vector by value.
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

// Grows a column to hold so many numbers, with room for a vector to run past the last.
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

}  // namespace dh::solve
