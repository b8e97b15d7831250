// A line-by-line port of lib/tuned/forks, so that the two differ in their language alone.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

namespace workfirst {

class Forks;

using Body = uint64_t (*)(Forks& forks, const void* item, uint64_t first, uint64_t second);

struct Slot {
  Body body;
  const void* item;
  uint64_t first, second;
};

struct Offer {
  Slot slot;
  uint64_t result = 0;
  std::atomic<bool> done = false;
};

// Never freed, as the detached workers outlive main.
inline std::vector<Forks>* victims;
inline std::atomic<bool> working = false;
inline std::atomic<int> idle_workers = 0;

class alignas(128) Forks {
 public:
  void fork(Body body, const void* item, uint64_t first, uint64_t second) {
    if (depth_ == kMost) std::abort();
    slots_[depth_++] = {body, item, first, second};
    if (needs_offers()) [[unlikely]] {
      offer_oldest();
    }
  }

  // Whether nobody took the newest fork. Otherwise the next step is await_stolen.
  bool take_back() {
    if (--depth_ < offered_) [[unlikely]] {
      return take_back_offered();
    }
    if (needs_offers() && offered_ < depth_) [[unlikely]] {
      offer_oldest();
    }
    return true;
  }

  [[gnu::noinline]] uint64_t await_stolen() {
    Offer* stolen = made_[depth_];
    idle_workers++;
    help_until(stolen->done, true);
    idle_workers--;
    uint64_t result = stolen->result;
    delete stolen;
    return result;
  }

  void help_until(const std::atomic<bool>& flag, bool enough) {
    using std::chrono::steady_clock;
    auto idle_since = steady_clock::now();
    size_t victim = this - victims->data();
    while (flag.load(std::memory_order_acquire) != enough) {
      victim = (victim + 1) % victims->size();
      if (Offer* stolen = (*victims)[victim].steal()) {
        idle_workers--;
        auto [body, item, first, second] = stolen->slot;
        stolen->result = body(*this, item, first, second);
        stolen->done.store(true, std::memory_order_release);
        idle_workers++;
        idle_since = steady_clock::now();
      } else if (victim == 0 && steady_clock::now() - idle_since > kSpin) {
        std::this_thread::sleep_for(kNap);
      }
    }
  }

 private:
  // No family's tree is near this deep, even with a thief's work on top of a join.
  static constexpr int kMost = 1 << 14;

  // The same as in Pool.java.
  static constexpr std::chrono::microseconds kSpin{100}, kNap{50};

  bool needs_offers() const { return on_offer_.load(std::memory_order_relaxed) < enough_offers_; }

  [[gnu::noinline]] void offer_oldest() {
    enough_offers_ = std::max(1, idle_workers.load());
    std::lock_guard guard(lock_);
    for (; offered_ < depth_ && needs_offers(); offered_++, on_offer_++) {
      offers_.push_back(made_[offered_] = new Offer{slots_[offered_]});
    }
  }

  [[gnu::noinline]] bool take_back_offered() {
    offered_ = depth_;
    std::lock_guard guard(lock_);
    if (offers_.empty()) return false;
    delete offers_.back();
    offers_.pop_back();
    on_offer_--;
    return true;
  }

  Offer* steal() {
    if (on_offer_.load(std::memory_order_relaxed) == 0) return nullptr;
    std::lock_guard guard(lock_);
    if (offers_.empty()) return nullptr;
    Offer* oldest = offers_.front();
    offers_.pop_front();
    on_offer_--;
    return oldest;
  }

  std::atomic<int> on_offer_ = 0;
  int depth_ = 0, offered_ = 0, enough_offers_ = 1;
  Slot slots_[kMost];
  Offer* made_[kMost];

  // Java has a lock-free deque here. Either is used only when an offer is made or taken.
  std::mutex lock_;
  std::deque<Offer*> offers_;
};

// Runs the root with the calling thread as one of the workers.
inline auto invoke(int threads, const auto& root) {
  if (victims == nullptr) {
    victims = new std::vector<Forks>(threads);
    idle_workers = threads - 1;
    for (int index = 1; index < threads; index++) {
      std::thread([index] {
        while (true) {
          working.wait(false);
          (*victims)[index].help_until(working, false);
        }
      }).detach();
    }
  }
  working = true;
  working.notify_all();
  auto result = root(victims->front());
  working = false;
  return result;
}

}  // namespace workfirst
