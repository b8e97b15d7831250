// A 10-way tree of tasks.
#pragma once

#include "../harness/harness.hpp"

namespace skynet {

using harness::Answer;

constexpr int kBranches = 10;

inline Answer alone(uint64_t first, uint64_t leaves) {
  if (leaves == 1) return {1, first};
  uint64_t each = leaves / kBranches;
  Answer total{1, 0};
  for (int child = 0; child < kBranches; child++) total += alone(first + child * each, each);
  return total;
}

template <class Pool>
Answer node(uint64_t first, uint64_t leaves, uint64_t cutoff) {
  if (leaves == 1 || leaves <= cutoff) return alone(first, leaves);
  uint64_t each = leaves / kBranches;
  auto child = [=](int index) { return node<Pool>(first + index * each, each, cutoff); };
  return Answer{1, 0} + Pool::fork_join(kBranches, child);
}

template <class Pool>
harness::Pass prepare(harness::Job& job) {
  uint64_t leaves = job.size, cutoff = job.count("cutoff", 0, 0);
  uint64_t rest = leaves;
  while (rest % kBranches == 0) rest /= kBranches;
  job.require_size(rest == 1, "a power of 10");
  return Pool::pass(job.threads, [=] { return node<Pool>(0, leaves, cutoff); });
}

}  // namespace skynet
