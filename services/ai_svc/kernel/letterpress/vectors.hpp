// Arithmetic on many numbers at once, and the choice of instructions for it.
#pragma once

#include <cstdint>

#if defined(__x86_64__)
#include <immintrin.h>
#define LETTERPRESS_AVX2 __attribute__((target("avx2,bmi,bmi2,fma,popcnt")))
#endif

namespace letterhall::letterpress {

// The compiler maps these onto whatever registers it has. They are never passed by value, since
// the calling convention would then depend on the instructions.
using Floats8 = float __attribute__((vector_size(32), aligned(32)));
using Sets4 = std::uint64_t __attribute__((vector_size(32), aligned(8)));
using Bytes32 = std::uint8_t __attribute__((vector_size(32), aligned(32)));

#ifdef LETTERPRESS_AVX2
inline bool has_avx2() {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
           __builtin_cpu_supports("fma");
}

template <class Work>
LETTERPRESS_AVX2 __attribute__((flatten)) void run_with_avx2(Work& work) {
    work();
}
#else
inline bool has_avx2() { return false; }
#endif

// Runs `work`, which is compiled twice with all that it calls: with AVX2 and without.
template <class Work>
void run([[maybe_unused]] bool avx2, Work work) {
#ifdef LETTERPRESS_AVX2
    if (avx2) return run_with_avx2(work);
#endif
    work();
}

}  // namespace letterhall::letterpress
