#include "reach/stance/resting_legs.h"

#include "kinematics/collision/limb_overlap.h"
#include "kinematics/ik/posture_solver.h"

namespace crewfit {
namespace {

/// A candidate leg posture. Discomfort is in degrees: the thigh's lift plus a third of the shin's angle from vertical.
struct Candidate {
  LimbAngles angles;
  double discomfort = 0.0;
  bool supported = false;
  bool dodges = false;
  bool is_clear = true;
  double lift = 0.0;  ///< The thigh's angle above the pan, in radians.
};

/// People raise a knee as far as the floor requires, but not much further to put the foot on a console.
void drop_high_knees(std::vector<Candidate>& candidates) {
  constexpr double most_lifted = radians(30);
  double least = any_depth;
  for (const Candidate& candidate : candidates)
    if (candidate.supported) least = std::min(least, std::max(candidate.lift, 0.0));
  std::erase_if(candidates, [&](const Candidate& candidate) { return candidate.lift > least + most_lifted; });
}

class LegPlacer {
 public:
  LegPlacer(const Body& body, const Surroundings& surroundings, const Figure& figure, Side side)
      : body_(body),
        surroundings_(surroundings),
        seat_(*figure.seat),
        side_(side),
        limb_(limb_of(body.skeleton, leg_on(side))),
        posture_(figure.posture),
        pose_(pose_of(body.skeleton, figure.posture)),
        hip_(pose_[root_joint(limb_.id)].translation),
        pelvis_(pose_[Joint::sacroiliac].rotation),
        level_(frame_with_axes((pelvis_ * Vec3::UnitY()).cross(Vec3::UnitZ()), Vec3::UnitZ())),
        edge_(level_.conjugate() * (seat_.front_edge - hip_)),
        lowest_thigh_(lowest_thigh()) {}

  /// The thigh lies on the pan's edge, and the shin hangs as near vertical as the edge allows.
  Candidate dangling(double splay = radians(4), double tuck = 0.0) const {
    const Quat thigh = level_ * about_z(sign_of(side_) * splay) * about_y(-pi / 2 - lowest_thigh_);
    LimbAngles angles{limb_.range->root.clamp(pelvis_.conjugate() * thigh),
                      limb_.range->hinge.clamp(pi / 2 + lowest_thigh_ + tuck),
                      limb_.range->end.clamp(ankle_rotation(-std::max(tuck, 0.0), side_))};
    while (angles.hinge > limb_.range->hinge.low && !calf_clears_edge(angles))
      angles.hinge = limb_.range->hinge.clamp(angles.hinge - radians(1));
    // The penalty for dangling: a footrest is worth a little stretching, but not holding the legs out straight.
    return {angles, 14.0 + degrees(std::abs(splay - radians(4)) + std::abs(tuck) / 3), false, splay > radians(5)};
  }

  Candidate best(bool may_dodge) {
    const LimbUse use{.is_working = true, .is_stood_on = true};
    LimbCollisionCache collisions(body_, surroundings_, limb_.id, use, ~both_arms);
    std::vector<Candidate> candidates{dangling()};
    add_line(0.02, 0.0, candidates);
    // Fast path: the most comfortable foot position is usually free.
    if (const Candidate easiest = std::ranges::min(candidates, {}, &Candidate::discomfort);
        easiest.supported && collisions.is_clear(pose_for(easiest)))
      return easiest;

    for (const double splay : {4.0, 0.0, 9.0, 15.0})
      for (const double tuck : {0.0, 10.0, -15.0, 17.0, 24.0, 32.0})
        if (may_dodge || splay < 5) candidates.push_back(dangling(radians(splay), radians(tuck)));
    for (const auto& [aside, splay] :
         {std::pair{0.07, 0.0}, {-0.005, -2.0}, {-0.03, -5.0}, {0.07, 12.0}, {0.13, 8.0}, {0.02, 22.0}})
      if (may_dodge || aside < 0) add_line(aside, radians(splay), candidates);
    drop_high_knees(candidates);
    std::ranges::stable_sort(candidates, {}, &Candidate::discomfort);
    for (const Candidate& candidate : candidates)
      if (collisions.is_clear(pose_for(candidate))) return candidate;

    // Every candidate collides, so trade overlap against discomfort.
    constexpr double metres_per_degree = 0.0005;
    const Candidate* chosen = candidates.data();
    double least = any_depth;
    for (const Candidate& candidate : candidates) {
      const double strangeness = metres_per_degree * candidate.discomfort;
      if (strangeness >= least) break;
      const LimbOverlap overlap =
          limb_overlap(body_, surroundings_, pose_for(candidate), limb_.id, use, ~both_arms, least - strangeness);
      if (const double cost = overlap.total + strangeness; cost < least - 1e-12) {
        least = cost;
        chosen = &candidate;
      }
    }
    Candidate cramped = *chosen;
    cramped.is_clear = false;
    return cramped;
  }

