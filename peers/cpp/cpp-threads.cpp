// The standard library's threads and semaphores.
#include "threads/pingpong.hpp"

int main(int argc, char** argv) {
  return harness::run(argc, argv, {{"pingpong", pingpong::prepare}});
}
