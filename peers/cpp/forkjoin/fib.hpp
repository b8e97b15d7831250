// A task for every fork of the naive recursion.
#pragma once

#include "../harness/harness.hpp"

namespace fib {

using harness::Answer;

inline Answer alone(uint64_t k) {
  return k < 2 ? Answer{1, k} : Answer{1, 0} + alone(k - 1) + alone(k - 2);
}

template <class Pool>
Answer node(uint64_t k, uint64_t cutoff) {
  if (k < 2 || k <= cutoff) return alone(k);
  Answer forked, inlined;
  Pool::both([&] { forked = node<Pool>(k - 1, cutoff); },
             [&] { inlined = node<Pool>(k - 2, cutoff); });
  return Answer{1, 0} + forked + inlined;
}

template <class Pool>
harness::Pass prepare(harness::Job& job) {
  uint64_t k = job.size, cutoff = job.count("cutoff", 0, 0);
  return Pool::pass(job.threads, [=] { return node<Pool>(k, cutoff); });
}

}  // namespace fib