 private:
  const Pose& pose_for(const Candidate& candidate) {
    posture_.limbs[limb_.id] = candidate.angles;
    place_limb(body_.skeleton, posture_, limb_.id, pose_);
    place_digits(body_.skeleton, posture_, limb_.id, pose_);
    return pose_;
  }

  /// The thigh's angle above level at which its underside lies on the pan's edge.
  double lowest_thigh() const {
    const Ring& above_knee = body_.shape.thigh[4];
    const double distance = std::hypot(edge_.x(), edge_.z());
    const double thickness = std::lerp(body_.build.hip_above_seat, above_knee.depth_radius() - above_knee.centre.x(),
                                       std::min(1.0, distance / (0.85 * limb_.upper)));
    return std::atan2(edge_.z(), edge_.x()) + std::asin(std::min(1.0, thickness / distance));
  }

  bool calf_clears_edge(const LimbAngles& angles) const {
    const Quat thigh = pelvis_ * angles.root;
    const Vec3 knee = thigh * (bone_axis() * limb_.upper);
    const Vec3 edge = (thigh * about_y(angles.hinge)).conjugate() *
                      (level_ * Vec3(edge_.x(), (level_.conjugate() * knee).y(), edge_.z()) - knee);
    const Ring& calf = body_.shape.shin[edge.z() > -0.09 ? 1 : 2];
    return edge.z() > 0.03 || edge.x() < calf.centre.x() - calf.depth_radius() + 0.008;
  }

  /// The height of the ground under this spot, relative to the hip.
  std::optional<double> ground_at(double ahead, double aside) const {
    const double top = std::max(edge_.z(), -body_.build.hip_above_seat) + 0.04;
    const auto ray = [&](double from) {
      return Segment{hip_ + level_ * Vec3(ahead, aside, from), hip_ + level_ * Vec3(ahead, aside, -1.2)};
    };
    std::optional<double> height;
    // A footrest may be part of the seat, well below its pan.
    for (const auto& hit : {surroundings_.hard().cast(ray(top)), surroundings_.seat().cast(ray(top - 0.25))})
      if (hit && hit->normal.z() > 0.5) height = std::max(height.value_or(-any_depth), hit->point.z() - hip_.z());
    return height;
  }

  void add_line(double outward, double splay, std::vector<Candidate>& candidates) const {
    for (int step = -8; step < 26; ++step) add_on_the_ground(limb_.upper + 0.02 * step, outward, splay, candidates);
  }

  void add_on_the_ground(double ahead, double outward, double splay, std::vector<Candidate>& candidates) const {
    const double aside = sign_of(side_) * outward;
    const Vec3 heel = heel_from_ankle();
    const double sole = body_.effectors[Grip::foot].x() - heel.x();
    const std::optional<double> under_heel = ground_at(ahead + heel.x(), aside);
    const std::optional<double> under_ball = ground_at(ahead + heel.x() + sole, aside);
    if (!under_heel && !under_ball) return;
    double height = std::max(under_heel.value_or(-any_depth), under_ball.value_or(-any_depth));
    double toes_up = 0.0;
    if (under_heel && under_ball && Range{-0.4, 0.9}.contains((*under_ball - *under_heel) / sole)) {
      height = *under_heel;
      toes_up = std::atan((*under_ball - *under_heel) / sole);
    }

    // With the toes raised the foot is shorter, and may fit in front of a pedal.
    for (const double most_pointed : {working_plantarflexion, radians(-8)})
      if (std::optional<Candidate> found =
              with_heel_at({ahead + heel.x(), aside, height}, toes_up, splay, most_pointed))
        candidates.push_back(*found);
  }

  Vec3 heel_from_ankle() const { return {-0.8 * body_.build.heel_back, 0, -body_.build.ankle_height}; }

