#include "behaviors/sit/sitting.h"

#include "behaviors/sit/footwork.h"
#include "core/optimise/bisection.h"
#include "kinematics/motion/foot_placing.h"
#include "reach/stance/resting_arms.h"

namespace crewfit {
namespace {

/// These values are compared with motion captures in docs/validation.md.
constexpr double lowering_seconds = 1.2;
constexpr double settling_seconds = 1.05;
constexpr double deepest_lean = radians(65);
constexpr std::size_t lowering_steps = 30;
constexpr std::size_t settling_steps = 44;

/// The hips and the spine share a forward lean, and the neck takes back part of it so that the eyes look ahead.
void lean_forward(const Body& body, double heading, double lean, Posture& posture) {
  const PerSection<SectionRange>& spine = body.skeleton.ranges.spine;
  posture.world_from_root.rotation = about_z(heading) * about_y(0.42 * lean);
  for (const auto& [section, share] :
       {std::pair{Section::lumbar, 0.52}, {Section::thoracic, 0.22}, {Section::neck, -0.65}})
    posture.spine[section].y() = spine[section].angles[1].clamp(share * lean);
}

class SitDownPlanner {
 public:
  SitDownPlanner(const Body& body, const PlanningScene& environment, const Figure& seated,
                 const std::optional<PerSide<Vec3>>& braces)
      : body_(body),
        environment_(environment),
        seated_(seated),
        seat_(*seated.seat),
        braces_(braces),
        ahead_(heading_of(seated.posture) * Vec3::UnitX()),
        heading_(yaw_of(heading_of(seated.posture))),
        firm_(environment.scene, {}) {}

  PlanResult<SitTransition> from(double ground) {
    std::optional<PlanFailure> first;
    // Stand as near the seat as the calves allow, and further only if its base is in the way.
    const double calf = body_.shape.shin[2].depth_radius() - body_.shape.shin[2].centre.x();
    for (const double gap : {0.035, 0.08, 0.14, 0.22}) {
      Vec3 position = seat_.front_edge + ahead_ * (std::max(calf, behind_at(seat_.front_edge.z() - ground)) + gap);
      position.z() = ground;
      stand_at(position);
      if (const std::optional<PlanFailure> met = collision_in(standing_, true)) {
        first = first.value_or(*met);
        continue;
      }
      may_search_ = false;
      PlanResult<SitTransition> sitting = from_here({position, heading_});
      may_search_ = true;
      if (!sitting) sitting = from_here({position, heading_});
      if (sitting) return sitting;
      if (!has_stood_) first = sitting.error();
      has_stood_ = true;
    }
    return *first;
  }

 private:
  /// How far the standing body extends behind its spot, below this height.
  double behind_at(double height) const {
    const Pose pose = pose_of(body_.skeleton, standing_posture(body_));
    double behind = 0.0;
    for (const BodyCapsule& own : body_.capsules.all)
      for (const Capsule capsule = own.placed(pose); const Vec3& end : {capsule.axis.from, capsule.axis.to})
        if (end.z() - capsule.radius / 2 < height && end.z() > 0.1) behind = std::max(behind, capsule.radius - end.x());
    return behind;
  }

  void stand_at(const Vec3& position) {
    standing_ = standing_posture(body_, position, heading_);
    for (const Side side : both_sides) feet_[side] = foot_in(body_, side, standing_);
  }

  std::optional<PlanFailure> collision_in(const Posture& posture, bool with_arms) const {
    const Pose pose = pose_of(body_.skeleton, posture);
    for (const BodyCapsule& own : body_.capsules.all) {
      if (!with_arms && own.bone >= Joint::l_sternoclavicular) continue;
      std::vector<AllowedCollision> pressed;
      if (!with_arms) environment_.allow_seat_contact(own, 0.0, pressed);
      Capsule capsule = own.placed(pose);
      capsule.radius += region_of(own.bone).ends_with("foot") ? -0.003 : 0.004;
      Penetration found = environment_.scene.deepest(capsule, pressed);
      for (const auto& [other, whose] : environment_.people) found = deeper(found, penetration(capsule, other, whose));
      if (found.depth > 0) return PlanFailure{FailureCause::blocked, found.part, own.bone};
    }
    return std::nullopt;
  }

