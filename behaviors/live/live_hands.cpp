#include "behaviors/live/live_hands.h"
#include "behaviors/live/live_states.h"

namespace crewfit {

void LiveHands::take(std::size_t member, Side side, std::size_t mover, const Transform& wrist, bool is_by_button) {
  if (std::ranges::any_of(held_, [&](const auto& one) { return one.second.mover == mover; })) return;
  const Transform place = places()[mover];
  if (world_.layout->movers[mover].part) {
    held_[{member, side}] = {
        mover, translation(inverse(place) * (wrist * world_.crew[member].body->effector(Grip::hand, side))),
        is_by_button};
    return;
  }
  held_[{member, side}] = {mover, inverse(wrist) * place, is_by_button};
  scene_state_.movers[mover] = {.place = place};
}

bool LiveHands::move(const Held& held, const Transform& wrist, const Vec3& palm) {
  const std::optional<MovingPart>& part = world_.layout->movers[held.mover].part;
  if (!part) {
    scene_state_.movers[held.mover].place = wrist * held.in_hand;
    return true;
  }
  // The grasped point and the palm, both in the part's own frame.
  const Vec3& taken = held.in_hand.translation;
  const Vec3 wanted = inverse(places()[held.mover]) * palm;
  const auto across = [&](const Vec3& point) { return Vec3(part->axis.cross(point - part->point)); };
  const double change = part->is_hinge ? std::atan2(across(taken).cross(across(wanted)).dot(part->axis),
                                                    across(taken).dot(across(wanted)))
                                       : part->axis.dot(wanted - taken);
  double& position = scene_state_.movers[held.mover].position;
  if (!is_locked(*world_.layout, scene_state_, held.mover)) position = part->range.clamp(position + change);
  return follow_part(*world_.layout, held.mover, scene_state_) &&
         (places()[held.mover] * taken - palm).norm() < (held.is_by_button ? 0.25 : 0.06);
}

/// Drops a loose object straight down onto what is below it, keeping its orientation.
void LiveHands::let_go(const Held& held, const Obstacles& scene) {
  constexpr double furthest_fall = 10.0;
  constexpr double pressed_in = 0.03;
  const Layout& layout = *world_.layout;
  const std::shared_ptr<const PortableObject>& portable = layout.objects[layout.movers[held.mover].object].portable;
  if (layout.movers[held.mover].part || !portable) return;
  Transform& place = scene_state_.movers[held.mover].place;
  const PartFilter bears = [&](PartId part) {
    const std::optional<std::size_t> mover = layout.mover_of(part);
    return !mover || !scene_state_.moves_with(*mover, held.mover);
  };
  double fall = any_depth;
  for (const Vec3& own : portable->solid.points) {
    const Vec3 point = place * own;
    if (layout.scene.floor) fall = std::min(fall, point.z() - *layout.scene.floor);
    if (const auto hit = scene.cast({point + Vec3(0, 0, pressed_in), point - Vec3(0, 0, furthest_fall)}, bears))
      fall = std::min(fall, hit->distance - pressed_in);
  }
  if (fall < any_depth) place.translation.z() -= fall;
}

void LiveHands::touch_keys(std::size_t member, Side side, const Frame& frame, const Pose& pose) {
  constexpr double touching = 0.02;
  const Layout& layout = *world_.layout;
  const Vec3 tip = pose[end_joint(arm_on(side))] * world_.crew[member].body->effector(Grip::fingertip, side);
  for (std::size_t object = 0; object < layout.objects.size(); ++object)
    for (const std::size_t index : layout.objects[object].controls) {
      if (layout.objects[object].affordances.machine.states.empty()) break;
      const Control& site = layout.controls[index];
      const Vec3 from = inverse(control_transform(world_, frame, site, member)) * tip;
      const double gap = (site.point_for(from) - from).norm();
      if (gap > 2.5 * touching) on_keys_.erase({member, side, index});
      if (gap < touching && is_pressed_by_touch(layout, scene_state_, object, site) &&
          on_keys_.insert({member, side, index}).second)
        press(layout, object, scene_state_);
    }
}

std::vector<PartId> LiveHands::act(std::size_t member, const PerSide<bool>& buttons, Frame frame, Posture& posture) {
  const Body& body = *world_.crew[member].body;
  const Layout& layout = *world_.layout;
  const Pose pose = pose_of(body.skeleton, posture);
  frame.places = places();
  Obstacles scene = scene_around(world_, frame, member).hard();
  scene.floor.reset();
  const auto palm_of = [&](Side side) { return pose[end_joint(arm_on(side))] * body.effector(Grip::hand, side); };
  PerSide<std::optional<std::size_t>> touched;
  for (const Side side : both_sides) {
    const auto is_movable = [&](PartId part) { return layout.mover_of(part).has_value(); };
    const Vec3 palm = palm_of(side);
    if (const std::optional<SurfaceHit> hit = scene.nearest({palm, palm}, buttons[side] ? 0.07 : 0.03, is_movable))
      touched[side] = layout.mover_of(hit->part);
  }
  for (const Side side : both_sides) {
    const Transform& wrist = pose[end_joint(arm_on(side))];
    touch_keys(member, side, frame, pose);
    const auto is_held_bare = [&](std::size_t mover) {
      return layout.movers[mover].part || (touched[Side::left] == mover && touched[Side::right] == mover);
    };
    if (!held_.contains({member, side}) && touched[side] && (buttons[side] || is_held_bare(*touched[side])))
      take(member, side, *touched[side], wrist, buttons[side]);
    const auto held = held_.find({member, side});
    if (held == held_.end()) continue;
    if ((held->second.is_by_button ? buttons[side] : is_held_bare(held->second.mover)) &&
        move(held->second, wrist, palm_of(side))) {
      posture.hands[side] = hand_shape_for(Grip::hand);
      continue;
    }
    let_go(held->second, scene);
    held_.erase(held);
  }
  std::vector<PartId> met;
  for (const auto& [part, bone] : parts_met(world_, frame, member, pose)) met.push_back(part);
  return met;
}

std::map<PartId, Joint> parts_met(const World& world, const Frame& frame, std::size_t member, const Pose& pose) {
  Obstacles scene = scene_around(world, frame, member).hard();
  scene.floor.reset();
  std::map<PartId, Joint> met;
  const auto is_held = [&](PartId part) {
    return std::ranges::any_of(frame.figures[member].holds,
                               [&](const LimbHold& hold) { return allowed_depth_in(hold.contacts, part) > 0; });
  };
  for (const BodyCapsule& own : world.crew[member].body->capsules.all)
    if (const Penetration found = scene.deepest(own.placed(pose));
        found.depth > 0.01 + own.soft && !world.layout->mover_of(found.part) && !is_held(found.part))
      met.emplace(found.part, own.bone);
  return met;
}

}  // namespace crewfit
