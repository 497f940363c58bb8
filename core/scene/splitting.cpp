#include "core/scene/splitting.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace crewfit {
namespace {

Mesh mesh_of_some(const Mesh& mesh, const TriangleSet& triangles) {
  Mesh some;
  std::unordered_map<std::uint32_t, std::uint32_t> renumbered;
  for (const std::uint32_t triangle : triangles)
    for (std::uint32_t& corner : some.triangles.emplace_back(mesh.triangles[triangle])) {
      const auto [entry, is_new] = renumbered.emplace(corner, static_cast<std::uint32_t>(some.positions.size()));
      if (is_new) {
        some.positions.push_back(mesh.positions[corner]);
        some.normals.push_back(mesh.normals[corner]);
        some.colours.push_back(mesh.colours[corner]);
      }
      corner = entry->second;
    }
  return some;
}

}  // namespace

std::vector<TriangleSet> connected_pieces(const Mesh& mesh) {
  // A union-find over the corners.
  std::vector<std::uint32_t> leader(mesh.positions.size());
  std::iota(leader.begin(), leader.end(), 0U);
  const auto find = [&](std::uint32_t corner) {
    while (leader[corner] != corner) corner = leader[corner] = leader[leader[corner]];
    return corner;
  };
  const auto place = [&](std::uint32_t corner) {
    const Vec3f& position = mesh.positions[corner];
    return std::tuple(position.x(), position.y(), position.z());
  };
  std::vector<std::uint32_t> by_place = leader;
  std::ranges::sort(by_place, {}, place);
  for (std::size_t i = 1; i < by_place.size(); ++i)
    if (place(by_place[i]) == place(by_place[i - 1])) leader[by_place[i]] = leader[by_place[i - 1]];
  for (const auto& [a, b, c] : mesh.triangles) {
    const std::uint32_t first = find(a);
    leader[find(b)] = first;
    leader[find(c)] = first;
  }
  std::vector<TriangleSet> pieces;
  std::unordered_map<std::uint32_t, std::size_t> piece_of_leader;
  for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i) {
    const auto [entry, is_new] = piece_of_leader.emplace(find(mesh.triangles[i][0]), pieces.size());
    if (is_new) pieces.emplace_back();
    pieces[entry->second].push_back(i);
  }
  return pieces;
}

TriangleSet piece_nearest(const Mesh& mesh, const Vec3& point, double reach) {
  std::vector<TriangleSet> pieces = connected_pieces(mesh);
  TriangleSet* nearest = nullptr;
  for (TriangleSet& piece : pieces)
    for (const std::uint32_t triangle : piece)
      if (const double apart = (nearest_point(triangle_of(mesh, mesh.triangles[triangle]), point) - point).norm();
          apart < reach) {
        reach = apart;
        nearest = &piece;
      }
  return nearest == nullptr ? TriangleSet() : std::move(*nearest);
}

TriangleSet triangles_within(const Mesh& mesh, const Vec3& centre, double radius) {
  const auto is_inside = [&](std::uint32_t corner) {
    return (mesh.positions[corner].cast<double>() - centre).norm() <= radius;
  };
  TriangleSet inside;
  for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i)
    if (std::ranges::all_of(mesh.triangles[i], is_inside)) inside.push_back(i);
  return inside;
}

void split_off(Model& model, std::size_t node, std::span<const NamedPiece> pieces) {
  const auto parent = static_cast<std::int32_t>(node);
  Mesh& whole = model.nodes[node].mesh;
  std::vector<bool> is_taken(whole.triangles.size());
  std::vector<Model::Node> added;
  for (const auto& [name, triangles] : pieces) {
    added.push_back({name, name, parent, mesh_of_some(whole, triangles)});
    for (const std::uint32_t triangle : triangles) is_taken[triangle] = true;
  }
  TriangleSet left;
  for (std::uint32_t i = 0; i < is_taken.size(); ++i)
    if (!is_taken[i]) left.push_back(i);
  whole = mesh_of_some(whole, left);
  for (Model::Node& other : model.nodes)
    if (other.parent > parent) other.parent += static_cast<std::int32_t>(added.size());
  model.nodes.insert(model.nodes.begin() + parent + 1, std::make_move_iterator(added.begin()),
                     std::make_move_iterator(added.end()));
}

}  // namespace crewfit
