// The fork-join families on a port of the project's work-first pool, lib/tuned/forks.
#include <atomic>
#include <chrono>
#include <cstdlib>
#include <thread>
#include <vector>

#include "forkjoin/families.hpp"

using harness::Answer;
using harness::Pass;

// It lives in the frame that forked it, so not even a stolen fork is allocated.
struct Fork {
  void (*run)(const void* function);
  const void* function;
  std::atomic<bool> done = false;
};

// One worker's forks that have not been joined. Only the oldest is on offer to thieves.
struct alignas(128) Forks {
  // No family's tree is near this deep, even with a thief's work on top of a join.
  static constexpr int kMost = 1 << 16;

  std::atomic<Fork*> offer = nullptr;
  int depth = 0;
  int offered = 0;
  Fork* slots[kMost];

  void push(Fork* fork) {
    if (depth == kMost) std::abort();
    slots[depth++] = fork;
    replenish();
  }

  // Whether nobody took the newest fork.
  bool take_back() {
    if (--depth >= offered) {
      replenish();
      return true;
    }
    offered = depth;
    return offer.exchange(nullptr, std::memory_order_acquire) != nullptr;
  }

  void replenish() {
    if (offer.load(std::memory_order_relaxed) == nullptr && offered < depth) [[unlikely]] {
      offer.store(slots[offered++], std::memory_order_release);
    }
  }

  Fork* steal() {
    if (offer.load(std::memory_order_relaxed) == nullptr) return nullptr;
    return offer.exchange(nullptr, std::memory_order_acquire);
  }
};

struct WorkFirst {
  // The same as in Pool.java.
  static constexpr std::chrono::microseconds kSpin{100}, kNap{50};

  // Never freed, as the detached workers outlive main.
  static inline std::vector<Forks>* victims;
  static inline std::atomic<bool> working = false;
  static inline thread_local Forks* own;

  // The calling thread is one of the workers.
  static Pass pass(int threads, Pass root) {
    if (victims == nullptr) {
      victims = new std::vector<Forks>(threads);
      own = &victims->front();
      for (int index = 1; index < threads; index++) std::thread(work, index).detach();
    }
    return [root] {
      working = true;
      working.notify_all();
      Answer answer = root();
      working = false;
      return answer;
    };
  }

  template <class Forked>
  static void both(const Forked& forked, const auto& inlined) {
    Fork fork{[](const void* function) { (*static_cast<const Forked*>(function))(); }, &forked};
    Forks& forks = *own;
    forks.push(&fork);
    inlined();
    if (forks.take_back()) {
      forked();
    } else {
      help_until(fork.done, true);
    }
  }

  static Answer fork_join(int children, const auto& child, int first = 0) {
    if (first == children - 1) return child(first);
    Answer forked, rest;
    both([&] { forked = child(first); }, [&] { rest = fork_join(children, child, first + 1); });
    return forked + rest;
  }

  static void work(int index) {
    own = &(*victims)[index];
    while (true) {
      working.wait(false);
      help_until(working, false);
    }
  }

  [[gnu::noinline]] static void help_until(const std::atomic<bool>& flag, bool enough) {
    using std::chrono::steady_clock;
    auto idle_since = steady_clock::now();
    size_t victim = own - victims->data();
    while (flag.load(std::memory_order_acquire) != enough) {
      victim = (victim + 1) % victims->size();
      if (Fork* stolen = (*victims)[victim].steal()) {
        stolen->run(stolen->function);
        stolen->done.store(true, std::memory_order_release);
        idle_since = steady_clock::now();
      } else if (victim == 0 && steady_clock::now() - idle_since > kSpin) {
        std::this_thread::sleep_for(kNap);
      }
    }
  }
};

int main(int argc, char** argv) { return run_fork_join<WorkFirst>(argc, argv); }
