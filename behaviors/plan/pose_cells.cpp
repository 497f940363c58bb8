#include "behaviors/plan/pose_cells.h"

#include <utility>
#include "behaviors/grasp/closing.h"
#include "kinematics/ik/limb_placing.h"

namespace crewfit {
namespace {

/// Radians by which a cell may exceed a joint limit. The joint is clamped, so the limb slides along the limit.
constexpr double limit_tolerance = 0.2;

/// An estimate of the furthest that the trunk, the head or any of these limbs moves over the whole path, in metres.
double travel_of(const Body& body, const BodyPath& path, Channels limbs) {
  double fastest = 0.0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Posture& from = path[i - 1].posture;
    const Posture& to = path[i].posture;
    const double turn =
        largest_turn(from, to, limbs | only(Channel::trunk)) + largest_turn(from, to, only(Channel::head)) / 3;
    fastest += (to.world_from_root.translation - from.world_from_root.translation).norm() +
               0.3 * body.dimensions["stature"] * turn;
  }
  return fastest < 1e-5 ? 0.0 : fastest;
}

PoseCell cell_at(std::span<const PoseCell> cells, double along) {
  const std::size_t before = std::min(static_cast<std::size_t>(along), cells.size() - 2);
  return between(cells[before], cells[before + 1], along - static_cast<double>(before));
}

}  // namespace

PoseCell between(const PoseCell& from, const PoseCell& to, double share) {
  return {mix(from.position, to.position, share), std::lerp(from.swivel, to.swivel, share),
          from.end.slerp(share, to.end), std::lerp(from.share, to.share, share)};
}

CellSpace::CellSpace(PathCollisionChecker& checker, LimbId limb, const BodyPath& path, Channels settled)
    : checker_(checker),
      body_(checker.body()),
      limb_(body_.limb(limb)),
      path_(path),
      settled_(settled & ~only(limb)),
      body_travel_(travel_of(body_, path, settled_)),
      posture_(path.front().posture),
      pose_(pose_of(body_.skeleton, posture_)) {
  for (std::size_t end = 0; end < 2; ++end) {
    const Posture& posture = (end == 0 ? path.front() : path.back()).posture;
    const LimbAngles& angles = posture.limbs[limb];
    ends_[end] = {end_placement(limb_, angles).translation, swivel_of(limb_, angles), angles.end,
                  static_cast<double>(end)};
    wrists_[end] = pose_of(body_.skeleton, posture)[end_joint(limb)].translation;
    girdle_lag_[end] = posture.girdles[side_of(limb)].following - angles.root * bone_axis();
  }
  up_[0] = pose_[base_joint(limb)].rotation.conjugate() * Vec3::UnitZ();
  up_[1] = is_arm(limb) ? up_[0] : Vec3(path.back().posture.world_from_root.rotation.conjugate() * Vec3::UnitZ());
  checker_.set_own_body(limb, settled_, pose_);
  if (is_arm(limb)) return;
  limb_.lift = body_.strength[Exertion::hip_flexion];
  for (const SegmentMass& segment : body_.masses)
    if (segment.bone >= root_joint(limb) && segment.bone <= end_joint(limb))
      limb_.weight_moment +=
          gravity * segment.kilograms *
          (body_.skeleton.rest[root_joint(limb)] - body_.skeleton.rest[segment.bone] - segment.centre).z();
}

double CellSpace::distance(const PoseCell& from, const PoseCell& to) const {
  return (from.position - to.position).norm() + 0.12 * std::abs(from.swivel - to.swivel) +
         0.2 * std::sqrt(std::max(0.0, 1 - std::pow(from.end.dot(to.end), 2))) +
         (0.03 + body_travel_ / 2) * std::abs(from.share - to.share);
}

double CellSpace::effort(const Vec3& position) const {
  const double out = position.cross(up()).norm();
  return limb_.weight_moment * out / length() / limb_.lift.at(std::atan2(out, -position.dot(up())));
}

double CellSpace::cost(const PoseCell& from, const PoseCell& to) const {
  return (from.position - to.position).norm() * (1 + (effort(from.position) + effort(to.position)) / 2) +
         0.06 * std::abs(from.swivel - to.swivel) + 0.03 * from.end.angularDistance(to.end) +
         0.3 * body_travel_ * std::abs(from.share - to.share);
}

bool CellSpace::place(const PoseCell& cell) {
  const Skeleton& skeleton = body_.skeleton;
  const LimbId id = limb_.id;
  if (body_moves()) {
    sample(path_, cell.share, whole_body & ~only(id), posture_);
    place_trunk(skeleton, posture_, pose_);
  }
  blend(path_.front().posture, path_.back().posture, cell.share, only(id), posture_);
  posture_.limbs[id].end = range().end.clamp(cell.end);
  const double excess = set_limb_by_swivel(body_, id, cell.position, cell.swivel, posture_);
  if (is_arm(id)) {
    Vec3& following = posture_.girdles[side_of(id)].following;
    following = (following + mix(girdle_lag_[0], girdle_lag_[1], cell.share)).normalized();
  }
  place_limb(skeleton, posture_, id, pose_);
  if (const double span = std::min(preshape_distance, (wrists_[0] - wrists_[1]).norm()); span > 0.05 && is_arm(id)) {
    const double to_go = (pose_[end_joint(id)].translation - wrists_[1]).norm() / span;
    posture_.hands[side_of(id)] =
        blend(path_.back().posture.hands[side_of(id)], path_.front().posture.hands[side_of(id)], std::min(to_go, 1.0));
  }
  place_digits(skeleton, posture_, id, pose_);
  if (excess > limit_tolerance) failure_ = {FailureCause::joint_limit};
  return excess <= limit_tolerance;
}

