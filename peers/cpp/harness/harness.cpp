// Warms up, times whole passes and writes the result.
#include "harness.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <limits>
#include <numeric>
#include <optional>
#include <sstream>
#include <utility>
#include <vector>

#include "meter.hpp"
#include "turns.hpp"

namespace harness {
namespace {

// The settling rule, with the values of lib/harness/Warmup.java.
constexpr int kWindows = 5;
constexpr double kTolerance = 0.10;

// The nanoseconds of some passes.
using Series = std::vector<int64_t>;

// Makes passes one at a time, and insists that they all give the same answer.
struct Passes {
  Job& job;
  Prepare prepare;
  Now now;
  std::optional<Answer> agreed = {};
  Meter meter{now};

  int64_t one() {
    Pass pass = prepare(job);
    for (const auto& [name, value] : job.params) {
      if (!job.params_read.contains(name)) throw Stop{"skipped", "has no parameter '" + name + "'"};
    }
    for (const auto& name : job.tweaks) {
      if (!job.tweaks_in_force.contains(name)) throw Failure{2, "unknown tweak '" + name + "'"};
    }
    meter.start();
    Answer answer = pass();
    Nanos took = meter.stop();
    if (agreed && *agreed != answer) throw Stop{"invalid", "passes disagree"};
    agreed = answer;
    return took.count();
  }

