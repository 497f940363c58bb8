#include "behaviors/live/session_log.h"

#include "behaviors/live/live_hands.h"

namespace crewfit {
namespace {

/// How near a grip must come, in metres. A tracked hand does not close, so its palm stays further off a handle.
double touching_distance(const Control& control) { return control.grip == Grip::hand ? 0.04 : 0.02; }

}  // namespace

SessionLog::SessionLog(const World& world, Frame frame, std::size_t member, std::vector<std::size_t> expected)
    : world_(&world),
      frame_(std::move(frame)),
      member_(member),
      expected_(std::move(expected)),
      nearest_(world.layout->controls.size(), any_depth) {
  const Figure& figure = frame_.figures[member];
  const Body& body = *world.crew[member].body;
  for (const auto& [part, bone] : parts_met(world, frame_, member, pose_of(body.skeleton, figure.posture)))
    if (figure.seat && bears_on_seat(bone)) rested_on_.insert(part);
}

/// Returns the parts of the controls that are being worked, which are no bumps.
std::set<PartId> SessionLog::touch_controls(double time, const Pose& pose) {
  const Body& body = *world_->crew[member_].body;
  std::set<PartId> worked;
  for (std::size_t i = 0; i < nearest_.size(); ++i) {
    const Control& control = world_->layout->controls[i];
    if (control.grip == Grip::foot) continue;
    const Transform control_from_world = inverse(control_transform(*world_, frame_, control, member_));
    for (const Side side : both_sides) {
      const Vec3 grip = control_from_world *
                        (pose[end_joint(arm_on(side))] * body.effector(control.grip.value_or(Grip::fingertip), side));
      const double gap = (control.point_for(grip) - grip).norm();
      nearest_[i] = std::min(nearest_[i], gap);
      if (gap < touching_distance(control) && touching_.emplace(i, side).second)
        events_.push_back({Event::Kind::reached, time, control.name, limb_names[index_of(arm_on(side))]});
      if (gap > 2.5 * touching_distance(control)) touching_.erase({i, side});
      if (gap < 0.15) worked.insert(control.parts.begin(), control.parts.end());
    }
  }
  return worked;
}

void SessionLog::see(double time, const Posture& posture, std::span<const Transform> places) {
  constexpr double least_interval = 0.015;
  constexpr double between_bumps = 1.0;
  time -= first_time_.emplace(first_time_.value_or(time));
  const Figure& rest = frame_.figures[member_];
  const Vec3 from_seat = posture.world_from_root.translation - rest.posture.world_from_root.translation;
  if (time < last_time_ + least_interval || (rest.seat && (from_seat.norm() > 0.15 || std::abs(from_seat.z()) > 1e-6)))
    return;
  last_time_ = time;
  frame_.places.assign(places.begin(), places.end());
  const Pose pose = pose_of(world_->crew[member_].body->skeleton, posture);
  const std::set<PartId> worked = touch_controls(time, pose);
  for (const auto& [part, bone] : parts_met(*world_, frame_, member_, pose)) {
    // A sitter's legs are placed and not tracked.
    const bool is_guessed = rest.seat && (only(channel_of(bone)) & both_legs) != 0;
    if (is_guessed || worked.contains(part) || rested_on_.contains(part)) continue;
    if (!last_bumped_.contains(part) || time > last_bumped_[part] + between_bumps)
      events_.push_back({Event::Kind::bumped, time, world_->name_of(part), region_of(bone)});
    last_bumped_[part] = time;
  }
}

std::vector<SessionLog::Miss> SessionLog::misses() const {
  std::vector<Miss> missed;
  for (const std::size_t i : expected_)
    if (const Control& control = world_->layout->controls[i]; nearest_[i] >= touching_distance(control))
      missed.push_back({control.name, nearest_[i] < any_depth ? std::optional(nearest_[i]) : std::nullopt});
  return missed;
}

std::string SessionLog::why_incomplete() const {
  return frame_.figures[member_].seat && last_time_ == -any_depth ? "the operator has not sat in the seat" : dropout_;
}

}  // namespace crewfit
