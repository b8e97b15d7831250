// The two pipes through which the runner hands out turns.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>

#include "harness.hpp"

namespace harness {

class Turns {
 public:
  explicit Turns(const std::string& folder)
      : go_(folder + "/go", O_RDONLY), done_(folder + "/done", O_WRONLY) {
    // If the runner is gone, a write is to fail with a message.
    std::signal(SIGPIPE, SIG_IGN);
  }

  // Writes one line, and waits for the runner's next.
  std::string exchange(const std::string& word) {
    retried("the pipe 'done'", [&] { return write(done_.descriptor, word.data(), word.size()); });
    std::string line;
    char letter = 0;
    while (retried("the pipe 'go'", [&] { return read(go_.descriptor, &letter, 1); }) > 0) {
      if (letter == '\n') return line;
      line += letter;
    }
    fail("the pipe 'go' was closed before 'end'");
  }

  static Nanos turn_length(const std::string& line) {
    if (line.empty() || line.size() > kTurnDigits ||
        line.find_first_not_of("0123456789") != std::string::npos) {
      fail("expected a turn's microseconds, not '" + line + "'");
    }
    return std::chrono::microseconds(std::stoll(line));
  }

 private:
  // The most digits of a turn's microseconds. Many more would overflow a clock.
  static constexpr size_t kTurnDigits = 15;

  [[noreturn]] static void fail(const std::string& reason) {
    throw Failure{1, "cannot take turns: " + reason};
  }

  static int retried(const char* what, auto call) {
    while (true) {
      int result = call();
      if (result >= 0) return result;
      if (int error = errno; error != EINTR) fail(std::string(what) + ": " + std::strerror(error));
    }
  }

  struct Pipe {
    int descriptor;

    Pipe(const std::string& path, int mode)
        : descriptor(retried(path.c_str(), [&] { return open(path.c_str(), mode); })) {}
    Pipe(const Pipe&) = delete;
    ~Pipe() { close(descriptor); }
  };

  Pipe go_, done_;
};

}  // namespace harness
