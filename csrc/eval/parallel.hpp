// Numbered tasks shared among threads, with progress and cancellation.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <functional>
#include <future>
#include <vector>

namespace dh {

// Hears the share of the work that is done, from 0 to 1, on the calling thread about twenty times
// a second. It cancels the work by throwing.
using Progress = std::function<void(double)>;

// Calls task(index, worker) once for each index below `count`, with worker below `threads`.
// An exception from a task or from `progress` stops the rest and is thrown again here.
template <class Task>
void parallel_for(std::size_t count, int threads, const Progress& progress, Task task) {
    std::atomic<std::size_t> next{0}, done{0};
    std::vector<std::future<void>> workers;  // each waits for its thread when it is destroyed
    const auto work = [&](int worker) {
        try {
            for (std::size_t index; (index = next++) < count; ++done) task(index, worker);
        } catch (...) {
            next = count;
            throw;
        }
    };
    try {
        for (std::size_t worker = 0; worker < std::min<std::size_t>(threads, count); ++worker)
            workers.push_back(std::async(std::launch::async, work, static_cast<int>(worker)));
        for (auto& worker : workers) {
            while (worker.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready)
                if (progress) progress(static_cast<double>(done) / static_cast<double>(count));
            worker.get();
        }
    } catch (...) {
        next = count;
        throw;
    }
}

}  // namespace dh
