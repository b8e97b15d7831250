// Speaks the protocol of docs/protocol.md, as lib/harness does on the JVM.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>

namespace harness {

using Clock = std::chrono::steady_clock;
using Nanos = std::chrono::nanoseconds;

// What a pass, or a task within it, counted and summed.
struct Answer {
  uint64_t ops = 0;
  uint64_t checksum = 0;

  Answer operator+(Answer other) const { return {ops + other.ops, checksum + other.checksum}; }
  Answer& operator+=(Answer other) { return *this = *this + other; }
  bool operator==(const Answer&) const = default;
};

// Thrown when a run has no result. The status is "skipped" or "invalid".
struct Stop {
  std::string status;
  std::string reason;
};

// Thrown when the process must end with this status and no result.
struct Failure {
  int exit_status;
  std::string message;
};

// The protocol's command line.
struct Request {
  std::string family;
  uint64_t size = 0;
  int threads = 1;
  std::map<std::string, std::string> params;
  std::set<std::string> tweaks;
  uint64_t warmup_passes = 1;
  Nanos warmup_least = std::chrono::milliseconds(200);
  Nanos warmup_most = std::chrono::seconds(1);
  Nanos measuring = std::chrono::seconds(1);
  std::string result;
  bool verify = false;
  // The folder of the pipes, if it is to take turns.
  std::string turns;

  static Request parse(int argc, char** argv);
};

// What a family is asked to do, and where it leaves what it saw. A parameter that was given and
// not read while preparing skips the run, so that no result names a setting it ignored.
struct Job : Request {
  std::set<std::string> params_read = {};
  std::set<std::string> tweaks_in_force = {};
  // How many latencies each bucket has, by its highest value in nanoseconds.
  std::map<uint64_t, uint64_t> latencies = {};
  // The sum and the count of each one's values.
  std::map<std::string, std::pair<double, int>> metrics = {};
  // What the pass saw under --verify, as JSON.
  std::string trace = {};

  std::string param(const std::string& name, const std::string& fallback);
  uint64_t count(const std::string& name, uint64_t fallback, uint64_t least);
  // Whether a tweak is on. One that was given and not asked about ends the process.
  bool tweak(const std::string& name);
  // Ends the process unless the size keeps the family's rule.
  void require_size(bool kept, const std::string& rule) const;
  // Only one thread at a time may call it. Warm-up passes are discarded.
  void latency(Nanos took);
  // Records a figure of the family's own. Its mean over the timed passes is reported. Only one
  // thread at a time may call it.
  void metric(const std::string& name, double value);
};

// One execution of the work: all of it is on the clock.
using Pass = std::function<Answer()>;

// Sets up one pass, off the clock. It is called before every pass.
using Prepare = Pass (*)(Job&);

using Now = Clock::time_point (*)();

// Measures the requested family by this clock, and returns the result as JSON.
std::string reply(const Request& request, const std::map<std::string, Prepare>& families, Now now);

// Measures the family that the command line names, writes the result and returns the exit status.
int run(int argc, char** argv, const std::map<std::string, Prepare>& families);

}  // namespace harness
