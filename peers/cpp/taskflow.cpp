// The fork-join families on Taskflow's task groups, which it offers for recursion.
#include <array>
#include <numeric>
#include <optional>
#include <taskflow/taskflow.hpp>

#include "forkjoin/families.hpp"

using harness::Answer;
using harness::Pass;

struct Taskflow {
  static inline std::optional<tf::Executor> executor;

  // The root runs on a worker, while the main thread sleeps.
  static Pass pass(int threads, Pass root) {
    if (!executor) executor.emplace(threads);
    return [root] { return executor->async(root).get(); };
  }

  static void both(const auto& forked, const auto& inlined) {
    tf::TaskGroup group = executor->task_group();
    // A std::function holds a reference in place, where a larger closure would go to the heap.
    group.silent_async([&forked] { forked(); });
    inlined();
    group.corun();
  }

  static Answer fork_join(int children, const auto& child) {
    std::array<Answer, nqueens::kLargest> answers;
    auto compute = [&](int index) { answers[index] = child(index); };
    tf::TaskGroup group = executor->task_group();
    for (int index = 0; index < children - 1; index++) {
      group.silent_async([&compute, index] { compute(index); });
    }
    compute(children - 1);
    group.corun();
    return std::accumulate(answers.begin(), answers.begin() + children, Answer{});
  }
};

int main(int argc, char** argv) { return run_fork_join<Taskflow>(argc, argv); }
