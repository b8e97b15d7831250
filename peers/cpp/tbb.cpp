// The fork-join families on oneTBB.
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_invoke.h>
#include <oneapi/tbb/task_arena.h>

#include "forkjoin/families.hpp"

using harness::Answer;
using harness::Pass;

struct Tbb {
  // Without a context to share, every fork would make and register one of its own.
  static inline tbb::task_group_context context;

  // The calling thread joins the arena, as one of its threads.
  static Pass pass(int threads, Pass root) {
    static tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    static tbb::task_arena arena(threads);
    arena.initialize();
    return [root] { return arena.execute(root); };
  }

  // It spawns its first function and runs the second. Both tasks stay on the stack.
  static void both(const auto& forked, const auto& inlined) {
    tbb::parallel_invoke(forked, inlined, context);
  }

  static Answer fork_join(int children, const auto& child, int first = 0) {
    if (first == children - 1) return child(first);
    Answer forked, rest;
    both([&] { forked = child(first); }, [&] { rest = fork_join(children, child, first + 1); });
    return forked + rest;
  }
};

int main(int argc, char** argv) { return run_fork_join<Tbb>(argc, argv); }
