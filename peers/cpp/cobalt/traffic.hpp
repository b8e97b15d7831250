// The messages of one pass, with the work parameter and the trace of --verify.
#pragma once

#include <deque>

#include "loop.hpp"

namespace on_cobalt {

inline uint64_t mix(uint64_t z, uint64_t steps) {
  for (; steps > 0; steps--) {
    z += 0x9E3779B97F4A7C15;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    z ^= z >> 31;
  }
  return z;
}

struct Traffic {
  Job& job;
  uint64_t work = job.count("work", 0, 0);
  uint64_t sent = 0;
  uint64_t buffered = 0;
  std::deque<std::vector<uint64_t>> received = {};

  uint64_t message(uint64_t index) const { return mix(index, work) & INT64_MAX; }

  Answer read(uint64_t message, std::vector<uint64_t>& seen) const {
    if (job.verify) seen.push_back(message);
    return {1, mix(message, work)};
  }

  // Call it once the senders have started, and before any receiver has.
  void stall() {
    if (job.verify) settle();
    buffered = sent;
  }

  void leave_trace() const {
    if (!job.verify) return;
    std::string lists;
    for (const auto& seen : received) {
      std::string list;
      for (uint64_t message : seen) list += (list.empty() ? "" : ",") + std::to_string(message);
      lists += (lists.empty() ? "[" : ",[") + list + "]";
    }
    job.trace = R"({"received":[)" + lists + R"(],"buffered":)" + std::to_string(buffered) + "}";
  }
};

}  // namespace on_cobalt
