#include "analysis/clearance/skin_cuts.h"

#include <gmock/gmock.h>

#include <set>

#include "kinematics/skin/measuring.h"
#include "tests/support/bodies.h"

namespace crewfit {
namespace {

using SkinEdge = std::pair<std::uint32_t, std::uint32_t>;

std::set<SkinEdge> edges_crossing(const Triangle& face, std::span<const Vec3f> points) {
  std::set<SkinEdge> edges;
  for (const TriangleIndices& corners : skin_triangles())
    for (std::size_t i = 0; i < 3; ++i)
      if (const SkinEdge edge(corners[i], corners[(i + 1) % 3]);
          edge.first < edge.second &&
          crossing({points[edge.first].cast<double>(), points[edge.second].cast<double>()}, face))
        edges.insert(edge);
  return edges;
}

std::vector<bool> flooded_from(std::uint32_t seed, const std::set<SkinEdge>& cut) {
  std::vector<std::vector<std::uint32_t>> adjacent(skin_vertex_bones().size());
  for (const TriangleIndices& corners : skin_triangles())
    for (std::size_t i = 0; i < 3; ++i)
      if (!cut.contains(std::minmax(corners[i], corners[(i + 1) % 3])))
        adjacent[corners[i]].push_back(corners[(i + 1) % 3]);
  std::vector<bool> is_wet(adjacent.size());
  for (std::vector<std::uint32_t> front{seed}; !front.empty();) {
    const std::uint32_t point = front.back();
    front.pop_back();
    if (!is_wet[point]) front.insert(front.end(), adjacent[point].begin(), adjacent[point].end());
    is_wet[point] = true;
  }
  return is_wet;
}

TEST(SkinCuts, AreThoseThatBruteForceFindsAndLeaveTheSamePieces) {
  const Body body = make_body(Sex::male, 70.0);
  const Skin skin = make_skin(body);
  const MeasuringSeat seat = measuring_seat(body);
  const Pose pose = pose_of(body.skeleton, seat.posture);
  const std::vector<Vec3f> points = pose_points(body, skin, pose, seat.support);
  PerJoint<bool> every_bone;
  every_bone.items.fill(true);
  Random random(4);
  std::size_t beyond = 0;
  for (const Joint at : {Joint::l_knee, Joint::r_elbow, Joint::skullbase, Joint::vt8, Joint::r_hip, Joint::l_index1}) {
    const Transform place{random_rotation(random), pose[at].translation};
    const Mesh sheet{.positions = {{-0.5F, -0.3F, 0.0F}, {0.5F, -0.3F, 0.0F}, {0.0F, 0.6F, 0.0F}},
                     .triangles = {{0, 1, 2}}};
    const TriangleTree tree(std::array{PartMesh{0, &sheet}});
    PosedSkin posed(body, skin, pose, seat.support);
    const std::vector<SkinCut> cuts = cuts_by({&tree, place}, std::array{0}, posed, every_bone).at(0);
    std::set<SkinEdge> found;
    for (const SkinCut& cut : cuts) EXPECT_TRUE(found.insert(cut.edge).second);
    const auto corner = [&](std::size_t i) { return place * sheet.positions[i].cast<double>(); };
    ASSERT_EQ(found, edges_crossing({corner(0), corner(1), corner(2)}, points)) << joint_names[at];

    SkinPieces pieces(cuts);
    std::uint32_t seed = 0;
    while (!pieces.is_near(seed)) ++seed;
    const std::vector<bool> is_near = flooded_from(seed, found);
    for (std::uint32_t i = 0; i < points.size(); ++i) ASSERT_EQ(pieces.is_near(i), is_near[i]) << joint_names[at];
    EXPECT_EQ(pieces.beyond().size(), std::ranges::count(is_near, false));
    beyond += pieces.beyond().size();
  }
  EXPECT_GT(beyond, 1000);
}

}  // namespace
}  // namespace crewfit