  Series until(Clock::time_point end) {
    Series times;
    do {
      times.push_back(one());
    } while (now() < end);
    return times;
  }
};

// A JSON string. std::quoted would leave control characters as they are.
std::string string_of(const std::string& text) {
  std::ostringstream json;
  json << '"' << std::hex << std::setfill('0');
  for (unsigned char letter : text) {
    if (letter < ' ' || letter == '"' || letter == '\\') {
      json << "\\u" << std::setw(4) << int{letter};
    } else {
      json << letter;
    }
  }
  return json.str() + '"';
}

// Starts the next field of a JSON object.
std::ostream& field(std::ostream& json, const char* name) {
  return json << ',' << string_of(name) << ':';
}

void list(std::ostream& json, const char* brackets, const auto& items, auto write) {
  json << brackets[0];
  const char* comma = "";
  for (const auto& item : items) {
    json << std::exchange(comma, ",");
    write(item);
  }
  json << brackets[1];
}

void series(std::ostream& json, const Series& values) {
  list(json, "[]", values, [&](int64_t value) { json << value; });
}

Series warm_up(Passes& passes, std::ostream& json) {
  const Job& job = passes.job;
  Series times;
  if (job.warmup_least == Nanos::zero()) {
    while (times.size() < job.warmup_passes) times.push_back(passes.one());
    return times;
  }
  Nanos length = job.warmup_least / kWindows;
  auto start = passes.now();
  double earlier = std::numeric_limits<double>::infinity();
  while (true) {
    Series window = passes.until(start + length * ((passes.now() - start) / length + 1));
    times.insert(times.end(), window.begin(), window.end());
    double latest = std::accumulate(window.begin(), window.end(), 0.0) / window.size();
    Nanos elapsed = passes.now() - start;
    bool settled = std::max(latest / earlier, earlier / latest) <= 1 + kTolerance;
    bool enough =
        elapsed >= job.warmup_least && times.size() >= job.warmup_passes && std::isfinite(earlier);
    if (enough && (settled || elapsed >= job.warmup_most)) {
      field(json, "settled") << std::boolalpha << settled;
      return times;
    }
    earlier = latest;
  }
}

int64_t unix_ms() { return unix_time() / std::chrono::milliseconds(1); }

// Times a turn of whole passes each time the runner asks for one.
Series take_turns(Passes& passes, Turns& runner) {
  Series times;
  for (auto line = runner.exchange("ready\n"); line != "end" || times.empty();
       line = runner.exchange("done\n")) {
    Series turn = passes.until(passes.now() + Turns::turn_length(line));
    times.insert(times.end(), turn.begin(), turn.end());
  }
  return times;
}

void time_passes(Passes& passes, std::optional<Turns>& runner, std::ostream& json) {
  passes.job.latencies.clear();
  passes.job.metrics.clear();
  passes.meter = Meter(passes.now);
  int64_t from_ms = unix_ms();
  Series times =
      runner ? take_turns(passes, *runner) : passes.until(passes.now() + passes.job.measuring);
  field(json, "ops") << passes.agreed->ops;
  field(json, "checksum") << passes.agreed->checksum;
  series(field(json, "pass_ns"), times);
  series(field(json, "timed_ms"), {from_ms, unix_ms()});
  Usage used = passes.meter.used();
  field(json, "cpu_user_s") << used.user_s / times.size();
  field(json, "cpu_sys_s") << used.system_s / times.size();
  field(json, "context_switches") << used.switches / times.size();
  passes.meter.publish_spans();
}

void describe_job(const Job& job, std::ostream& json) {
  field(json, "family") << string_of(job.family);
  field(json, "size") << job.size;
  field(json, "threads") << job.threads;
  list(field(json, "tweaks"), "[]", job.tweaks_in_force,
       [&](const auto& name) { json << string_of(name); });
  list(field(json, "params"), "{}", job.params, [&](const auto& param) {
    json << string_of(param.first) << ':' << string_of(param.second);
  });
  if (!job.trace.empty()) field(json, "trace") << job.trace;
  if (!job.latencies.empty()) {
    list(field(json, "latency"), "[]", job.latencies,
         [&](auto bucket) { json << '[' << bucket.first << ',' << bucket.second << ']'; });
  }
}

void describe_metrics(const Job& job, std::ostream& json) {
  if (job.metrics.empty()) return;
  list(field(json, "metrics"), "{}", job.metrics, [&](const auto& metric) {
    const auto& [name, values] = metric;
    double value = values.first / values.second;
    if (!std::isfinite(value))
      throw Stop{"invalid", "the metric '" + name + "' is not a finite number"};
    json << string_of(name) << ':' << value;
  });
}

void describe_process(std::ostream& json) {
  field(json, "runtime") << string_of("c++ " __VERSION__);
  // Only Linux has this file.
  std::ifstream status("/proc/self/status");
  for (std::string line; std::getline(status, line);) {
    std::string name, value;
    std::istringstream(line) >> name >> value;
    if (name == "Cpus_allowed_list:") field(json, "affinity") << string_of(value);
    if (name == "VmHWM:") field(json, "peak_rss_kb") << value;
  }
}

}  // namespace

std::string reply(const Request& request, const std::map<std::string, Prepare>& families, Now now) {
  Job job{request};
  std::ostringstream json;
  json.precision(std::numeric_limits<double>::digits10);
  try {
    if (!families.contains(job.family)) throw Stop{"skipped", "has no family '" + job.family + "'"};
    Passes passes{job, families.at(job.family), now};
    std::optional<Turns> runner;
    if (!job.turns.empty()) runner.emplace(job.turns);
    json << R"({"status":"ok")";
    Series warmup = warm_up(passes, json);
    series(field(json, "warmup_ns"), warmup);
    time_passes(passes, runner, json);
    describe_job(job, json);
    describe_metrics(job, json);
    describe_process(json);
  } catch (const Stop& stop) {
    json.str("");
    json << R"({"status":)" << string_of(stop.status);
    field(json, "reason") << string_of(stop.reason);
  }
  json << "}\n";
  return json.str();
}

int run(int argc, char** argv, const std::map<std::string, Prepare>& families) try {
  Request request = Request::parse(argc, argv);
  std::string result = reply(request, families, [] { return Clock::now(); });
  if (request.result.empty()) {
    std::cout << result;
  } else if (!(std::ofstream(request.result) << result << std::flush)) {
    std::perror(("error: cannot write " + request.result).c_str());
    return 1;
  }
  return 0;
} catch (const Failure& failure) {
  std::cerr << "error: " << failure.message << '\n';
  return failure.exit_status;
}

}  // namespace harness
