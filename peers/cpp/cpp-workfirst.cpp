// The workfirst.java of each fork-join family, ported as it stands: a fork carries its arguments,
// and a result is one integer.
#include "forkjoin/matmul.hpp"
#include "workfirst/forks.hpp"

using harness::Answer;
using harness::Job;
using harness::Pass;
using workfirst::Forks;

// As in Tally.java: the count of nodes above, and the sum below.
constexpr uint64_t kNode = 1ULL << 32;

static Pass tallied(int threads, auto root) {
  return [=] {
    uint64_t tally = workfirst::invoke(threads, root);
    return Answer{tally >> 32, tally % kNode};
  };
}

namespace fib {

static uint64_t alone(int n) { return kNode + (n < 2 ? n : alone(n - 1) + alone(n - 2)); }

static uint64_t node(Forks& forks, int n, int cutoff) {
  if (n <= cutoff) return alone(n);
  auto body = [](Forks& thief, const void*, uint64_t n, uint64_t cutoff) {
    return node(thief, n, cutoff);
  };
  forks.fork(body, nullptr, n - 1, cutoff);
  uint64_t inlined = node(forks, n - 2, cutoff);
  return kNode + inlined + (forks.take_back() ? node(forks, n - 1, cutoff) : forks.await_stolen());
}

static Pass prepare(Job& job) {
  job.require_size(job.size <= 45, "at most 45");
  int n = job.size, cutoff = std::clamp<uint64_t>(job.count("cutoff", 0, 0), 1, 45);
  return tallied(job.threads, [=](Forks& forks) { return node(forks, n, cutoff); });
}

}  // namespace fib

namespace skynet {

constexpr int kBranches = 10;

struct Tree {
  uint64_t cutoff;
  mutable std::atomic<uint64_t> nodes = 0;
};

// Walks the root or a stolen subtree. The node count is a field, since visit returns the sum.
struct Walk {
  Forks& forks;
  const Tree& tree;
  const uint64_t cutoff = tree.cutoff;
  uint64_t nodes = 0;

  static uint64_t whole(Forks& forks, const void* tree, uint64_t first, uint64_t leaves) {
    Walk walk{forks, *static_cast<const Tree*>(tree)};
    uint64_t sum = walk.visit(first, leaves);
    walk.tree.nodes += walk.nodes;
    return sum;
  }

  uint64_t visit(uint64_t first, uint64_t leaves) {
    nodes++;
    if (leaves == 1) return first;
    return leaves <= cutoff ? alone(first, leaves / kBranches) : branch(first, leaves / kBranches);
  }

  uint64_t alone(uint64_t first, uint64_t each) {
    uint64_t sum = 0;
    for (int child = 0; child < kBranches; child++) sum += visit(first + child * each, each);
    return sum;
  }

  uint64_t branch(uint64_t first, uint64_t each) {
    constexpr int inlined = kBranches - 1;
    for (int child = 0; child < inlined; child++) {
      forks.fork(whole, &tree, first + child * each, each);
    }
    uint64_t sum = visit(first + inlined * each, each);
    for (int child = inlined - 1; child >= 0; child--) {
      sum += forks.take_back() ? visit(first + child * each, each) : forks.await_stolen();
    }
    return sum;
  }
};

static Pass prepare(Job& job) {
  uint64_t leaves = job.size, rest = leaves, cutoff = job.count("cutoff", 0, 0);
  while (rest % kBranches == 0) rest /= kBranches;
  job.require_size(rest == 1, "a power of 10");
  return [=, threads = job.threads] {
    Tree tree{cutoff};
    auto root = [&](Forks& forks) { return Walk::whole(forks, &tree, 0, leaves); };
    uint64_t sum = workfirst::invoke(threads, root);
    return Answer{tree.nodes, sum};
  };
}

}  // namespace skynet

namespace nqueens {

// A board has 4 bits for each queen's column.
static int column_at(uint64_t board, int row) { return board >> (4 * row) & 15; }

static uint64_t with(uint64_t board, int row, uint64_t column) {
  return board | column << (4 * row);
}

static bool attacked(uint64_t board, int placed, int column) {
  for (int down = placed; down > 0; down--, board >>= 4) {
    int across = column_at(board, 0) - column;
    if (across == 0 || across == down || across == -down) return true;
  }
  return false;
}

struct Puzzle {
  int side, cutoff;

  static uint64_t body(Forks& forks, const void* puzzle, uint64_t board, uint64_t placed) {
    return static_cast<const Puzzle*>(puzzle)->solve(forks, board, placed);
  }

  uint64_t solve(Forks& forks, uint64_t board, int placed) const {
    if (placed == side) return kNode + 1;
    uint64_t safe = 0;
    int children = 0;
    for (int column = 0; column < side; column++) {
      if (!attacked(board, placed, column)) safe = with(safe, children++, column);
    }
    int forked = side - placed > cutoff ? std::max(0, children - 1) : 0;
    for (int child = 0; child < forked; child++) {
      forks.fork(body, this, with(board, placed, column_at(safe, child)), placed + 1);
    }
    uint64_t tally = kNode;
    for (int child = children - 1; child >= 0; child--) {
      tally += child >= forked || forks.take_back()
                   ? solve(forks, with(board, placed, column_at(safe, child)), placed + 1)
                   : forks.await_stolen();
    }
    return tally;
  }
};

static Pass prepare(Job& job) {
  job.require_size(job.size <= 16, "at most 16");
  Puzzle puzzle{int(job.size), int(std::min<uint64_t>(job.count("cutoff", 0, 0), 16))};
  return tallied(job.threads, [=](Forks& forks) { return puzzle.solve(forks, 0, 0); });
}

}  // namespace nqueens

// Forks are few and long in matmul, so it shares the other C++ peers' code.
struct ForMatmul {
  static inline thread_local Forks* own;

  static Pass pass(int threads, Pass root) {
    return [=] {
      return workfirst::invoke(threads, [&](Forks& forks) {
        own = &forks;
        return root();
      });
    };
  }

  template <class Child>
  static Answer fork_join(int children, const Child& child) {
    auto body = [](Forks& thief, const void* item, uint64_t index, uint64_t) {
      own = &thief;
      return (*static_cast<const Child*>(item))(index).ops;
    };
    for (int index = 0; index < children - 1; index++) own->fork(body, &child, index, 0);
    uint64_t products = child(children - 1).ops;
    for (int index = children - 2; index >= 0; index--) {
      products += own->take_back() ? child(index).ops : own->await_stolen();
    }
    return {products, 0};
  }
};

int main(int argc, char** argv) {
  return harness::run(argc, argv,
                      {{"fib", fib::prepare},
                       {"matmul", matmul::prepare<ForMatmul>},
                       {"nqueens", nqueens::prepare},
                       {"skynet", skynet::prepare}});
}
