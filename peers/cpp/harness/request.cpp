// The command line, and what a family reads of it.
#include <getopt.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstdlib>
#include <thread>

#include "harness.hpp"

namespace harness {
namespace {

constexpr auto kUsage =
    "Flags: --family F --size N [--threads T] [--param KEY=VALUE]... [--tweak NAME]... "
    "[--warmup N] [--warmup-ms MS] [--warmup-max-ms MS] [--measure-ms MS] [--result FILE] "
    "[--verify]";

// The leading bits that tell buckets apart. With 8, a bucket is at most 1/128 of its value wide.
constexpr int kKeptBits = 8;

[[noreturn]] void refuse(const std::string& message) { throw Failure{2, message}; }

template <class Number>
Number number(const std::string& name, const std::string& text, Number least) {
  Number value = 0;
  auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || *end != '\0' || value < least) {
    refuse(name + " needs a whole number from " + std::to_string(least) + ", not '" + text + "'");
  }
  return value;
}

void set(Request& request, const std::string& flag, const std::string& value) {
  auto millis = [&] { return std::chrono::milliseconds(number(flag, value, 0)); };
  if (flag == "--family") request.family = value;
  if (flag == "--size") request.size = number<uint64_t>(flag, value, 1);
  if (flag == "--threads") request.threads = number(flag, value, 1);
  if (flag == "--warmup") request.warmup_passes = number(flag, value, 0);
  if (flag == "--warmup-ms") request.warmup_least = millis();
  if (flag == "--warmup-max-ms") request.warmup_most = millis();
  if (flag == "--measure-ms") request.measuring = millis();
  if (flag == "--result") request.result = value;
  if (flag == "--verify") request.verify = true;
  if (flag == "--tweak") request.tweaks.insert(value);
  if (flag == "--param") {
    size_t equals = value.find('=');
    if (equals == std::string::npos) refuse("--param needs KEY=VALUE, not '" + value + "'");
    request.params[value.substr(0, equals)] = value.substr(equals + 1);
  }
}

}  // namespace

Request Request::parse(int argc, char** argv) {
  auto flag = [](const char* name) { return option{name, required_argument, nullptr, 0}; };
  const option flags[] = {flag("family"),
                          flag("size"),
                          flag("threads"),
                          flag("param"),
                          flag("tweak"),
                          flag("warmup"),
                          flag("warmup-ms"),
                          flag("warmup-max-ms"),
                          flag("measure-ms"),
                          flag("result"),
                          {"verify", no_argument, nullptr, 0},
                          {}};
  Request request;
  request.threads = std::max(1U, std::thread::hardware_concurrency());
  if (const char* folder = std::getenv("HANDOFF_TURNS")) request.turns = folder;
  int index = 0;
  for (int found; (found = getopt_long(argc, argv, "", flags, &index)) != -1;) {
    if (found != 0) refuse(kUsage);
    set(request, std::string("--") + flags[index].name, optarg ? optarg : "");
  }
  if (optind < argc) refuse(std::string("unknown argument '") + argv[optind] + "'. " + kUsage);
  if (request.family.empty() || request.size == 0) refuse("give --family and --size");
  return request;
}

std::string Job::param(const std::string& name, const std::string& fallback) {
  params_read.insert(name);
  return params.contains(name) ? params.at(name) : fallback;
}

uint64_t Job::count(const std::string& name, uint64_t fallback, uint64_t least) {
  return number(name, param(name, std::to_string(fallback)), least);
}

bool Job::tweak(const std::string& name) {
  if (tweaks.contains(name)) tweaks_in_force.insert(name);
  return tweaks.contains(name);
}

void Job::metric(const std::string& name, double value) {
  auto& [sum, count] = metrics[name];
  sum += value;
  count++;
}

void Job::require_size(bool kept, const std::string& rule) const {
  if (!kept) refuse("the size of " + family + " is " + rule + ", not " + std::to_string(size));
}

void Job::latency(Nanos took) {
  uint64_t nanos = took.count();
  uint64_t dropped_bits = (uint64_t{1} << std::bit_width(nanos >> kKeptBits)) - 1;
  latencies[nanos | dropped_bits]++;
}

}  // namespace harness
