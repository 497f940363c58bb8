#include "reach/query/reach_map.h"

#include <numeric>

#include "kinematics/ik/contact_solver.h"
#include "kinematics/ik/free_posture.h"

namespace crewfit {
namespace {

/// A spherical grid round the shoulder or hip: degrees outwards, degrees upwards, and fractions of the limb's length.
struct Lattice {
  std::span<const double> bearings;
  std::span<const double> elevations;
  std::span<const double> shells;
  std::size_t first_bearing;  ///< With `first_elevation`, the direction of the root's only child.
  std::size_t first_elevation;

  std::size_t size() const { return 1 + bearings.size() * elevations.size() * shells.size(); }
  std::size_t node(std::size_t bearing, std::size_t elevation, std::size_t shell) const {
    return 1 + (shell * elevations.size() + elevation) * bearings.size() + bearing;
  }

  /// The path from the root changes bearing first, then elevation, then radius.
  std::size_t parent(std::size_t bearing, std::size_t elevation, std::size_t shell) const {
    const auto towards = [](std::size_t from, std::size_t to) { return from < to ? from + 1 : from - 1; };
    if (shell > 0) return node(bearing, elevation, shell - 1);
    if (elevation != first_elevation) return node(bearing, towards(elevation, first_elevation), 0);
    return bearing == first_bearing ? 0 : node(towards(bearing, first_bearing), elevation, 0);
  }
};

constexpr std::array arm_bearings{-85.0, -45.0, -5.0, 35.0, 75.0, 115.0, 160.0};
constexpr std::array arm_elevations{-70.0, -35.0, 0.0, 35.0, 70.0};
constexpr std::array arm_shells{0.5, 0.8, 1.15};
constexpr std::array leg_bearings{-25.0, 0.0, 25.0, 65.0, 160.0};
constexpr std::array leg_elevations{-75.0, -50.0, -25.0, 0.0, 25.0};
constexpr std::array leg_shells{0.7, 0.92};

Lattice lattice_for(LimbId limb, const ActiveDofs& dofs) {
  if (!is_arm(limb)) return {leg_bearings, leg_elevations, leg_shells, 1, dofs.seated ? 2U : 0U};
  return {arm_bearings, arm_elevations, std::span(arm_shells).first(dofs.spine ? 3 : 2), 2, 2};
}

/// Offsets from the comfortable limb posture, in degrees: swivel outwards, pronation and extension.
struct Style {
  double swivel;
  double pronation;
  double extension;
};
constexpr auto styles = std::to_array<Style>({{0, 0, 0}, {55, 35, 0}, {-25, -80, 0}, {25, 30, -50}, {80, -40, 30}});

void restyle(const Body& body, LimbId limb, const Style& style, Posture& posture) {
  const Limb bones = body.limb(limb);
  const Side side = side_of(limb);
  const double scale = radians(is_arm(limb) ? 1.0 : 0.35);
  LimbAngles angles = posture.limbs[limb];
  const Vec3 line = end_placement(bones, angles).translation.normalized();
  const double outwards = sign_of(side) * (is_arm(limb) ? 1.0 : -1.0);
  angles.root = bones.range->root.clamp(from_rotation_vector(line * (outwards * style.swivel * scale)) * angles.root);
  angles.end = bones.range->end.clamp(wrist_rotation(style.pronation * scale, 0, 0, side) * angles.end *
                                      wrist_rotation(0, style.extension * scale, 0, side));
  set_limb(posture, limb, angles);
}

}  // namespace

ReachMap::ReachMap(const Body& body, const Posture& start, const PostureProblem& problem, LimbId limb,
                   std::optional<Grip> grip)
    : body_(body),
      start_(start),
      problem_(problem),
      limb_(limb),
      grip_(grip),
      nodes_(lattice_for(limb, problem.dofs).size()) {
  const Lattice lattice = lattice_for(limb, problem.dofs);
  Pose pose;
  place_trunk(body.skeleton, start, pose);
  place_limb(body.skeleton, start, limb, pose);
  const Limb bones = limb_of(body.skeleton, limb);
  const double length = bones.upper + bones.lower + (grip ? body.effectors[*grip].norm() : 0.0);
  const Quat heading = heading_of(start);
  const Transform shoulder{pose[Joint::vt1].rotation, pose[root_joint(limb)].translation};
  const double outwards = sign_of(side_of(limb));
  drawn_in_ = {shoulder * (Vec3(0.15, 0.05 * outwards, -0.45) * length),
               shoulder * (Vec3(0.3, -0.05 * outwards, -0.1) * length)};
  for (std::size_t bearing = 0; bearing < lattice.bearings.size(); ++bearing)
    for (std::size_t elevation = 0; elevation < lattice.elevations.size(); ++elevation) {
      const Vec3 direction = heading * swing_direction(sign_of(side_of(limb)) * radians(lattice.bearings[bearing]),
                                                       radians(90 + lattice.elevations[elevation]));
      for (std::size_t shell = 0; shell < lattice.shells.size(); ++shell) {
        Node& node = nodes_[lattice.node(bearing, elevation, shell)];
        node.point = pose[root_joint(limb)].translation + direction * (lattice.shells[shell] * length);
        node.parent = lattice.parent(bearing, elevation, shell);
        node.style = node.parent == 0 ? 0 : (bearing + 2 * elevation + 3 * shell) % styles.size();
      }
    }
}

PostureSolution ReachMap::moved(const Posture& from, const std::optional<Vec3>& point, std::size_t style) const {
  std::array<Goal, body_part_count> goals;
  std::ranges::copy(problem_.goals, goals.begin());
  Goal& own = goals[problem_.goals.size()] = {.part = end_of(limb_), .grip = grip_, .priority = 1};
  PostureProblem problem = problem_;
  problem.goals = std::span(goals).first(problem_.goals.size() + 1);

  PostureSolution preferred{start_};
  if (point) {
    own.place = Locus{*point};
    preferred = solve_free_posture(body_, start_, problem);
    restyle(body_, limb_, styles[style], preferred.posture);
    own.place->point = error_of(body_, own, pose_of(body_.skeleton, preferred.posture)).point;
  } else if (grip_ && is_arm(limb_)) {
    preferred.posture.hands[side_of(limb_)] = hand_shape_for(*grip_);
  }
  PostureSolution found = ContactSolver(body_, start_, problem, preferred)
                              .approach(from, point.has_value(), ContactSolver::Termination::near);
  if (!found.is_legal) found.posture = from;
  return found;
}

PostureSolution ReachMap::grown(std::size_t node) const {
  if (node == 0) return moved(start_, std::nullopt, 0);
  const Node& own = nodes_[node];
  const PostureSolution& parent = grown_once(own.parent);
  if (own.parent != 0 && !parent.is_legal) return parent;
  PostureSolution direct = moved(parent.posture, own.point, own.style);
  direct.is_legal |= parent.is_legal;
  constexpr double arrived = 0.06;
  if (own.parent != 0 || !is_arm(limb_) || direct.shortfall < arrived) return direct;

  // Every node descends from this one, so try a second route: a hand under a desk draws back before it rises.
  Posture drawn = root();
  for (const Vec3& point : drawn_in_) drawn = moved(drawn, point, 0).posture;
  const PostureSolution round = moved(drawn, own.point, own.style);
  return round.is_legal && (round.shortfall < direct.shortfall || !direct.is_legal) ? round : direct;
}

Posture ReachMap::restyled(const Posture& from, const Vec3& point, std::size_t style) const {
  static_assert(other_styles + 1 == styles.size());
  return moved(from, point, style + 1).posture;
}

const PostureSolution& ReachMap::grown_once(std::size_t node) const {
  const Node& own = nodes_[node];
  std::call_once(own.is_grown, [&] { own.reached = std::make_unique<const PostureSolution>(grown(node)); });
  return *own.reached;
}

std::vector<std::size_t> ReachMap::nearest(const Vec3& point, std::size_t count) const {
  std::vector<std::size_t> order(nodes_.size() - 1);
  std::iota(order.begin(), order.end(), 1U);
  count = std::min(count, order.size());
  // Distances are rounded so that ties keep their order when the scene is rotated.
  std::ranges::partial_sort(order, order.begin() + static_cast<std::ptrdiff_t>(count), {}, [&](std::size_t node) {
    return std::pair(std::round(1e6 * (nodes_[node].point - point).squaredNorm()), node);
  });
  order.resize(count);
  return order;
}

}  // namespace crewfit
