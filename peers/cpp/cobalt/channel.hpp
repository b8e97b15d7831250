// Senders and receivers share one channel, which is closed when the senders are done.
#pragma once

#include <array>
#include <boost/cobalt/result.hpp>
#include <numeric>
#include <optional>

#include "traffic.hpp"

namespace on_cobalt {

template <size_t kWords>
struct Parcel {
  std::unique_ptr<std::array<uint64_t, kWords>> words;

  explicit Parcel(uint64_t word) : words(new std::array<uint64_t, kWords>) { words->fill(word); }
  explicit operator uint64_t() const { return std::reduce(words->begin(), words->end()); }
};

template <class Message>
Task send_all(cobalt::channel<Message>& channel, Traffic& traffic, Share share) {
  for (uint64_t index = share.from; index < share.to; index++) {
    Message message(traffic.message(index));
    co_await channel.write(std::move(message));
    traffic.sent++;
  }
  co_return {};
}

// A read that gives nothing if another receiver took the message that it was woken for. Cobalt 1.91
// does not look, and returns a message that was never sent.
template <class Message>
struct CheckedRead {
  decltype(std::declval<cobalt::channel<Message>&>().read()) read;

  bool await_ready() { return read.await_ready(); }
  template <class Promise>
  auto await_suspend(std::coroutine_handle<Promise> caller) {
    return read.await_suspend(caller);
  }
  std::optional<boost::system::result<Message>> await_resume() {
    if (read.direct || read.await_ready()) return read.await_resume(cobalt::as_result_tag{});
    read.cancel_slot.clear();
    return std::nullopt;
  }
};

template <class Message>
Task receive_all(cobalt::channel<Message>& channel, Traffic& traffic) {
  auto& seen = traffic.received.emplace_back();
  Answer total;
  while (true) {
    auto outcome = co_await CheckedRead<Message>{channel.read()};
    if (!outcome) continue;
    if (outcome->has_error()) co_return total;
    total += traffic.read(static_cast<uint64_t>(**outcome), seen);
  }
}

template <class Message>
Pass channel_pass(Job& job) {
  auto channel = new_channel<Message>(capacity(job, 1024));
  auto traffic = std::make_shared<Traffic>(job);
  auto shares = split(job.size, job.count("senders", 1, 1));
  uint64_t receiver_count = job.count("receivers", 1, 1);
  return [=] {
    std::vector<Task> senders, receivers;
    for (Share share : shares) senders.push_back(send_all(*channel, *traffic, share));
    traffic->stall();
    while (receivers.size() < receiver_count) receivers.push_back(receive_all(*channel, *traffic));
    join(senders);
    channel->close();
    Answer total = join(receivers);
    traffic->leave_trace();
    return total;
  };
}

inline Pass prepare_channel(Job& job) {
  std::string payload = job.param("payload", "long");
  if (payload == "object") return channel_pass<Parcel<4>>(job);
  if (payload == "1k") return channel_pass<Parcel<128>>(job);
  if (payload == "long") return channel_pass<uint64_t>(job);
  throw harness::Failure{2, "payload takes long or object or 1k, not '" + payload + "'"};
}

}  // namespace on_cobalt