  std::optional<Candidate> with_heel_at(const Vec3& spot, double toes_up, double splay, double most_pointed) const {
    // A leg stretched out rests on its heel, with the toes in the air.
    const double outward = sign_of(side_) * spot.y();
    // Solve without joint limits first: it is faster, and rules out most spots.
    const Limb unlimited{limb_.id, limb_.upper, limb_.lower};
    LimbGoal goal;
    LimbSolution leg;
    for (int pass = 0; pass < 3; ++pass) {
      const Quat foot = about_z(sign_of(side_) * std::clamp(4 * outward, 0.0, radians(6))) * about_y(-toes_up);
      const double rolled = 0.3 * body_.build.heel_back * (1 - std::cos(toes_up));
      const Vec3 ankle = spot + Vec3(0, 0, rolled) - foot * heel_from_ankle();
      goal = {.position = pelvis_.conjugate() * (level_ * ankle),
              .orientation = pelvis_.conjugate() * level_ * foot,
              .swivel = -sign_of(side_) * (splay + radians(2))};
      leg = solve_limb(unlimited, goal);
      const Vec3 shin = level_.conjugate() * pelvis_ * leg.angles.root * about_y(leg.angles.hinge) * bone_axis();
      const double needed = std::atan2(shin.x(), -shin.z()) - most_pointed;
      if (needed <= toes_up + 0.01) break;
      toes_up = needed;
    }

    const double rise = (level_.conjugate() * pelvis_ * leg.angles.root * bone_axis()).z();
    if (leg.miss.norm() > goal_tolerance || std::asin(rise) - lowest_thigh_ < radians(-3) ||
        limb_.range->end.violation(leg.angles.end) > 0.2)
      return std::nullopt;
    leg = solve_limb(limb_, goal);

    const Quat thigh = level_.conjugate() * pelvis_ * leg.angles.root;
    const double lift = std::asin((thigh * bone_axis()).z()) - lowest_thigh_;
    const double off_plumb = std::acos(std::min(1.0, -(thigh * about_y(leg.angles.hinge) * bone_axis()).z()));
    const bool is_possible = leg.miss.norm() < goal_tolerance && leg.turn.norm() < 0.1 && lift > radians(-1.5) &&
                             body_.skeleton.ranges.hamstrings.excess(leg.angles.root, leg.angles.hinge) <= 0;
    if (!is_possible || !calf_clears_edge(leg.angles)) return std::nullopt;
    const double too_straight = std::max(0.0, radians(35) - leg.angles.hinge);
    const double discomfort = degrees(std::max(lift, 0.0) + off_plumb / 3 + std::abs(splay) / 3 + too_straight +
                                      (working_plantarflexion - most_pointed) / 3) +
                              60 * std::abs(outward - 0.02);
    return Candidate{leg.angles, discomfort, true, outward > 0.03 || splay > 0, true, lift};
  }

  const Body& body_;
  const Surroundings& surroundings_;
  const SeatSupport& seat_;
  Side side_;
  Limb limb_;
  Posture posture_;
  Pose pose_;
  Vec3 hip_;
  Quat pelvis_;
  Quat level_;  ///< A frame with the pelvis's heading and z up.
  Vec3 edge_;   ///< The pan's front edge in `level_`, relative to the hip.
  double lowest_thigh_;
};

}  // namespace

void rest_legs(const Body& body, Surroundings& surroundings, Figure& figure) {
  for (const Side side : both_sides)
    figure.posture.limbs[leg_on(side)] = LegPlacer(body, surroundings, figure, side).dangling().angles;
  surroundings.accept_overlaps(body, pose_of(body.skeleton, figure.posture));
  Channels cramped = 0;
  for (const Side side : both_sides) {
    const Candidate leg = LegPlacer(body, surroundings, figure, side).best(true);
    if (!leg.is_clear) cramped |= only(leg_on(side));
    figure.posture.limbs[leg_on(side)] = leg.angles;
    figure.foot_supported[side] = leg.supported;
    figure.knees_are_deflected |= leg.dodges;
  }
  if (cramped == 0) return;
  // The candidates are some degrees apart, so the solver may find room between them.
  const PostureSolution freed = depenetrate_limbs(body, figure.posture, cramped, surroundings);
  if (!freed.met()) return;
  figure.posture.limbs = freed.posture.limbs;
  figure.knees_are_deflected = true;
}

void rest_legs_ahead(const Body& body, const Surroundings& surroundings, Figure& figure) {
  for (const Side side : both_sides)
    figure.posture.limbs[leg_on(side)] = LegPlacer(body, surroundings, figure, side).best(false).angles;
}

double ground_under_feet(const Body& body, const Posture& seated, const Obstacles& scene) {
  const Vec3 ankle = pose_of(body.skeleton, seated)[Joint::l_ankle].translation;
  const std::optional<SurfaceHit> deck = scene.cast({ankle, ankle - Vec3::UnitZ()});
  return deck ? deck->point.z() : scene.floor.value_or(ankle.z() - body.build.ankle_height);
}

}  // namespace crewfit
