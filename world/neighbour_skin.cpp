#include "world/neighbour_skin.h"

#include <deque>

namespace crewfit {
namespace {

struct Neighbour {
  std::shared_ptr<const Body> body;
  PartId part = no_part;
  Pose pose;
  std::optional<SeatSupport> seat;
  PerSide<bool> is_idle{};

  bool looks_like(const Neighbour& other) const {
    const auto is_same = [](const Transform& a, const Transform& b) {
      return a.translation == b.translation && a.rotation == b.rotation;
    };
    return body == other.body && part == other.part && is_idle == other.is_idle &&
           std::ranges::equal(pose.items, other.pose.items, is_same);
  }
};

TriangleTree tree_of(const Neighbour& neighbour) {
  constexpr double elbow_radius = 0.08;
  Mesh mesh{.positions = pose_points(*neighbour.body, make_skin(*neighbour.body), neighbour.pose, neighbour.seat)};
  const auto moves_away = [&](std::uint32_t point) {
    const Joint bone = skin_vertex_bones()[point];
    const Side side = bone < Joint::r_sternoclavicular ? Side::left : Side::right;
    const Joint elbow = on_side(Joint::l_elbow, side);
    return bone >= elbow && neighbour.is_idle[side] &&
           (mesh.positions[point].cast<double>() - neighbour.pose[elbow].translation).norm() > elbow_radius;
  };
  for (const TriangleIndices& triangle : skin_triangles())
    if (std::ranges::none_of(triangle, moves_away)) mesh.triangles.push_back(triangle);
  return TriangleTree(std::array{PartMesh{neighbour.part, &mesh}});
}

/// A seat search or a trial asks thousands of times for the same few neighbours, so each thread keeps its latest.
TriangleTree cached_tree_of(const std::shared_ptr<const Neighbour>& neighbour) {
  constexpr std::size_t most_kept = 12;
  thread_local std::deque<std::pair<std::shared_ptr<const Neighbour>, TriangleTree>> kept;
  for (const auto& [known, tree] : kept)
    if (known->looks_like(*neighbour)) return tree;
  TriangleTree tree = tree_of(*neighbour);
  if (kept.size() >= most_kept) kept.pop_back();
  kept.emplace_front(neighbour, tree);
  return tree;
}

}  // namespace

Obstacles::LazyTree neighbour_skin(const World& world, std::size_t member, const Figure& figure, const Pose& pose) {
  constexpr double beyond_capsules = 0.06;
  const auto neighbour = std::make_shared<const Neighbour>(
      Neighbour{world.crew[member].body,
                part_for_member(member),
                pose,
                figure.seat,
                {{figure.hold_of(LimbId::left_hand) == nullptr, figure.hold_of(LimbId::right_hand) == nullptr}}});
  Box bounds;
  for (const BodyCapsule& own : neighbour->body->capsules.all) bounds.extend(bounds_of(own.placed(pose)));
  return {neighbour->part, grown(bounds, beyond_capsules), [neighbour] { return cached_tree_of(neighbour); }};
}

}  // namespace crewfit
