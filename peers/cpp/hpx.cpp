// The fork-join families on HPX's futures. Each task is a user-level thread with a stack.
#include <array>
#include <hpx/local/future.hpp>
#include <hpx/local/init.hpp>
#include <hpx/runtime_local/run_as_hpx_thread.hpp>

#include "forkjoin/families.hpp"

using harness::Answer;
using harness::Pass;

struct Hpx {
  static inline bool started = false;

  // The root runs on a worker, while the main thread sleeps.
  static Pass pass(int threads, Pass root) {
    if (!std::exchange(started, true)) {
      // The runner has chosen the CPUs. With a guard page for each stack, a large tree would pass
      // the kernel's limit on mappings.
      static std::string words[] = {"hpx", "--hpx:threads=" + std::to_string(threads),
                                    "--hpx:bind=none", "--hpx:ini=hpx.stacks.use_guard_pages=0"};
      static std::vector<char*> arguments;
      for (std::string& word : words) arguments.push_back(word.data());
      arguments.push_back(nullptr);
      hpx::local::start(nullptr, std::size(words), arguments.data());
    }
    return [root] { return hpx::threads::run_as_hpx_thread(root); };
  }

  static void both(const auto& forked, const auto& inlined) {
    hpx::future<void> done = hpx::async([&forked] { forked(); });
    inlined();
    done.get();
  }

  static Answer fork_join(int children, const auto& child) {
    std::array<hpx::future<Answer>, nqueens::kLargest> forked;
    for (int index = 0; index < children - 1; index++) {
      forked[index] = hpx::async([&child, index] { return child(index); });
    }
    Answer total = child(children - 1);
    for (int index = children - 2; index >= 0; index--) total += forked[index].get();
    return total;
  }
};

int main(int argc, char** argv) {
  int status = run_fork_join<Hpx>(argc, argv);
  if (Hpx::started) {
    hpx::post([] { hpx::local::finalize(); });
    hpx::local::stop();
  }
  return status;
}
