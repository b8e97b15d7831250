// Lanes of coroutines, with a channel between neighbours.
#pragma once

#include "loop.hpp"
#include "traffic.hpp"

namespace on_cobalt {

inline Task feed(Channel& out, Share share) {
  for (uint64_t index = share.from; index < share.to; index++) co_await out.write(index);
  co_return {};
}

inline Task relay(Channel& in, Channel& out, uint64_t messages, uint64_t work) {
  for (; messages > 0; messages--) {
    uint64_t message = (mix(co_await in.read(), work) & INT64_MAX) + 1;
    co_await out.write(message);
  }
  co_return {};
}

inline Task add_up(Channel& in, uint64_t messages) {
  Answer total;
  while (total.ops < messages) total += {1, co_await in.read()};
  co_return total;
}

inline Pass prepare_pipeline(Job& job) {
  auto shares = split(job.size, job.count("lanes", 1000, 1));
  uint64_t stages = job.count("stages", 0, 0), slots = capacity(job, 16);
  uint64_t work = job.count("work", 0, 0);
  std::vector<std::shared_ptr<Channel>> channels(shares.size() * (stages + 1));
  for (auto& channel : channels) channel = new_channel(slots);
  return [=] {
    std::vector<Task> tasks;
    auto next = channels.begin();
    for (Share share : shares) {
      uint64_t messages = share.to - share.from;
      tasks.push_back(feed(**next, share));
      for (uint64_t stage = 0; stage < stages; stage++, next++) {
        tasks.push_back(relay(*next[0], *next[1], messages, work));
      }
      tasks.push_back(add_up(**next++, messages));
    }
    return join(tasks);
  };
}

}  // namespace on_cobalt
