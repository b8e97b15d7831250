// Round trips between two coroutines.
#pragma once

#include "pipeline.hpp"

namespace on_cobalt {

inline Task ping(Channel& there, Channel& back, Job& job) {
  uint64_t trip = 0, token = 0;
  for (; trip < job.size; trip++) {
    bool timed = trip % kTimedEvery == 0;
    auto start = timed ? Clock::now() : Clock::time_point();
    co_await there.write(++token);
    token = co_await back.read();
    if (timed) job.latency(Clock::now() - start);
  }
  co_return {trip, token};
}

inline Pass prepare_pingpong(Job& job) {
  auto there = new_channel(capacity(job, 1)), back = new_channel(capacity(job, 1));
  return [=, &job] {
    std::vector<Task> tasks;
    tasks.push_back(relay(*there, *back, job.size, 0));
    tasks.push_back(ping(*there, *back, job));
    return join(tasks);
  };
}

}  // namespace on_cobalt
