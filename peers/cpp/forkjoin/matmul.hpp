// Matrices are multiplied by quadrants.
#pragma once

#include <bit>
#include <vector>

#include "../harness/harness.hpp"
#include "matmul_leaf.hpp"

namespace matmul {

using harness::Answer;
using Matrix = std::vector<int32_t>;

// The work of adding a block of A times one of B to one of C. Each is given by its corner.
struct Block {
  const int32_t* a;
  const int32_t* b;
  int32_t* c;
  size_t side, stride;

  // A(i,k) times B(k,j), for C(i,j).
  Block part(int i, int j, int k) const {
    size_t half = side / 2;
    auto corner = [&](int row, int column) { return (row * stride + column) * half; };
    return {a + corner(i, k), b + corner(k, j), c + corner(i, j), half, stride};
  }
};

template <class Pool>
Answer node(const Block& block, size_t cutoff, Leaf leaf) {
  if (block.side <= cutoff) {
    leaf(block.a, block.b, block.c, block.side, block.stride);
    return {block.side * block.side * block.side, 0};
  }
  Answer total;
  for (int k = 0; k < 2; k++) {
    auto child = [&](int index) {
      return node<Pool>(block.part(index / 2, index % 2, k), cutoff, leaf);
    };
    total += Pool::fork_join(4, child);
  }
  return total;
}

inline Matrix filled(size_t side, auto entry) {
  Matrix matrix(side * side);
  for (size_t at = 0; at < matrix.size(); at++) matrix[at] = entry(at / side, at % side);
  return matrix;
}

inline uint64_t checksum(const Matrix& c, size_t side) {
  uint64_t sum = 0;
  for (size_t i = 0; i < side; i++) {
    for (size_t j = 0; j < side; j++) sum += (i + 1) * (j + 1) * c[i * side + j];
  }
  return sum;
}

template <class Pool>
harness::Pass prepare(harness::Job& job) {
  job.require_size(std::has_single_bit(job.size) && job.size <= 32768, "a power of 2 up to 32768");
  size_t side = job.size, cutoff = job.count("cutoff", 32, 1);
  Leaf leaf = job.tweak("vector") ? widest_tiles() : loops;
  // They serve every pass.
  static const Matrix a = filled(side, [](size_t i, size_t j) { return (3 * i + j) % 11; });
  static const Matrix b = filled(side, [](size_t i, size_t j) { return (i + 5 * j) % 13; });
  static Matrix c;
  c.assign(side * side, 0);
  return Pool::pass(job.threads, [=] {
    uint64_t ops = node<Pool>({a.data(), b.data(), c.data(), side, side}, cutoff, leaf).ops;
    return Answer{ops, checksum(c, side)};
  });
}

}  // namespace matmul
