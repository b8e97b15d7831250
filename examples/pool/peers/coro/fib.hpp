// A coroutine for every node of the naive recursion. The file's name says which family it is.
#pragma once

#include "../cpp/harness/harness.hpp"
#include "pool.hpp"

using harness::Answer;

inline Task<Answer> fib(Pool& pool, uint64_t k) {
  if (k < 2) co_return {1, k};
  Task<Answer> forked = fib(pool, k - 1).forked_on(pool);
  Task<Answer> inlined = fib(pool, k - 2);
  Answer total = co_await inlined;
  total += co_await forked;
  co_return total + Answer{1, 0};
}

inline harness::Pass prepare_fib(harness::Job& job) {
  static Pool pool(job.threads);
  return [k = job.size] { return fib(pool, k).forked_on(pool).wait(); };
}
