// The channel families and socket on Boost.Cobalt, whose coroutines all run on one thread.
#include "cobalt/channel.hpp"
#include "cobalt/pingpong.hpp"
#include "cobalt/pipeline.hpp"
#include "cobalt/select.hpp"
#include "cobalt/socket.hpp"

int main(int argc, char** argv) {
  return harness::run(argc, argv,
                      {{"channel", on_cobalt::prepare_channel},
                       {"pingpong", on_cobalt::prepare_pingpong},
                       {"pipeline", on_cobalt::prepare_pipeline},
                       {"select", on_cobalt::prepare_select},
                       {"socket", on_cobalt::prepare_socket}});
}
