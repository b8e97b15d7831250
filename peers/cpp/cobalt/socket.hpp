// Requests and replies over loopback TCP, with a coroutine at each end of each connection.
#pragma once

#include <sys/resource.h>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/write.hpp>
#include <boost/cobalt/op.hpp>
#include <boost/endian/arithmetic.hpp>
#include <deque>

#include "loop.hpp"

namespace on_cobalt {

using tcp = asio::ip::tcp;
using Socket = tcp::socket::rebind_executor<asio::io_context::executor_type>::other;

struct Connection {
  Socket client{loop()}, server{loop()};
};

inline std::deque<Connection> connect(size_t count) try {
  // The other runtimes raise this limit for themselves.
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
  tcp::acceptor listener(loop(), {asio::ip::address_v4::loopback(), 0});
  std::deque<Connection> connections(count);
  for (Connection& pair : connections) {
    pair.client.connect(listener.local_endpoint());
    listener.accept(pair.server);
    pair.client.set_option(tcp::no_delay(true));
    pair.server.set_option(tcp::no_delay(true));
  }
  return connections;
} catch (const boost::system::system_error& error) {
  throw harness::Stop{"skipped", "cannot open the connections: " + error.code().message()};
}

inline Task ask(Socket& client, Share share, Job& job) {
  boost::endian::big_uint64_t word;
  auto bytes = asio::buffer(&word, sizeof word);
  Answer total;
  for (uint64_t index = share.from; index < share.to; index++) {
    bool timed = share.from == 0 && index % kTimedEvery == 0;
    auto start = timed ? Clock::now() : Clock::time_point();
    word = index;
    co_await asio::async_write(client, bytes, cobalt::use_op);
    co_await asio::async_read(client, bytes, cobalt::use_op);
    if (timed) job.latency(Clock::now() - start);
    total += {1, word};
  }
  co_return total;
}

inline Task echo(Socket& server, Share share) {
  uint64_t word;
  auto bytes = asio::buffer(&word, sizeof word);
  for (uint64_t index = share.from; index < share.to; index++) {
    co_await asio::async_read(server, bytes, cobalt::use_op);
    co_await asio::async_write(server, bytes, cobalt::use_op);
  }
  co_return {};
}

inline Pass prepare_socket(Job& job) {
  auto shares = split(job.size, job.count("connections", 1, 1));
  // They serve every pass: closed ones would linger, and use up the ports.
  static std::deque<Connection> connections = connect(shares.size());
  return [shares, &job] {
    std::vector<Task> tasks;
    for (size_t i = 0; i < shares.size(); i++) {
      tasks.push_back(echo(connections[i].server, shares[i]));
      tasks.push_back(ask(connections[i].client, shares[i], job));
    }
    return join(tasks);
  };
}

}  // namespace on_cobalt
