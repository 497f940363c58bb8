#include "behaviors/handle/following.h"

#include "behaviors/handle/stepping.h"
#include "behaviors/walk/gait.h"
#include "kinematics/motion/timing.h"

namespace crewfit {

namespace {

/// Whether the grasp keeps its contacts, without penetrating, after the hand slips round the handle by `slid`.
bool still_holds(const Performer& performer, const Touch& touch, const Transform& slid) {
  const Control::Handle& handle = *touch.control->handle;
  const Touchable touchable{
      {{{&handle.tree, performer.company().place_of(performer.member(), *touch.control, performer.props())}}}};
  FeelingHand hand(performer.body(), side_of(touch.limb), touchable);
  hand.set({slid * touch.grasp->closed().wrist, touch.grasp->closed().shape});
  for (std::size_t i = 0; i < hand_capsule_count; ++i) {
    const Capsule capsule = hand.capsule(i);
    const bool touched = i >= 4 && std::ranges::count(touch.grasp->contacts, hand.bone(i), &GraspContact::bone) > 0;
    if (touchable.object.touches({capsule.axis, capsule.radius - 0.0014}) ||
        (touched && !touchable.object.touches({capsule.axis, capsule.radius + 0.0012})))
      return false;
  }
  return true;
}

/// Plans the motion of hands and feet that stay on moving controls.
class Follower {
 public:
  Follower(Performer& performer, const Touches& touches, std::span<const Leg> legs, const std::vector<PartId>& meets,
           double slip)
      : performer_(performer), touches_(touches), legs_(legs), meets_(meets), slip_(slip), start_(performer.props()) {
    for (const auto& touch : touches) from_.push_back(inverse(place_of(*touch, start_)));
  }

  bool can_slip() const {
    bool slips = false;
    for (std::size_t i = 0; i < touches_.size(); ++i)
      for (std::size_t leg = 0; leg < legs_.size(); ++leg)
        for (const double share : {0.5, 1.0}) {
          const Transform slid = inverse(motion_of(i, leg, share, 0.0)) * motion_of(i, leg, share, slip_);
          if (slid.rotation.angularDistance(Quat::Identity()) < 0.05) continue;
          if (!still_holds(performer_, *touches_[i], slid)) return false;
          slips = true;
        }
    return slips;
  }

  Failure perform(bool steps) {
    for (std::size_t leg = 0; leg < legs_.size(); ++leg) {
      const bool is_long = (point_at(leg, 1.0) - point_at(leg, 0.0)).head<2>().norm() > 0.2;
      if (const Failure failure = steps && is_long ? walk_through(leg) : performer_.perform(stroke_of(leg)))
        return failure;
    }
    return std::nullopt;
  }

  void move_touches() const {
    for (std::size_t i = 0; i < touches_.size(); ++i) {
      Touch& touch = *touches_[i];
      const Transform motion = motion_of(i, legs_.size() - 1, 1.0, slip_);
      touch.aim = motion * touch.aim;
      if (touch.grasp) touch.grasp = motion * *touch.grasp;
      if (touch.approach) touch.approach = motion.rotation * *touch.approach;
    }
  }

 private:
  Transform place_of(const Touch& touch, const Props& props) const {
    return performer_.company().place_of(performer_.member(), *touch.control, props);
  }

  Props props_at(std::size_t leg, double share) const {
    Props props = start_;
    for (std::size_t i = 0; i <= leg; ++i)
      for (const Drive& drive : legs_[i].drives) props.move(drive, i < leg ? 1.0 : share);
    return props;
  }

  Transform motion_of(std::size_t touch, std::size_t leg, double share, double slip) const {
    return with_slip(*touches_[touch], place_of(*touches_[touch], props_at(leg, share)) * from_[touch], slip);
  }

  Aims aims_at(std::size_t leg, double share) const {
    Aims aims = aims_of(touches_);
    for (std::size_t i = 0; i < touches_.size(); ++i)
      aims[touches_[i]->limb] = motion_of(i, leg, share, slip_) * *aims[touches_[i]->limb];
    return aims;
  }

  Vec3 point_at(std::size_t leg, double share) const { return aims_at(leg, share)[touches_.front()->limb]->point; }

  Stroke stroke_of(std::size_t leg) const {
    double way = 0.0;
    double angle = 0.0;
    for (int i = 0; i < 4; ++i) way += (point_at(leg, (i + 1) / 4.0) - point_at(leg, i / 4.0)).norm();
    Stroke stroke{{.aims_at = [this, leg](double share) { return aims_at(leg, share); }, .meets = meets_}};
    for (const Drive& drive : legs_[leg].drives) {
      const bool is_hinge = performer_.layout().movers[drive.mover].part->is_hinge;
      (is_hinge ? angle : way) = std::max(is_hinge ? angle : way, std::abs(drive.positions.width()));
      stroke.effects.emplace_back(drive);
    }
    if (legs_[leg].enters) stroke.effects.emplace_back(*legs_[leg].enters);
    stroke.guide.steps = steps_for(way, angle);
    // An estimate.
    stroke.seconds = legs_[leg].seconds.value_or(0.2 + 1.3 * std::sqrt(way) + 0.15 * angle);
    return stroke;
  }

  std::vector<Obstacles::PlacedTree> trees_at(std::size_t leg, double share) const {
    std::vector<std::size_t> driven(legs_[leg].drives.size());
    std::ranges::transform(legs_[leg].drives, driven.begin(), &Drive::mover);
    return performer_.company().trees_of(performer_.member(), driven, props_at(leg, share));
  }

