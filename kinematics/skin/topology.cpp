#include "kinematics/skin/topology.h"

namespace crewfit {
namespace {

SkinTopology::Influence strongest(const Stencil& weights, Eigen::Index point) {
  std::vector<std::pair<float, std::uint8_t>> all;
  for (Stencil::InnerIterator entry(weights, point); entry; ++entry)
    all.emplace_back(entry.value(), static_cast<std::uint8_t>(entry.col()));
  std::ranges::sort(all, std::greater{});
  all.resize(std::max<std::size_t>(all.size(), 5));
  // Subtracting the fifth weight from the rest fades a bone out before it is dropped, and so leaves no crease.
  SkinTopology::Influence influence{};
  float total = 0;
  for (std::size_t i = 0; i < 4; ++i) total += all[i].first - all[4].first;
  for (std::size_t i = 0; i < 4; ++i) {
    influence.bones[i] = all[i].second;
    influence.weights[i] = (all[i].first - all[4].first) / total;
  }
  return influence;
}

Joint joint_of_bone(std::size_t bone) {
  if (bone < joint_count) return joint_at(bone);
  const std::size_t helper = bone - joint_count;
  return on_side(helper % 2 == 0 ? Joint::l_shoulder : Joint::l_elbow, helper < 2 ? Side::left : Side::right);
}

SkinTopology make_topology() {
  const Body anyone = make_body(Sex::female, 50.0);
  const Cage cage = make_cage(anyone, pose_of(anyone.skeleton, bind_posture(anyone)));
  const auto count = static_cast<Eigen::Index>(cage.points.size());
  std::vector<Eigen::Triplet<float, std::size_t>> terms;
  Eigen::MatrixX2f coverings(count, 2);
  for (std::size_t i = 0; i < cage.points.size(); ++i) {
    for (const auto& [bone, weight] : cage.weights[i])
      if (weight > 0) terms.emplace_back(i, bone, static_cast<float>(weight));
    coverings.row(static_cast<Eigen::Index>(i)) << static_cast<float>(cage.coverings[i] == Covering::bare),
        static_cast<float>(cage.coverings[i] == Covering::shoe);
  }
  Stencil weights(count, bone_count);
  weights.setFromTriplets(terms.begin(), terms.end());

  SkinTopology topology;
  topology.cage_limit = limit_stencil(cage.quads, cage.points.size());
  std::vector<Quad> quads = cage.quads;
  for (Stencil& refinement : topology.refinements) {
    Subdivision finer = subdivide(quads, static_cast<std::size_t>(weights.rows()));
    quads = std::move(finer.quads);
    refinement = finer.stencil;
    weights = Stencil(refinement * weights);
    coverings = Eigen::MatrixX2f(refinement * coverings);
  }
  for (const auto& [a, b, c, d] : quads) topology.triangles.insert(topology.triangles.end(), {{a, b, c}, {a, c, d}});
  for (Eigen::Index i = 0; i < weights.rows(); ++i) {
    topology.influences.push_back(strongest(weights, i));
    topology.vertex_bones.push_back(joint_of_bone(topology.influences.back().bones[0]));
    topology.vertices_of[topology.vertex_bones.back()].push_back(static_cast<std::uint32_t>(i));
    topology.bare.push_back(coverings(i, 0));
    topology.shod.push_back(coverings(i, 1));
  }
  topology.clusters = clusters_of(topology.triangles, topology.vertex_bones);
  return topology;
}

}  // namespace

const SkinTopology& skin_topology() {
  static const SkinTopology topology = make_topology();
  return topology;
}

}  // namespace crewfit
