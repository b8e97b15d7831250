// A task for every legal position but the last in its row.
#pragma once

#include <array>

#include "../harness/harness.hpp"

namespace nqueens {

using harness::Answer;

constexpr int kLargest = 16;

// The column of each queen placed.
struct Board {
  std::array<int8_t, kLargest> columns = {};
  int placed = 0;
  int side = 0;

  // Whether a queen attacks this column of the next row.
  bool attacks(int column) const {
    for (int row = 0; row < placed; row++) {
      int across = columns[row] - column, down = placed - row;
      if (across == 0 || across == down || across == -down) return true;
    }
    return false;
  }

  Board with(int8_t column) const {
    Board child = *this;
    child.columns[child.placed++] = column;
    return child;
  }
};

template <class Pool>
Answer node(const Board& board, uint64_t cutoff) {
  uint64_t empty_rows = board.side - board.placed;
  if (empty_rows == 0) return {1, 1};
  std::array<int8_t, kLargest> safe;
  int children = 0;
  for (int column = 0; column < board.side; column++) {
    if (!board.attacks(column)) safe[children++] = column;
  }
  auto child = [&](int index) { return node<Pool>(board.with(safe[index]), cutoff); };
  Answer total{1, 0};
  if (children > 1 && empty_rows > cutoff) return total + Pool::fork_join(children, child);
  for (int index = 0; index < children; index++) total += child(index);
  return total;
}

template <class Pool>
harness::Pass prepare(harness::Job& job) {
  job.require_size(job.size <= kLargest, "at most 16");
  Board empty{.side = static_cast<int>(job.size)};
  uint64_t cutoff = job.count("cutoff", 0, 0);
  return Pool::pass(job.threads, [=] { return node<Pool>(empty, cutoff); });
}

}  // namespace nqueens