bool CellSpace::is_placed_free() {
  if (body_moves()) {
    place_head(body_.skeleton, posture_, pose_);
    for (const LimbId other : all_limbs) {
      if ((settled_ & only(other)) == 0) continue;
      place_limb(body_.skeleton, posture_, other, pose_);
      place_digits(body_.skeleton, posture_, other, pose_);
    }
    checker_.set_own_body(limb_.id, settled_, pose_);
  }
  const std::optional<PlanFailure> found = checker_.check_limb(limb_.id, pose_);
  if (found) failure_ = *found;
  return !found;
}

bool CellSpace::is_free(const PoseCell& cell) { return place(cell) && is_placed_free(); }

CellSpace::Probe CellSpace::probe(double along, double share) const {
  const LimbId id = limb_.id;
  const Side side = side_of(id);
  const Transform& end = pose_[end_joint(id)];
  const Vec3 tip =
      is_arm(id) ? fingertip(body_.skeleton, pose_, side, 2) : end * (body_.effector(Grip::foot, side) * 1.4);
  const Vec3 edge = is_arm(id) ? fingertip(body_.skeleton, pose_, side, 0) : end * Vec3(-0.06, 0, -0.07);
  return {along, {pose_[hinge_joint(id)].translation, end.translation, tip, edge}, posture_.limbs[id].root, share};
}

double CellSpace::steps_between(const Probe& from, const Probe& to) const {
  constexpr double longest_turn = radians(8);
  double furthest = 0.0;
  for (std::size_t i = 0; i < from.points.size(); ++i)
    furthest = std::max(furthest, (from.points[i] - to.points[i]).squaredNorm());
  const double turn = 2 * std::sqrt(std::max(0.0, 1 - std::pow(from.root.dot(to.root), 2)));
  const double carried = std::abs(from.share - to.share) * std::max(body_travel_, 0.1) / 2;
  return std::max(std::max(std::sqrt(furthest), carried) / checker_.step(), turn / longest_turn) / step_multiplier;
}

/// Validates by breadth-first bisection, which finds a collision early. Each key's share is a fractional cell index.
bool CellSpace::validate(std::span<const PoseCell> cells, BodyPath* keys) {
  spans_.clear();
  Probe before;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const bool is_inner = i > 0 && i + 1 < cells.size();
    if ((!place(cells[i]) && is_inner) || (is_inner && !is_placed_free())) return false;
    const Probe here = probe(static_cast<double>(i), cells[i].share);
    if (i > 0) spans_.emplace_back(before, here);
    if (keys) keys->push_back({here.along, posture_});
    before = here;
  }
  for (std::size_t i = 0; i < spans_.size(); ++i) {
    const auto [low, high] = spans_[i];
    const double steps = steps_between(low, high);
    if (steps <= 1) continue;
    if (high.along - low.along < 1e-5) {
      failure_ = {FailureCause::joint_limit};
      return false;
    }
    const double count = std::ceil(1.05 * steps);
    const double along = std::lerp(low.along, high.along, std::floor(count / 2) / count);
    const PoseCell cell = cell_at(cells, along);
    if (!is_free(cell)) return false;
    const Probe middle = probe(along, cell.share);
    spans_.emplace_back(low, middle);
    spans_.emplace_back(middle, high);
    if (keys) keys->push_back({along, posture_});
  }
  return true;
}

/// Adds the body path's own keys. Without them, interpolation would make a planted foot slide.
void CellSpace::add_keys_of_body(std::span<const PoseCell> cells, BodyPath& keys) {
  for (std::size_t i = 1; i < cells.size(); ++i)
    for (const PathKey& key : path_) {
      const double part = (key.share - cells[i - 1].share) / (cells[i].share - cells[i - 1].share);
      if (!std::isfinite(part) || part < 1e-6 || part > 1 - 1e-6) continue;
      place(between(cells[i - 1], cells[i], part));
      keys.push_back({static_cast<double>(i - 1) + part, posture_});
    }
}

std::optional<BodyPath> CellSpace::postures_along(std::span<const PoseCell> cells) {
  BodyPath keys;
  keys.reserve(64);
  const double was = std::exchange(step_multiplier, 1.0);
  const bool is_clear = validate(cells, &keys);
  step_multiplier = was;
  if (!is_clear) return std::nullopt;
  if (body_moves()) add_keys_of_body(cells, keys);
  std::vector<PathKey*> order;
  for (PathKey& key : keys) order.push_back(&key);
  std::ranges::sort(order, {}, &PathKey::share);
  const Channels others = whole_body & ~only(limb_.id);
  const bool others_move = !body_moves() && largest_turn(path_.front().posture, path_.back().posture, others) > 1e-9;
  BodyPath path;
  path.reserve(keys.size());
  for (std::size_t i = 0; i < order.size(); ++i) {
    if (i > 0 && order[i]->share - order[i - 1]->share < 1e-6) continue;
    PathKey& key = path.emplace_back(PathKey{cell_at(cells, order[i]->share).share, order[i]->posture});
    if (others_move) sample(path_, key.share, others, key.posture);
  }
  path.front() = path_.front();
  path.back() = path_.back();
  return path;
}

}  // namespace crewfit
