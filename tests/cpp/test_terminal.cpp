// Data that is short, damaged, newer or unsound. The argument is the folder of stored files.
#include <algorithm>
#include <cstring>
#include <random>

#include "../stored/v3/game.h"
#include "expect.hpp"
#include "fuzz_data.hpp"

namespace {

// After an error, none of what these were given may have changed.
dh_status load(const Bytes& data) {
    static std::vector<char> memory(1 << 15, 7);
    const dh_game* loaded = nullptr;
    const dh_status status =
        dh_load_game(data.data(), data.size(), memory.data(), memory.size(), &loaded);
    EXPECT(!status || (!loaded && memory[64] == 7 && memory[1000] == 7));
    if (!status) std::ranges::fill(memory, 7);
    return status;
}

dh_status restore_seat(const Bytes& data) {
    dh_any_seat seat{};
    const dh_status status = dh_restore_seat(&game, data.data(), data.size(), &seat);
    EXPECT(!status == (seat.ante.numerator > 0));
    return status;
}

dh_status restore_meters(const Bytes& data) {
    dh_meters meters{}, zero{};
    const dh_status status = dh_restore_meters(&game, data.data(), data.size(), &meters, nullptr);
    EXPECT(!status == (std::memcmp(&meters, &zero, sizeof zero) != 0));
    return status;
}

void each_fault_has_its_code(const Bytes& whole, dh_status read(const Bytes&)) {
    EXPECT(read(whole) == DH_OK);
    for (std::size_t size = 0; size < whole.size(); ++size)
        EXPECT(read(Bytes(whole.begin(), whole.begin() + size)) == DH_ERROR_SHORT_DATA);
    for (std::size_t place = 0; place < whole.size(); place += place < 64 ? 1 : 7) {
        Bytes data = whole;
        data[place] ^= 1 << place % 8;
        const dh_status status = read(data);
        if (place < 4) {
            EXPECT(status == DH_ERROR_BAD_DATA);
        } else {
            EXPECT(status == DH_ERROR_DAMAGED_DATA || (place / 4 == 2 && status));
        }
    }
    Bytes longer = whole, newer = whole;
    longer.push_back(1);
    EXPECT(read(longer) == DH_ERROR_DAMAGED_DATA);
    EXPECT(read(sealed(longer)) == DH_ERROR_BAD_DATA);
    ++newer[4];
    EXPECT(read(sealed(newer)) == DH_ERROR_NEWER_DATA);
}

// Numbers are moved by one, or given a value at an edge; or bytes are put in or taken out.
void fuzz(const Bytes& whole, int tries) {
    const auto last = std::find_if(whole.rbegin() + 4, whole.rend(), [](int byte) { return byte; });
    const std::size_t used = whole.rend() - last - 12, before = accepted;
    std::mt19937 random(1);
    for (int tried = 0; tried < tries; ++tried) {
        Bytes data = whole;
        for (int changes = 1 + random() % 3 / 2; changes--;) {
            // A game's deal is near its start, and its decisions and side bets are at its end.
            const std::size_t reach = random() % 3 ? std::min<std::size_t>(used, 300) : used;
            const std::size_t step = random() % reach;
            const auto place = data.begin() + 12 + (random() % 2 ? step : used - 1 - step);
            const uint8_t values[]{0, 1, 2, 14, 126, uint8_t(*place + 2), uint8_t(*place - 2)};
            if (const unsigned way = random() % 10; way < std::size(values)) {
                *place = values[way];
            } else if (way == 7) {
                data.erase(place);
            } else {
                *place = 0x7f & random();
                data.insert(place, 1 + random() % 9, 0xfe);
            }
        }
        LLVMFuzzerTestOneInput(data.data(), data.size());
    }
    EXPECT(accepted > before + tries / 50 && accepted < before + tries);
}

// A number that was the largest or the least allowed is then just out of bounds. A table's rows of
// six mostly repeat, and the repeats are passed over.
void nudge_each_number(const Bytes& whole) {
    for (std::size_t place = 12; place < whole.size() - 4; ++place) {
        const bool is_in_a_run = place > 200 && whole[place] == whole[place - 6];
        for (const int step : {2, -2, 6}) {
            Bytes data = whole;
            data[place] += step;
            if (!is_in_a_run) LLVMFuzzerTestOneInput(data.data(), data.size());
        }
    }
}

void a_game_needs_its_room(const Bytes& data) {
    std::size_t room;
    const dh_game* loaded = nullptr;
    EXPECT(dh_game_room(data.data(), data.size(), &room) == DH_OK);
    std::vector<char> memory(room);
    EXPECT(dh_load_game(data.data(), data.size(), memory.data(), room - 1, &loaded) ==
           DH_ERROR_NO_ROOM);
    EXPECT(dh_load_game(nullptr, 9, memory.data(), room, &loaded) == DH_ERROR_NULL_POINTER);
    EXPECT(dh_load_game(data.data(), data.size(), nullptr, room, &loaded) == DH_ERROR_NULL_POINTER);
    EXPECT(dh_game_room(data.data(), data.size(), nullptr) == DH_ERROR_NULL_POINTER && !loaded);
    EXPECT(dh_load_game(data.data(), data.size(), memory.data(), room, &loaded) == DH_OK);
    EXPECT(!std::strcmp(loaded->rules_hash, game.rules_hash));
}

}  // namespace

int main(int, char** arguments) {
    const std::string stored = arguments[1];
    const Bytes data = read_file(stored + "/v3/game.dhg"),
                seat = read_file(stored + "/v3/seat.bin"),
                meters = read_file(stored + "/v3/meters.bin");
    a_game_needs_its_room(data);
    each_fault_has_its_code(data, load);
    each_fault_has_its_code(seat, restore_seat);
    each_fault_has_its_code(meters, restore_meters);
    EXPECT(load(seat) == DH_ERROR_BAD_DATA && restore_seat(meters) == DH_ERROR_BAD_DATA);
    const Bytes standard = read_file(stored + "/../../examples/game.dhg");
    nudge_each_number(standard);
    for (const Bytes& whole : {data, standard, seat, meters}) fuzz(whole, 1000);
}
