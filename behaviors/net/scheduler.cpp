#include "behaviors/net/scheduler.h"

#include "kinematics/motion/timing.h"

namespace crewfit {

Scheduler::NetId Scheduler::start(TransitionNetwork network) {
  nets_.push_back({std::move(network)});
  return live_.emplace_back(nets_.size() - 1);
}

bool Scheduler::claim(std::size_t person, Channels channels) {
  Channels& taken = claimed_[person];
  if ((taken & channels) != 0) return false;
  taken |= channels;
  nets_[current_].claims.emplace_back(person, channels);
  return true;
}

double Scheduler::now() const { return static_cast<double>(frame_) / frame_rate; }

bool Scheduler::is_past(double time) {
  const long frame = std::lround(whole_frames(time) * frame_rate);
  if (frame > frame_) next_frame_ = std::min(frame, next_frame_.value_or(frame));
  return frame <= frame_;
}

bool Scheduler::is_deadlocked(int priority) {
  lowest_priority_ = std::min(priority, lowest_priority_.value_or(priority));
  return giving_up_ == priority;
}

/// One transition at most, so that no network runs ahead of the others within a frame.
bool Scheduler::advance(NetId id) {
  current_ = id;
  Running& net = nets_[id];
  std::size_t next = 0;
  if (net.node) {
    const std::vector<TransitionNetwork::Arc>& arcs = net.network.nodes[*net.node].arcs;
    const auto taken =
        std::ranges::find_if(arcs, [](const TransitionNetwork::Arc& arc) { return !arc.condition || arc.condition(); });
    if (taken == arcs.end()) return false;
    next = taken->to;
  }
  net.node = next;
  const TransitionNetwork::Node& node = net.network.nodes[next];
  if (node.action) node.action();
  if (!node.arcs.empty()) return true;
  for (const auto& [person, channels] : net.claims) claimed_[person] &= ~channels;
  net = {.has_ended = true};
  return true;
}

bool Scheduler::advance_all() {
  next_frame_.reset();
  lowest_priority_.reset();
  bool any = false;
  for (const NetId id : std::vector(live_)) any |= advance(id);
  std::erase_if(live_, [&](NetId id) { return has_ended(id); });
  giving_up_.reset();
  return any;
}

void Scheduler::run(const std::function<bool()>& should_stop) {
  while (!live_.empty() && !(should_stop && should_stop())) {
    if (advance_all()) continue;
    if (next_frame_)
      frame_ = *next_frame_;
    else if (lowest_priority_)
      giving_up_ = lowest_priority_;
    else
      return;
  }
}

}  // namespace crewfit
