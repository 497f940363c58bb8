#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "kinematics/motion/body_path.h"

namespace crewfit {

/// A parallel transition network (Douville et al. 1996). It starts at its first node. A node's action is taken on
/// entering it, and then the first arc whose condition holds is followed. A node with no arcs is the end.
struct TransitionNetwork {
  using Condition = std::function<bool()>;
  struct Arc {
    Condition condition;  ///< Empty always holds.
    std::size_t to = 0;
  };
  struct Node {
    std::function<void()> action;
    std::vector<Arc> arcs;
  };

  std::vector<Node> nodes;
};

/// Runs networks side by side, a frame at a time, in the order in which they were started.
class Scheduler {
 public:
  using NetId = std::size_t;

  /// An action may call this to start a sub-network.
  NetId start(TransitionNetwork network);
  bool has_ended(NetId net) const { return nets_[net].has_ended; }

  /// Locks these channels of one person for the running network, until it ends. Fails, and locks none, if any of them
  /// is taken.
  bool claim(std::size_t person, Channels channels);

  double now() const;
  /// An arc condition that holds from this time on.
  bool is_past(double time);

  /// An arc condition that breaks deadlock: when no network can advance, it holds for the waiters of lowest priority.
  bool is_deadlocked(int priority);

  /// Runs until every network has ended, none can advance, or `should_stop` returns true.
  void run(const std::function<bool()>& should_stop = {});

 private:
  struct Running {
    TransitionNetwork network;
    std::optional<std::size_t> node;
    bool has_ended = false;
    std::vector<std::pair<std::size_t, Channels>> claims;
  };

  bool advance(NetId id);
  bool advance_all();

  std::deque<Running> nets_;
  std::vector<NetId> live_;
  std::map<std::size_t, Channels> claimed_;
  NetId current_ = 0;
  long frame_ = 0;
  std::optional<long> next_frame_;
  std::optional<int> lowest_priority_;
  std::optional<int> giving_up_;
};

}  // namespace crewfit
