// Lanes of coroutines, with a channel between neighbours.
#pragma once

#include "loop.hpp"

namespace on_cobalt {

inline Task feed(Channel& out, Share share) {
  for (uint64_t index = share.from; index < share.to; index++) co_await out.write(index);
  co_return {};
}

inline Task add_one(Channel& in, Channel& out, uint64_t messages) {
  for (; messages > 0; messages--) {
    uint64_t message = co_await in.read() + 1;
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
  std::vector<std::shared_ptr<Channel>> channels(shares.size() * (stages + 1));
  for (auto& channel : channels) channel = new_channel(slots);
  return [=] {
    std::vector<Task> tasks;
    auto next = channels.begin();
    for (Share share : shares) {
      uint64_t messages = share.to - share.from;
      tasks.push_back(feed(**next, share));
      for (uint64_t stage = 0; stage < stages; stage++, next++) {
        tasks.push_back(add_one(*next[0], *next[1], messages));
      }
      tasks.push_back(add_up(**next++, messages));
    }
    return join(tasks);
  };
}

}  // namespace on_cobalt