  Failure feet_meet(std::size_t leg, const BodyPath& gait) const {
    Company& company = performer_.company();
    Room room = company.room_for(performer_.member(), grown(Box(performer_.actor().spot.position), 4.0));
    const Footing footing(performer_.body(), room, performer_.actor().spot.position);
    for (const PathKey& key : gait) {
      for (const Obstacles::PlacedTree& placed : trees_at(leg, key.share)) room.scene.move(placed);
      Posture legs_alone = key.posture;
      for (const auto& touch : touches_) set_limb(legs_alone, touch->limb, {});
      if (!footing.has_ground(key.posture.world_from_root.translation.head<2>())) return Hindrance{Trouble::no_path};
      if (const Failure met = footing.body_meets(legs_alone, 0.004); met && met->bone < Joint::vl5) return met;
    }
    return std::nullopt;
  }

  Failure walk_along_with(std::size_t leg, const Route& route) {
    const double ground = performer_.actor().spot.position.z();
    const Posture from = performer_.last();
    const Clip walk = walk_along(performer_.body(), route, ground, std::vector(route.size(), 0.55));
    const std::vector<double> progress = progress_of(walk.path, route);
    Stroke stroke = stroke_of(leg);
    stroke.seconds = walk.seconds;
    Channels busy = only(Channel::head) | performer_.actor().laden_arms();
    for (const auto& touch : touches_) busy |= only(touch->limb);
    for (std::size_t i = 0; i < walk.path.size(); ++i) {
      PathKey& key = stroke.guide.gait.emplace_back(PathKey{progress[i], walk.path[i].posture});
      // They straighten up as they go, and an idle arm joins in the walk.
      const double settled = minimum_jerk(std::min(1.0, 2.5 * walk.path[i].share));
      const Posture walking = key.posture;
      blend(from, walking, settled, both_arms, key.posture);
      blend(from, from, 0.0, busy, key.posture);
      for (const Section section : {Section::lumbar, Section::thoracic})
        key.posture.spine[section] += from.spine[section] * (1 - 0.7 * settled);
      key.posture = constrained(key.posture, performer_.body().skeleton.ranges);
    }
    if (const Failure met = feet_meet(leg, stroke.guide.gait)) return met;
    Planned<Clip> clip = performer_.plan(stroke);
    if (!clip) return clip.hindrance();
    for (std::size_t i = 0; i < walk.path.size(); ++i) clip->path[i].share = walk.path[i].share;
    clip->progress = progress;
    performer_.play({std::move(*clip)});
    stand_on(performer_.company(), performer_.member(),
             {{route.back().place.x(), route.back().place.y(), ground}, route.back().heading});
    return std::nullopt;
  }

  Failure walk_through(std::size_t leg) {
    // The gait starts from standing height, so straighten the legs first.
    const Stance stance = performer_.bare_stance();
    Posture upright = performer_.last();
    if (largest_turn(upright, stance.figure.posture, only(Channel::left_leg) | only(Channel::right_leg)) > 1e-4) {
      const Planned<Posture> solved = posture_meeting(stance, stance.figure.posture, aims_at(leg, 0.0),
                                                      Freedom{.pelvis_tilt = false, .legs = false});
      if (!solved) return solved.hindrance();
      if (const Failure failure = performer_.perform(
              {{.aims_at = [&](double) { return aims_at(leg, 0.0); }, .steps = 8, .end = *solved}, 0.3}))
        return failure;
    }
    Failure failure;
    const Moving moving{[&](double share) { return aims_at(leg, share); },
                        [&](double share) { return trees_at(leg, share); }};
    for (const double margin : {0.09, 0.05}) {
      const Route route = route_with(performer_, moving, margin);
      const Failure met = route.empty() ? Hindrance{Trouble::no_path} : walk_along_with(leg, route);
      if (!met) return std::nullopt;
      if (!failure) failure = met;
    }
    return failure;
  }

  Performer& performer_;
  const Touches& touches_;
  std::span<const Leg> legs_;
  const std::vector<PartId>& meets_;
  double slip_;
  Props start_;
  std::vector<Transform> from_;
};

}  // namespace

Transform control_motion(const Performer& performer, const Control& control, std::span<const Leg> legs, double share) {
  Props props = performer.props();
  const Transform from = performer.company().place_of(performer.member(), control, props);
  for (const Leg& leg : legs)
    for (const Drive& drive : leg.drives) props.move(drive, &leg == &legs.back() ? share : 1.0);
  return performer.company().place_of(performer.member(), control, props) * inverse(from);
}

Transform with_slip(const Touch& touch, const Transform& motion, double slip) {
  if (slip == 0 || !touch.placing || touch.placing->type->form != GraspForm::cylinder) return motion;
  const Placing& placing = *touch.placing;
  const double twist = placing.axis.dot(rotation_vector(motion.rotation));
  // A knob turns about its own centre, so the hand cannot slip on it.
  constexpr double least_crank = 0.05;
  if ((motion * placing.centre - placing.centre).norm() < least_crank * std::abs(twist)) return motion;
  return motion * turning_about(placing.centre, from_rotation_vector(placing.axis * (-slip * twist)));
}

Failure follow(Performer& performer, const Touches& touches, std::span<const Leg> legs,
               const std::vector<PartId>& meets, bool steps) {
  const Company::Mark mark = performer.company().mark(performer.member());
  Failure failure;
  for (const double slip : steps ? std::vector{0.4, 0.0} : std::vector{0.7, 0.35, 0.0}) {
    performer.company().go_back(mark);
    Follower follower(performer, touches, legs, meets, slip);
    if (slip > 0 && !follower.can_slip()) continue;
    failure = follower.perform(steps);
    if (failure) continue;
    follower.move_touches();
    break;
  }
  return failure;
}

}  // namespace crewfit