  /// The pelvis's position when it rests on the pan, this far behind the front edge.
  Vec3 on_the_pan(double behind_edge) const {
    const Vec3& home = seated_.posture.world_from_root.translation;
    const Vec3 along = (seat_.front_edge - seat_.corner).normalized();
    const Vec3 on_plane = (along - seat_.pan_normal * seat_.pan_normal.dot(along)).normalized();
    const double forward = std::max(0.0, ahead_.dot(seat_.front_edge - home) - behind_edge);
    return home + on_plane * (forward / ahead_.dot(on_plane));
  }

  /// Sets the posture at this share of the descent. Returns the larger of the feet's position errors.
  double lower(const Vec3& landing, double lean, double share, Posture& posture) const {
    const Vec3& top = standing_.world_from_root.translation;
    const double drop = top.z() - landing.z();
    // The hips go back before they go down, which keeps the knees over the feet. Onto a high seat they rise first.
    const double down = drop > 0 ? std::pow(share, 1.45) : 1 - std::pow(1 - share, 2);
    const double back = drop > 0.1 ? 1 - std::pow(1 - share, 1.25) : share;
    posture = standing_;
    lean_forward(body_, heading_, lean * std::sin(0.58 * pi * share), posture);
    posture.world_from_root.translation = mix(top, landing, back);
    posture.world_from_root.translation.z() = top.z() - drop * down;
    // A straight leg that swings back about its ankle is lower at once.
    if (drop > 0.1) posture.world_from_root.translation.z() -= 0.03 * share * (1 - share) * (1 - share);
    double miss = 0.0;
    for (const Side side : both_sides)
      miss = std::max(miss, place_foot(body_, side, {feet_[side]}, posture,
                                       {-sign_of(side) * radians(5) * share, planned_heel_lift}));
    return miss;
  }

  /// The lean that keeps the centre of mass over the heels until the seat is near.
  double balancing_lean(const Vec3& landing) const {
    // The lower bound is from captures: the lower the seat, the further people lean. Bracing the arms reduces it.
    const double drop = std::clamp(standing_.world_from_root.translation.z() - landing.z(), 0.0, 0.45);
    const double bracing = braces_ ? 0.72 : 1.0;
    Posture posture;
    const auto falls_back = [&](double lean) {
      lower(landing, lean, 0.6, posture);
      const double over_ankles =
          ahead_.dot(centre_of_mass(body_.masses, pose_of(body_.skeleton, posture)) - feet_[Side::left].translation);
      return over_ankles < -0.5 * body_.build.heel_back;
    };
    return bisect({bracing * radians(17 + 100 * drop), bracing * deepest_lean}, 4, falls_back).high;
  }

  PlanResult<SitTransition> from_here(const Spot& spot) const {
    const double thigh = limb_of(body_.skeleton, LimbId::left_foot).upper;
    const double to_edge = ahead_.dot(feet_[Side::left].translation - seat_.front_edge);
    const double furthest = std::clamp(0.8 * thigh - to_edge, 0.1, 0.3);
    std::optional<PlanFailure> why;
    int tries = 0;
    // A seat too high to be reached with the feet down is hopped onto, at its very edge.
    for (const bool hops : {false, true})
      for (int step = 0; furthest - 0.035 * step > -0.06 && tries < 8; ++step) {
        const Vec3 landing = on_the_pan(furthest - 0.035 * step);
        const double balancing = balancing_lean(landing);
        for (const double share : {1.0, 0.8, 0.55, 0.3}) {
          Posture landed;
          if ((lower(landing, balancing * share, 1.0, landed) > planted_miss) != hops) continue;
          if (const std::optional<PlanFailure> met = collision_in(landed, false)) {
            why = why.value_or(*met);
            continue;
          }
          ++tries;
          PlanResult<std::vector<Clip>> clips = by_way_of(landing, balancing * share, hops);
          if (clips) return SitTransition{spot, std::move(*clips)};
          why = clips.error();
        }
      }
    // A foot is in the floor only where the leg could not bend enough to stand on it.
    return why && why->part != floor_part ? *why : PlanFailure{FailureCause::joint_limit};
  }

  /// Rests the hand on the armrest or the thigh. If the belly or the seat is in the way, holds the arm out instead.
  void brace(Side side, Posture& posture) const {
    rest_arm(body_, firm_, side, posture, braces_ ? std::optional((*braces_)[side]) : std::nullopt);
    if (!resting_arm_collision(body_, firm_, side, posture)) return;
    LimbAngles angles = standing_.limbs[arm_on(side)];
    angles.root = about_x(sign_of(side) * radians(12)) * about_y(-radians(50)) * angles.root;
    angles.hinge = radians(55);
    set_limb(posture, arm_on(side), angles);
  }

