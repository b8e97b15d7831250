// A peer of your own. Handoff lays this folder beside its peers/cpp, so the harness is next door.
#include "fib.hpp"

int main(int argc, char** argv) { return harness::run(argc, argv, {{"fib", prepare_fib}}); }
