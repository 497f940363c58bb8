#include "kinematics/capture/depenetration.h"

#include "core/collision/obstacles.h"
#include "kinematics/collision/self_collision.h"
#include "kinematics/motion/smoothing.h"

namespace crewfit {
namespace {

/// A penetration of less than this many metres is not worth another pass.
constexpr double shallow = 0.001;

/// Restricts the nudge of a planted leg to a swivel about the line from hip to ankle.
LimbNudge restricted_nudge(const LimbNudge& nudge, const Vec3& line, double looseness) {
  return {mix(line * line.dot(nudge.root), nudge.root, looseness), nudge.hinge * looseness};
}

Vec3 line_of(const Body& body, LimbId limb, const Posture& posture) {
  return end_placement(limb_of(body.skeleton, limb), posture.limbs[limb]).translation.normalized();
}

class ClipDepenetrator {
 public:
  ClipDepenetrator(const Body& body, LimbId limb, Take& take, FootGoals* goals)
      : body_(body),
        limb_(limb),
        take_(take),
        goals_(goals ? &(*goals)[side_of(limb)] : nullptr),
        depenetrator_(body, limb),
        turned_(take.postures.size()),
        is_dirty_(take.postures.size(), true) {}

  /// Applies this share of the needed correction, eased in and out over `reach` seconds.
  void pass(double share, double reach) {
    std::vector<Vec3> roots(turned_.size(), Vec3::Zero());
    std::vector<double> hinges(turned_.size());
    // A warm start from the last frame makes a deep limb leave by the side that it entered.
    LimbNudge nudge;
    const double kept = std::exp(-take_.frame_seconds / 0.03);
    for (std::size_t i = 0; i < turned_.size(); ++i) {
      nudge = {nudge.root * kept, nudge.hinge * kept};
      if (!is_dirty_[i]) continue;
      depenetrator_.set(take_.postures[i]);
      nudge = contact_normal(i, nudge);
      roots[i] = nudge.root * share;
      hinges[i] = nudge.hinge * share;
    }
    smooth_envelope(roots, take_.frames_in(reach));
    smooth_envelope(hinges, take_.frames_in(reach));
    for (std::size_t i = 0; i < turned_.size(); ++i) {
      is_dirty_[i] = !roots[i].isZero(0) || hinges[i] != 0;
      if (is_dirty_[i]) apply(i, {roots[i], hinges[i]});
    }
  }

  void report(bool is_last) {
    take_.note(Alteration::Reason::own_body, whole_limb_names[limb_], turned_, radians(2));
    if (!is_last) return;
    std::vector<double> depths(turned_.size());
    for (std::size_t i = 0; i < depths.size(); ++i) {
      if (!is_dirty_[i]) continue;
      depenetrator_.set(take_.postures[i]);
      LimbNudge none;
      depths[i] = depenetrator_.push_out(take_.postures[i], 1.0, none, 0);
    }
    take_.note(Alteration::Reason::still_inside, whole_limb_names[limb_], depths, 0.008);
  }

 private:
  LimbNudge contact_normal(std::size_t frame, LimbNudge nudge) {
    const Posture& posture = take_.postures[frame];
    LimbNudge none;
    const double depth = depenetrator_.push_out(posture, 1.0, none, 0);
    if (depth < shallow) return none;
    double left = depenetrator_.push_out(posture, looseness_at(frame), nudge);
    // A hand wedged between belly and thigh is pushed from both sides, so try other starting points.
    const Vec3 aside(sign_of(side_of(limb_)), 0, 0);
    for (const double size : {0.15, 0.3, 0.55})
      for (LimbNudge other :
           {LimbNudge{aside * size}, LimbNudge{-Vec3::UnitY() * size}, LimbNudge{aside * size / 2, size}}) {
        if (left < 3 * shallow || !is_arm(limb_)) break;
        const double then = depenetrator_.push_out(posture, 1.0, other);
        if (then < left - 2 * shallow) std::tie(left, nudge) = std::pair(then, other);
      }
    // Fade out a leg's correction where it gains little depth, or the leg would be turned without end.
    const double worth = (depth - left) / (0.05 * nudge.root.norm() + 1e-9);
    const double share = is_arm(limb_) ? 1.0
                                       : smooth_step(0.5, 1.5, worth) *
                                             smooth_step(0.4, 0.2, turned_[frame] * (1 - looseness_at(frame)));
    return {nudge.root * share, nudge.hinge * share};
  }

