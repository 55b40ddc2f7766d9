// What the C++ tests share.
#pragma once

#include <cstdio>
#include <cstdlib>

// Unlike assert, it stays in a release build.
#define EXPECT(condition)                                                                \
    do {                                                                                 \
        if (!(condition)) {                                                              \
            std::fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition); \
            std::abort();                                                                \
        }                                                                                \
    } while (false)
