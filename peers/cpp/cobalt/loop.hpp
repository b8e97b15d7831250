// The one event loop, and what every family needs of it.
#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/cobalt/channel.hpp>
#include <boost/cobalt/promise.hpp>
#include <boost/cobalt/this_thread.hpp>
#include <memory_resource>
#include <vector>

#include "../harness/harness.hpp"

namespace on_cobalt {

namespace asio = boost::asio;
namespace cobalt = boost::cobalt;
using harness::Answer;
using harness::Clock;
using harness::Job;
using harness::Pass;

// It starts at once, and runs until it first has to wait.
using Task = cobalt::promise<Answer>;
using Channel = cobalt::channel<uint64_t>;

// A prime, so that the samples do not fall in step with a scheduler's periodic checks.
constexpr uint64_t kTimedEvery = 17;

// With the pool of frames that Cobalt's own main has, and with no locks.
inline asio::io_context& loop() {
  static cobalt::pmr::unsynchronized_pool_resource frames;
  static asio::io_context context(BOOST_ASIO_CONCURRENCY_HINT_UNSAFE);
  cobalt::this_thread::set_default_resource(&frames);
  cobalt::this_thread::set_executor(context.get_executor());
  return context;
}

// Runs until no task can go on.
inline void settle() {
  loop().restart();
  loop().run();
}

inline Answer join(std::vector<Task>& tasks) {
  settle();
  Answer total;
  for (Task& task : tasks) {
    if (!task.ready()) throw harness::Failure{1, "a task still waits, and none can wake it"};
    total += task.get();
  }
  return total;
}

inline uint64_t capacity(Job& job, uint64_t fallback) {
  if (job.param("capacity", "") == "unbounded") {
    throw harness::Stop{"skipped", "Cobalt has no unbounded channel"};
  }
  return job.count("capacity", fallback, 0);
}

template <class Message = uint64_t>
auto new_channel(uint64_t capacity) {
  return std::make_shared<cobalt::channel<Message>>(capacity, loop().get_executor());
}

struct Share {
  uint64_t from, to;
};

inline std::vector<Share> split(uint64_t n, uint64_t parts) {
  auto start = [&](uint64_t part) { return n / parts * part + std::min(part, n % parts); };
  std::vector<Share> shares;
  for (uint64_t part = 0; part < parts; part++) shares.push_back({start(part), start(part + 1)});
  return shares;
}

}  // namespace on_cobalt