  double looseness_at(std::size_t frame) const { return goals_ ? (*goals_)[frame].looseness : 1.0; }

  void apply(std::size_t frame, const LimbNudge& asked) {
    Posture& posture = take_.postures[frame];
    const Limb limb = limb_of(body_.skeleton, limb_);
    const LimbAngles was = posture.limbs[limb_];
    nudge_limb(body_, limb_, restricted_nudge(asked, line_of(body_, limb_, posture), looseness_at(frame)), posture);
    if (goals_) {
      FootGoal& goal = (*goals_)[frame];
      const Vec3 shift = end_placement(limb, posture.limbs[limb_]).translation - end_placement(limb, was).translation;
      if (goal.looseness > 0) goal.foot.translation += posture.world_from_root.rotation * shift;
      place_foot(body_, side_of(limb_), goal, posture);
    }
    turned_[frame] +=
        std::max(was.root.angularDistance(posture.limbs[limb_].root), std::abs(was.hinge - posture.limbs[limb_].hinge));
  }

  const Body& body_;
  LimbId limb_;
  Take& take_;
  std::vector<FootGoal>* goals_;
  LimbDepenetrator depenetrator_;
  std::vector<double> turned_;
  std::vector<bool> is_dirty_;
};

void depenetrate_pair(const Body& body, const std::array<LimbId, 2>& limbs, Take& take, FootGoals* goals,
                      bool is_last) {
  std::array solvers{ClipDepenetrator(body, limbs[0], take, goals), ClipDepenetrator(body, limbs[1], take, goals)};
  // The first limb goes only half way, so that two limbs that collide share the correction.
  solvers[0].pass(0.5, 0.3);
  for (const double reach : {0.3, 0.25, 0.2, 0.16, 0.13})
    for (const std::size_t which : {1U, 0U}) solvers[which].pass(1.0, reach);
  for (ClipDepenetrator& solver : solvers) solver.report(is_last);
}

}  // namespace

LimbDepenetrator::LimbDepenetrator(const Body& body, LimbId limb) : body_(body), limb_(limb) {
  const BodyCapsules& capsules = body.capsules;
  const auto add_limb = [&](LimbId one, std::size_t skipped, std::vector<Piece>& pieces) {
    add_pieces(capsules.of(capsules.bones[one]).subspan(skipped), pieces);
    add_pieces(capsules.of(capsules.ends[one]), pieces);
  };
  const Side other = other_side(side_of(limb));
  add_limb(limb, 2, mine_);
  if (!is_arm(limb)) {
    add_limb(leg_on(other), 2, others_);
    return;
  }
  add_pieces(capsules.of(capsules.bones[limb]).first(2), mine_);
  add_pieces(capsules.of(capsules.trunk), others_);
  add_pieces(capsules.of(capsules.shoulders[other]), others_);
  add_limb(arm_on(other), 0, others_);
  for (const Side side : both_sides) {
    add_limb(leg_on(side), 0, others_);
    // Add a capsule for the buttock, which bulges as the hip flexes. A seat would flatten it, but a hand must clear it.
    const BodyCapsule& thigh = capsules.of(capsules.bones[leg_on(side)]).front();
    const double size = thigh.local.radius;
    add_pieces(std::array{BodyCapsule{
                   thigh.bone, {{Vec3(-0.45, 0, 0.1) * size, Vec3(-0.4, 0, -1) * size}, size}, thigh.soft, true}},
               others_);
  }
}

void LimbDepenetrator::add_pieces(std::span<const BodyCapsule> capsules, std::vector<Piece>& pieces) {
  for (const BodyCapsule& own : capsules)
    pieces.push_back({.own = own, .bound = own.local.radius + (own.local.axis.to - own.local.axis.from).norm() / 2});
}

void LimbDepenetrator::place(std::vector<Piece>& pieces) const {
  for (Piece& piece : pieces) {
    piece.capsule = piece.own.placed(pose_);
    piece.middle = piece.capsule.axis.at(0.5);
  }
}

void LimbDepenetrator::set(const Posture& posture) {
  const Skeleton& skeleton = body_.skeleton;
  if (is_arm(limb_)) {
    pose_ = pose_of(skeleton, posture);
  } else {
    pose_[Joint::sacroiliac] = posture.world_from_root * translation(skeleton.offsets[Joint::sacroiliac]);
    const LimbId other = limb_ == LimbId::left_foot ? LimbId::right_foot : LimbId::left_foot;
    place_limb(skeleton, posture, other, pose_);
    place_digits(skeleton, posture, other, pose_);
  }
  place(others_);
}

void LimbDepenetrator::find_touches() {
  touches_.clear();
  Box bounds;
  for (const Piece& mine : mine_) {
    bounds.extend(grown(Box(mine.middle), mine.bound));
    const Segment& axis = mine.capsule.axis;
    const Vec3& lowest = axis.from.z() < axis.to.z() ? axis.from : axis.to;
    if (is_arm(limb_) && lowest.z() < mine.capsule.radius)
      touches_.push_back({lowest, Vec3::UnitZ(), mine.capsule.radius - lowest.z(), mine.own.bone != root_joint(limb_)});
  }
  for (const Piece& other : others_) {
    if (bounds.squaredExteriorDistance(other.middle) > other.bound * other.bound) continue;
    for (const Piece& mine : mine_) {
      if ((mine.middle - other.middle).squaredNorm() > std::pow(mine.bound + other.bound, 2)) continue;
      const double give = allowed_overlap(mine.own, other.own).value_or(any_depth);
      const bool is_lower = mine.own.bone != root_joint(limb_);
      const Penetration found = penetration(mine.capsule, other.capsule, no_part);
      if (found.depth > give) touches_.push_back({found.point, found.contact_normal, found.depth - give, is_lower});
    }
  }
}

double LimbDepenetrator::push_out(const Posture& posture, double looseness, LimbNudge& nudge, int steps) {
  using Four = Eigen::Vector4d;
  const Vec3 line = line_of(body_, limb_, posture);
  for (int step = 0;; ++step) {
    Posture tried = posture;
    nudge_limb(body_, limb_, restricted_nudge(nudge, line, looseness), tried);
    place_limb(body_.skeleton, tried, limb_, pose_);
    place_digits(body_.skeleton, tried, limb_, pose_);
    place(mine_);
    find_touches();
    double deepest = 0.0;
    for (const Touch& touch : touches_) deepest = std::max(deepest, touch.depth);
    if (step == steps || deepest < shallow / 2) return deepest;

    // Damped least squares, weighted towards the deepest contacts.
    const Transform& root = pose_[root_joint(limb_)];
    const Vec3 axis = root.rotation * Vec3::UnitY() * (is_arm(limb_) ? -1.0 : 1.0);
    Eigen::Matrix4d normal = Four(1, 1, 1, is_arm(limb_) ? 2 : 20).asDiagonal() * 0.004;
    Four right_side = Four::Zero();
    for (const Touch& touch : touches_) {
      const LimbNudge slope = restricted_nudge(
          {pose_[base_joint(limb_)].rotation.conjugate() * (touch.point - root.translation).cross(touch.contact_normal),
           touch.is_lower ? axis.dot((touch.point - pose_[hinge_joint(limb_)].translation).cross(touch.contact_normal))
                          : 0.0},
          line, looseness);
      const Four row(slope.root.x(), slope.root.y(), slope.root.z(), slope.hinge);
      const double weight = std::pow(touch.depth / deepest, 2);
      normal += weight * row * row.transpose();
      right_side += weight * row * touch.depth;
    }
    Four change = normal.llt().solve(right_side);
    change *= std::min(1.0, 0.1 / std::max(change.norm(), 1e-12));
    nudge = {nudge.root + change.head<3>(), nudge.hinge + change[3]};
  }
}

void nudge_limb(const Body& body, LimbId limb, const LimbNudge& nudge, Posture& posture) {
  const LimbRange& range = body.skeleton.ranges.limbs[limb];
  const LimbAngles& was = posture.limbs[limb];
  LimbAngles angles{range.root.clamp((from_rotation_vector(nudge.root) * was.root).normalized()),
                    range.hinge.clamp(was.hinge + nudge.hinge), was.end};
  if (!is_arm(limb))
    angles.end = range.end.clamp(((angles.root * hinge_rotation(limb, angles.hinge)).conjugate() * was.root *
                                  hinge_rotation(limb, was.hinge) * was.end)
                                     .normalized());
  set_limb(posture, limb, angles);
}

void depenetrate_arms(const Body& body, Take& take) {
  depenetrate_pair(body, {LimbId::left_hand, LimbId::right_hand}, take, nullptr, true);
}

void depenetrate_legs(const Body& body, Take& take, FootGoals* goals) {
  depenetrate_pair(body, {LimbId::left_foot, LimbId::right_foot}, take, goals, goals != nullptr);
}

}  // namespace crewfit
