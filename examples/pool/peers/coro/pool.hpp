// A small pool for C++20 coroutines. It stands where your library would, and is not built for
// speed.
#pragma once

#include <atomic>
#include <condition_variable>
#include <coroutine>
#include <future>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

class Pool {
 public:
  explicit Pool(int threads) {
    while (threads-- > 0) workers_.emplace_back([this](std::stop_token stop) { work(stop); });
  }

  void post(std::coroutine_handle<> task) {
    std::lock_guard held(lock_);
    ready_.push_back(task);
    posted_.notify_one();
  }

 private:
  // Newest first, so that little of a tree is alive.
  void work(std::stop_token stop) {
    std::unique_lock held(lock_);
    while (posted_.wait(held, stop, [this] { return !ready_.empty(); })) {
      std::coroutine_handle<> task = ready_.back();
      ready_.pop_back();
      held.unlock();
      task.resume();
      held.lock();
    }
  }

  std::mutex lock_;
  std::condition_variable_any posted_;
  std::vector<std::coroutine_handle<>> ready_;
  std::vector<std::jthread> workers_;
};

// It starts when it is forked or awaited, and must be awaited exactly once.
template <class Value>
struct Task {
  struct promise_type;
  using Handle = std::coroutine_handle<promise_type>;

  struct Ending : std::suspend_always {
    std::coroutine_handle<> await_suspend(Handle task) noexcept {
      promise_type& ended = task.promise();
      return ended.other_came.exchange(true) ? ended.awaiter : std::noop_coroutine();
    }
  };

  struct promise_type {
    Value value;
    std::coroutine_handle<> awaiter;
    // Of the task's end and its awaiter, the second to come goes on.
    std::atomic<bool> other_came = false;

    Task get_return_object() { return {Handle::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    Ending final_suspend() noexcept { return {}; }
    void return_value(Value result) { value = result; }
    void unhandled_exception() { std::terminate(); }
  };

  Handle handle;
  bool forked = false;

  Task forked_on(Pool& pool) {
    pool.post(handle);
    return {handle, true};
  }

  bool await_ready() { return false; }

  std::coroutine_handle<> await_suspend(std::coroutine_handle<> awaiter) {
    // Once the flag is set, another worker may resume the awaiter and destroy this object.
    std::coroutine_handle<> next = handle;
    if (forked) next = std::noop_coroutine();
    handle.promise().awaiter = awaiter;
    return handle.promise().other_came.exchange(true) ? awaiter : next;
  }

  Value await_resume() {
    Value result = handle.promise().value;
    handle.destroy();
    return result;
  }

  // Blocks a thread that is no worker until the task has ended.
  Value wait() {
    std::promise<Value> result;
    std::future<Value> ended = result.get_future();
    deliver(*this, std::move(result));
    return ended.get();
  }

 private:
  struct Detached {
    struct promise_type {
      Detached get_return_object() { return {}; }
      std::suspend_never initial_suspend() { return {}; }
      std::suspend_never final_suspend() noexcept { return {}; }
      void return_void() {}
      void unhandled_exception() { std::terminate(); }
    };
  };

  static Detached deliver(Task task, std::promise<Value> result) {
    result.set_value(co_await task);
  }
};
