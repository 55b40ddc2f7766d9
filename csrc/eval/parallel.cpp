#include "eval/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <vector>

namespace dh {

void share_tasks(std::size_t count, int threads, const Progress& progress, void* task,
                 void (*call)(void* task, std::size_t index, int worker)) {
    std::atomic<std::size_t> next{0}, done{0};
    std::vector<std::future<void>> workers;  // each waits for its thread when it is destroyed
    const auto work = [&](int worker) {
        try {
            for (std::size_t index; (index = next++) < count; ++done) call(task, index, worker);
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
