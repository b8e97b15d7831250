// What a node at the cutoff does: three plain loops, or with the tweak vector the tiles of
// forkjoin+vector.java. A JIT compiler uses the vectors that the CPU has, so these do too.
#pragma once

#include <cstddef>
#include <cstdint>

namespace matmul {

using Leaf = void (*)(const int32_t* a, const int32_t* b, int32_t* c, size_t side, size_t stride);

#if defined(__x86_64__) && defined(__GLIBC__)
[[gnu::target_clones("avx2", "default")]]
#endif
static void
loops(const int32_t* a, const int32_t* b, int32_t* __restrict c, size_t side, size_t stride) {
  for (size_t i = 0; i < side; i++) {
    for (size_t k = 0; k < side; k++) {
      for (size_t j = 0; j < side; j++) c[i * stride + j] += a[i * stride + k] * b[k * stride + j];
    }
  }
}

// A tile is 4 rows of 2 vectors. A larger one would spill from the 16 registers of AVX2.
constexpr size_t kTileRows = 4, kTileVectors = 2;

template <size_t kLanes>
[[gnu::always_inline]] inline void tiles(const int32_t* a, const int32_t* b, int32_t* c,
                                         size_t side, size_t stride) {
  typedef int32_t Vector __attribute__((vector_size(4 * kLanes), aligned(4), may_alias));
  if (side % (kTileVectors * kLanes) != 0) return loops(a, b, c, side, stride);
  for (size_t i = 0; i < side; i += kTileRows) {
    for (size_t j = 0; j < side; j += kTileVectors * kLanes) {
      Vector sums[kTileRows][kTileVectors] = {};
      for (size_t k = 0; k < side; k++) {
        const Vector* of_b = reinterpret_cast<const Vector*>(b + k * stride + j);
        for (size_t row = 0; row < kTileRows; row++) {
          int32_t factor = a[(i + row) * stride + k];
          for (size_t at = 0; at < kTileVectors; at++) sums[row][at] += of_b[at] * factor;
        }
      }
      for (size_t row = 0; row < kTileRows; row++) {
        Vector* of_c = reinterpret_cast<Vector*>(c + (i + row) * stride + j);
        for (size_t at = 0; at < kTileVectors; at++) of_c[at] += sums[row][at];
      }
    }
  }
}

#if defined(__x86_64__)
[[gnu::target("avx512f")]] inline void tiles_512(const int32_t* a, const int32_t* b, int32_t* c,
                                                 size_t side, size_t stride) {
  tiles<16>(a, b, c, side, stride);
}

[[gnu::target("avx2")]] inline void tiles_256(const int32_t* a, const int32_t* b, int32_t* c,
                                              size_t side, size_t stride) {
  tiles<8>(a, b, c, side, stride);
}
#endif

inline Leaf widest_tiles() {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx512f")) return tiles_512;
  if (__builtin_cpu_supports("avx2")) return tiles_256;
#endif
  return tiles<4>;
}

}  // namespace matmul
