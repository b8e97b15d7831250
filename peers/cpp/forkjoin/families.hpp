// The fork-join families, written once for any Pool that has these static functions:
//
//   Pass pass(int threads, Pass root)          runs the root on a pool of so many threads
//   void both(forked, inlined)                 forks one function, calls the other, and joins
//   Answer fork_join(int children, child)      forks child(i) for all but the last i, and sums all
#pragma once

#include "fib.hpp"
#include "matmul.hpp"
#include "nqueens.hpp"
#include "skynet.hpp"

template <class Pool>
int run_fork_join(int argc, char** argv) {
  return harness::run(argc, argv,
                      {{"fib", fib::prepare<Pool>},
                       {"matmul", matmul::prepare<Pool>},
                       {"nqueens", nqueens::prepare<Pool>},
                       {"skynet", skynet::prepare<Pool>}});
}
