// A request and its reply between two threads, over two semaphores. A semaphore may spin and yield
// before it sleeps, so read the CPU time beside the rate.
#pragma once

#include <semaphore>
#include <thread>

#include "../harness/harness.hpp"

namespace pingpong {

using harness::Answer;
using harness::Clock;

// A prime, so that the samples do not fall in step with a scheduler's periodic checks.
constexpr uint64_t kTimedEvery = 17;

inline Answer bounce(harness::Job& job) {
  std::binary_semaphore asked{0}, answered{0};
  uint64_t token = 0;
  const uint64_t trips = job.size;
  std::thread pong([&, trips] {
    for (uint64_t trip = 0; trip < trips; trip++) {
      asked.acquire();
      token++;
      answered.release();
    }
  });
  uint64_t trip = 0;
  for (; trip < trips; trip++) {
    bool timed = trip % kTimedEvery == 0;
    auto start = timed ? Clock::now() : Clock::time_point();
    token++;
    asked.release();
    answered.acquire();
    if (timed) job.latency(Clock::now() - start);
  }
  pong.join();
  return {trip, token};
}

inline harness::Pass prepare(harness::Job& job) {
  if (job.param("capacity", "1") != "0") {
    throw harness::Stop{"skipped", "C++ has no channel, so its semaphores run only capacity 0"};
  }
  return [&job] { return bounce(job); };
}

}  // namespace pingpong
