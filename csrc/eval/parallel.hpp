// Numbered tasks shared among threads, with progress and cancellation.
#pragma once

#include <cstddef>
#include <functional>

namespace dh {

// Hears the share of the work that is done, from 0 to 1, on the calling thread about twenty times
// a second. It cancels the work by throwing.
using Progress = std::function<void(double)>;

// The work of parallel_for. It is no template, because threads are slow to compile.
void share_tasks(std::size_t count, int threads, const Progress& progress, void* task,
                 void (*call)(void* task, std::size_t index, int worker));

// Calls task(index, worker) once for each index below `count`, with worker below `threads`.
// An exception from a task or from `progress` stops the rest and is thrown again here.
template <class Task>
void parallel_for(std::size_t count, int threads, const Progress& progress, Task task) {
    share_tasks(count, threads, progress, &task, [](void* task, std::size_t index, int worker) {
        (*static_cast<Task*>(task))(index, worker);
    });
}

}  // namespace dh