  PlanResult<BodyPath> lowering(const Vec3& landing, double lean, bool hops) const {
    BodyPath path{{0.0, standing_}};
    for (std::size_t i = 1; i <= lowering_steps; ++i) {
      // Keys are denser at first, where a small drop bends a straight knee a lot.
      PathKey& key = path.emplace_back(PathKey{std::pow(static_cast<double>(i) / lowering_steps, 1.4)});
      if (lower(landing, lean, key.share, key.posture) > planted_miss && !hops)
        return PlanFailure{FailureCause::joint_limit};
    }
    for (const Side side : both_sides) {
      brace(side, path.back().posture);
      if (const std::optional<PlanFailure> met = resting_arm_collision(body_, firm_, side, path.back().posture))
        return *met;
    }
    PathCollisionChecker checker(body_, environment_, standing_, path.back().posture);
    if (const std::optional<PlanFailure> met = test_path(checker, path, both_legs | only(Channel::trunk), both_legs))
      return *met;
    return plan_timed_limbs(checker, std::move(path), both_arms, both_legs);
  }

  PlanResult<BodyPath> with_legs(PathCollisionChecker& checker, const BodyPath& path) const {
    const bool is_supported = seated_.foot_supported[Side::left] && seated_.foot_supported[Side::right];
    std::optional<PlanFailure> why;
    // Try three timings of one step after the other, and then both feet skimming together.
    for (const auto& [left, right] : {std::pair<Range, Range>{{0.04, 0.5}, {0.5, 0.96}},
                                      {{0.0, 0.4}, {0.25, 0.7}},
                                      {{0.3, 0.75}, {0.6, 1.0}},
                                      {{0, 1}, {0, 1}}}) {
      BodyPath stepping = path;
      const auto move = [&](Side side, Range when) {
        return when.width() == 1 ? skim_foot(body_, side, {0.02, 0.15}, stepping)
                                 : is_supported && step_foot(body_, side, when, stepping);
      };
      if (!move(Side::left, left) || !move(Side::right, right)) continue;
      why = min_play_seconds(stepping) < 2 * settling_seconds ? test_path(checker, stepping, both_legs, both_legs)
                                                              : PlanFailure{FailureCause::joint_limit};
      if (!why) return stepping;
    }
    // The sampling planner finds less natural motion, so it is the last resort.
    return may_search_ ? plan_timed_limbs(checker, path, both_legs, 0)
                       : why.value_or(PlanFailure{FailureCause::joint_limit});
  }

  PlanResult<BodyPath> settling(const Posture& landed) const {
    const BodyPath path = straight_path(landed, seated_.posture, settling_steps);
    PathCollisionChecker checker(body_, environment_, landed, seated_.posture);
    if (const std::optional<PlanFailure> met = test_path(checker, path, only(Channel::trunk), 0)) return *met;
    PlanResult<BodyPath> moved = with_legs(checker, path);
    return moved ? plan_timed_limbs(checker, std::move(*moved), both_arms, both_legs) : moved;
  }

  PlanResult<std::vector<Clip>> by_way_of(const Vec3& landing, double lean, bool hops) const {
    PlanResult<BodyPath> first = lowering(landing, lean, hops);
    if (!first) return first.error();
    PlanResult<BodyPath> second = settling(first->back().posture);
    if (!second) return second.error();
    return std::vector{eased_clip(std::move(*first), lowering_seconds, seat_),
                       eased_clip(std::move(*second), settling_seconds, seat_)};
  }

  const Body& body_;
  const PlanningScene& environment_;
  const Figure& seated_;
  const SeatSupport& seat_;
  std::optional<PerSide<Vec3>> braces_;
  Vec3 ahead_;
  double heading_;
  Surroundings firm_;
  Posture standing_;
  PerSide<Transform> feet_;
  bool has_stood_ = false;
  bool may_search_ = false;
};

}  // namespace

std::vector<Clip> SitTransition::up() const {
  std::vector<Clip> clips(down.rbegin(), down.rend());
  for (Clip& clip : clips) {
    clip.path = reversed(std::move(clip.path));
    if (clip.roll) clip.roll->is_inwards = false;
  }
  return clips;
}

PlanResult<SitTransition> plan_sitting(const Body& body, const PlanningScene& environment, const Figure& seated,
                                       double ground, const std::optional<PerSide<Vec3>>& braces) {
  return SitDownPlanner(body, environment, seated, braces).from(ground);
}

}  // namespace crewfit
