// One receiver races a read of each of two channels. The read that loses takes nothing.
#pragma once

#include <boost/cobalt/race.hpp>

#include "channel.hpp"

namespace on_cobalt {

inline Task receive_either(Channel& left, Channel& right, Traffic& traffic) {
  auto& seen = traffic.received.emplace_back();
  Answer total;
  while (total.ops < traffic.job.size) {
    auto either = co_await cobalt::race(left.read(), right.read());
    total += traffic.read(visit([](uint64_t message) { return message; }, either), seen);
  }
  co_return total;
}

inline Pass prepare_select(Job& job) {
  auto left = new_channel(capacity(job, 1024)), right = new_channel(capacity(job, 1024));
  auto traffic = std::make_shared<Traffic>(job);
  auto shares = split(job.size, 2);
  return [=] {
    std::vector<Task> tasks;
    tasks.push_back(send_all(*left, *traffic, shares[0]));
    tasks.push_back(send_all(*right, *traffic, shares[1]));
    traffic->stall();
    tasks.push_back(receive_either(*left, *right, *traffic));
    Answer total = join(tasks);
    traffic->leave_trace();
    return total;
  };
}

}  // namespace on_cobalt
