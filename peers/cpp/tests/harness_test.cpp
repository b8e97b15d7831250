// Tests the harness with a family whose passes move a clock that nothing else moves.
#include "../harness/harness.hpp"

#include <getopt.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <ctime>
#include <fstream>
#include <iostream>
#include <iterator>
#include <sstream>
#include <thread>
#include <vector>

using namespace harness;
using namespace std::literals;
using std::string;

namespace {

const string kTwoAndUp = "--family fake --size 5000 --warmup 2 --warmup-ms 0 --measure-ms 3 ";

int passed = 0, failed = 0;

void check(bool kept, const string& complaint) {
  (kept ? passed : failed)++;
  if (!kept) std::cerr << "FAILED: " << complaint << '\n';
}

void has(const string& text, const string& part) {
  check(text.find(part) != string::npos, part + " is not in " + text);
}

void lacks(const string& text, const string& part) {
  check(text.find(part) == string::npos, part + " is in " + text);
}

// Is given a pass's number, from 0, and says what the pass takes and answers.
using Script = std::function<std::pair<Nanos, Answer>(Job&, size_t)>;

std::pair<Nanos, Answer> steady(Job&, size_t) { return {1ms, {1, UINT64_MAX}}; }

Request parse(const string& flags) {
  std::istringstream line("program " + flags);
  std::vector<string> words{std::istream_iterator<string>(line), {}};
  std::vector<char*> argv;
  for (string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  optind = opterr = 0;
  return Request::parse(words.size(), argv.data());
}

// The result, or else the exit status and its message.
string outcome(const string& flags, const Script& given = steady) try {
  static Clock::time_point now;
  static Script script;
  static size_t number;
  script = given;
  number = 0;
  Prepare prepare = [](Job& job) -> Pass {
    job.count("depth", 0, 0);
    job.param("label", "");
    return [&job] {
      auto [took, answer] = script(job, number++);
      now += took;
      return answer;
    };
  };
  return reply(parse(flags), {{"fake", prepare}}, [] { return now; });
} catch (const Failure& failure) {
  return "exit " + std::to_string(failure.exit_status) + ": " + failure.message;
}

void has_passes(const string& json, const string& field, int count) {
  size_t from = json.find('"' + field + "\":[");
  string list = from == string::npos ? "" : json.substr(from, json.find(']', from) - from);
  check(!list.empty() && std::count(list.begin(), list.end(), ',') + 1 == count,
        field + " has not " + std::to_string(count) + " passes in " + json);
}

void every_flag_is_read() {
  Request got = parse(
      "--family f --size 5000000000 --threads 3 --param a=1 --param b=x=y --warmup 4 "
      "--warmup-ms 5 --warmup-max-ms 6 --measure-ms 7 --result out");
  check(got.family == "f" && got.size == 5'000'000'000 && got.threads == 3, "the work");
  check(got.params == std::map<string, string>{{"a", "1"}, {"b", "x=y"}}, "the parameters");
  check(got.warmup_passes == 4 && got.warmup_least == 5ms && got.warmup_most == 6ms, "warm-up");
  check(got.measuring == 7ms && got.result == "out", "measuring");
}

void a_bad_command_line_names_its_fault() {
  has(outcome("--size 1"), "exit 2: give --family and --size");
  has(outcome("--family fake"), "exit 2: give --family and --size");
  has(outcome(kTwoAndUp + "--threads 0"), "exit 2: --threads needs a whole number from 1, not '0'");
  has(outcome(kTwoAndUp + "--size 1x"), "exit 2: --size needs a whole number from 1, not '1x'");
  has(outcome(kTwoAndUp + "--warmup-ms -1"), "exit 2: --warmup-ms needs a whole number from 0");
  has(outcome(kTwoAndUp + "--param depth"), "exit 2: --param needs KEY=VALUE, not 'depth'");
  has(outcome(kTwoAndUp + "--param depth=x"), "exit 2: depth needs a whole number");
  has(outcome(kTwoAndUp + "--tweak batch"), "exit 2: unknown tweak 'batch'");
  has(outcome(kTwoAndUp + "--colour red"), "exit 2: Flags:");
  has(outcome(kTwoAndUp + "stray"), "exit 2: unknown argument 'stray'");
}

void reply_echoes_the_request_and_keeps_all_64_bits() {
  string json = outcome(kTwoAndUp + "--threads 2 --param label=a\"\\\x01");
  has(json, R"({"status":"ok","warmup_ns":[1000000,1000000],"ops":1,)");
  has(json, R"("checksum":18446744073709551615,"pass_ns":[1000000,1000000,1000000],)");
  has(json, R"("family":"fake","size":5000,"threads":2,"tweaks":[],)");
  has(json, R"("params":{"label":"a\u0022\u005c\u0001"},)");
  for (auto absent : {"settled", "metrics", "latency"}) lacks(json, absent);
  has_passes(outcome(kTwoAndUp + "--measure-ms 0"), "pass_ns", 1);
}

void metrics_and_latencies_come_from_timed_passes_only() {
  string json = outcome(kTwoAndUp, [](Job& job, size_t number) {
    job.metric(number < 2 ? "early" : "mean", 1234567.5 + number);
    job.latency(Nanos(number));
    return steady(job, number);
  });
  has(json, R"("latency":[[2,1],[3,1],[4,1]],"metrics":{"mean":1234570.5},)");
  json = outcome(kTwoAndUp, [](Job& job, size_t number) {
    job.metric("rate", NAN);
    return steady(job, number);
  });
  has(json, R"({"status":"invalid","reason":"the metric 'rate' is not a finite number"})");
}

void passes_that_disagree_are_invalid() {
  for (Answer odd : {Answer{1, 0}, Answer{0, 1}}) {
    for (size_t odd_pass : {0, 4}) {
      auto script = [=](Job&, size_t at) {
        return std::pair(1ms, at == odd_pass ? odd : Answer{});
      };
      has(outcome(kTwoAndUp, script), R"({"status":"invalid","reason":"passes disagree"})");
    }
  }
}

void what_cannot_be_done_exactly_is_skipped() {
  has(outcome(kTwoAndUp + "--param queue=linked"),
      R"({"status":"skipped","reason":"has no parameter 'queue'"})");
  has(outcome(kTwoAndUp + "--family other"),
      R"({"status":"skipped","reason":"has no family 'other'"})");
}

void a_bucket_is_within_one_percent_of_its_values() {
  string outside;
  for (uint64_t value = 0; value < uint64_t{1} << 50; value += value / 37 + 1) {
    Job job;
    job.latency(Nanos(value));
    auto [highest, count] = *job.latencies.begin();
    if (count != 1 || highest < value || highest > value + value / 100) {
      outside += " " + std::to_string(value);
    }
  }
  check(outside.empty(), "buckets are too far from" + outside);
}

// A window is 20 ms. The last time repeats.
void warms_up(const string& flags, std::vector<int> pass_ms, int passes, const string& settled) {
  auto script = [&](Job&, size_t number) {
    return std::pair(1ms * pass_ms[std::min(number, pass_ms.size() - 1)], Answer{});
  };
  string json =
      outcome(kTwoAndUp + "--warmup 1 --warmup-ms 100 --warmup-max-ms 500 " + flags, script);
  has_passes(json, "warmup_ns", passes);
  has(json, "\"settled\":" + settled);
}

void warmup_needs_its_least_and_two_windows_within_ten_percent() {
  warms_up("", {20}, 5, "true");
  warms_up("--warmup 30", {20}, 30, "true");
  warms_up("", {100, 109}, 2, "true");
  warms_up("", {100, 111}, 3, "true");
  warms_up("", {111, 100}, 3, "true");
  warms_up("", {300}, 2, "true");
  warms_up("", {60, 5, 15, 15, 5}, 5, "true");
  warms_up("", {100, 200, 100, 200}, 4, "false");
}

// Plain files stand in for the pipes.
struct Runner {
  string folder = "/tmp/turns-XXXXXX";
  string go = mkdtemp(folder.data()) + "/go"s, done = folder + "/done";

  explicit Runner(const string& lines) {
    setenv("HANDOFF_TURNS", folder.c_str(), true);
    std::ofstream{go} << lines;
    std::ofstream{done}.flush();
  }

  ~Runner() {
    unsetenv("HANDOFF_TURNS");
    for (const string& path : {go, done, folder}) std::remove(path.c_str());
  }

  string heard() const {
    std::ifstream file(done);
    return {std::istreambuf_iterator<char>(file), {}};
  }
};

void each_turn_is_whole_passes_and_at_least_one() {
  Runner runner("3000\n0\n1500\nend\n");
  string json = outcome(kTwoAndUp + "--measure-ms 500", [](Job& job, size_t number) {
    job.latency(7ns);
    return steady(job, number);
  });
  check(runner.heard() == "ready\ndone\ndone\ndone\n", "it said " + runner.heard());
  has_passes(json, "warmup_ns", 2);
  has_passes(json, "pass_ns", 3 + 1 + 2);
  has(json, R"("latency":[[7,6]])");
}

void turns_must_agree() {
  Runner runner("0\n0\nend\n");
  auto changing = [](Job&, size_t number) { return std::pair(1ms, Answer{number / 3, 0}); };
  has(outcome(kTwoAndUp, changing), "passes disagree");
  check(runner.heard() == "ready\ndone\n", "it said " + runner.heard());
}

void a_broken_protocol_ends_the_run_with_no_result() {
  for (string line : {"end", "", "-1", "+1", "1.5", " 1", "go", "9999999999999999"}) {
    Runner runner(line + "\n0\nend\n");
    has(outcome(kTwoAndUp),
        "exit 1: cannot take turns: expected a turn's microseconds, not '" + line + "'");
  }
  for (string lines : {"", "0\n", "0\nend"}) {
    Runner runner(lines);
    has(outcome(kTwoAndUp), "exit 1: cannot take turns: the pipe 'go' was closed before 'end'");
  }
  Runner runner("0\nend\n");
  std::remove(runner.done.c_str());
  has(outcome(kTwoAndUp), "done: No such file");
}

void the_wait_survives_signals() {
  Runner runner("");
  std::remove(runner.go.c_str());
  mkfifo(runner.go.c_str(), 0600);
  std::fstream go(runner.go);
  // Without SA_RESTART, a handler makes the read fail.
  struct sigaction interrupting = {};
  interrupting.sa_handler = [](int) {};
  sigaction(SIGUSR1, &interrupting, nullptr);
  std::jthread pest([&go, waiting = pthread_self()] {
    for (int sent = 0; sent < 50; sent++) {
      pthread_kill(waiting, SIGUSR1);
      std::this_thread::sleep_for(2ms);
    }
    go << "0\nend\n" << std::flush;
  });
  has_passes(outcome(kTwoAndUp), "pass_ns", 1);
}

void set_up_uses_no_cpu_time_of_a_pass() {
  Prepare costly = [](Job&) -> Pass {
    while (std::clock() < CLOCKS_PER_SEC / 5) continue;
    return [] { return Answer{1, 1}; };
  };
  string flags = "--family costly --size 1 --warmup 0 --warmup-ms 0 --measure-ms 0";
  string json = reply(parse(flags), {{"costly", costly}}, [] { return Clock::now(); });
  auto number = [&](const string& before) {
    return std::stod(json.substr(json.find(before) + before.size()));
  };
  double cpu_s = number("cpu_user_s\":") + number("cpu_sys_s\":");
  check(cpu_s * 1e9 <= 10 * number("pass_ns\":["), "one thread's time in " + json);
}

}  // namespace

int main() {
  every_flag_is_read();
  a_bad_command_line_names_its_fault();
  reply_echoes_the_request_and_keeps_all_64_bits();
  metrics_and_latencies_come_from_timed_passes_only();
  passes_that_disagree_are_invalid();
  what_cannot_be_done_exactly_is_skipped();
  a_bucket_is_within_one_percent_of_its_values();
  warmup_needs_its_least_and_two_windows_within_ten_percent();
  each_turn_is_whole_passes_and_at_least_one();
  turns_must_agree();
  a_broken_protocol_ends_the_run_with_no_result();
  the_wait_survives_signals();
  set_up_uses_no_cpu_time_of_a_pass();
  std::cout << passed << " passed, " << failed << " failed\n";
  return failed > 0;
}
