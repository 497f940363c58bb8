#include "core/import/model_builder.h"

#include "core/base/text.h"
#include "core/import/weld.h"

namespace crewfit {
namespace {

constexpr int node_depth_limit = 1000;
constexpr std::size_t node_limit = 1'000'000;
constexpr std::size_t triangle_limit = 50'000'000;

}  // namespace

NodeContext NodeContext::placed_by(const Affine& node_from_child) const {
  return {node, name, file_from_node * node_from_child, depth};
}

NodeContext ModelBuilder::add_node(const NodeContext& parent, std::string_view name) {
  if (parent.depth == node_depth_limit)
    refuse(R"("{}" holds itself, or its parts are nested more than {} deep)", parent.name, node_depth_limit);
  if (model.nodes.size() == node_limit) refuse("it has more than the limit of {} parts and groups", node_limit);
  const std::string own(trimmed(name).empty() ? parent.name : trimmed(name));
  model.nodes.push_back({own, own, parent.node});
  return {static_cast<std::int32_t>(model.nodes.size() - 1), own, parent.file_from_node, parent.depth + 1};
}

void ModelBuilder::add_mesh(const NodeContext& context, Mesh mesh) {
  triangles_ += mesh.triangles.size();
  if (triangles_ > triangle_limit) refuse("it has more than the limit of {} triangles", triangle_limit);
  const Mat3 turn_normal = context.file_from_node.linear().inverse().transpose();
  for (Vec3f& position : mesh.positions) position = (context.file_from_node * position.cast<double>()).cast<float>();
  for (Vec3f& normal : mesh.normals) {
    normal = (turn_normal * normal.cast<double>()).normalized().cast<float>();
    if (!normal.allFinite()) normal.setZero();
  }
  if (context.file_from_node.linear().determinant() < 0)
    for (TriangleIndices& triangle : mesh.triangles) std::swap(triangle[1], triangle[2]);
  Model::Node& node = model.nodes.at(static_cast<std::size_t>(context.node));
  if (node.is_part())
    append(node.mesh, mesh);
  else
    node.mesh = std::move(mesh);
}

void ModelBuilder::add_unread(const NodeContext& context, std::string what) {
  add_node(context, "");
  model.nodes.back().name += " (unread)";
  model.nodes.back().unread = std::move(what);
}

std::string ModelBuilder::decoded(std::string_view text, const std::string& encoding) {
  model.has_guessed_names |= encoding.empty() && !is_unicode(text);
  return encoding.empty() ? decode_text(text) : decode_text(text, encoding);
}

void add_strip(std::span<const std::uint32_t> corners, std::vector<TriangleIndices>& triangles) {
  for (std::size_t i = 2; i < corners.size(); ++i) {
    const TriangleIndices triangle{corners[i - 2 + i % 2], corners[i - 1 - i % 2], corners[i]};
    // Strips are joined by repeating a corner.
    if (triangle[0] != triangle[1] && triangle[1] != triangle[2] && triangle[0] != triangle[2])
      triangles.push_back(triangle);
  }
}

void add_fan(std::span<const std::uint32_t> corners, std::vector<TriangleIndices>& triangles) {
  for (std::size_t i = 2; i < corners.size(); ++i) triangles.push_back({corners[0], corners[i - 1], corners[i]});
}

void add_triples(std::span<const std::uint32_t> corners, std::vector<TriangleIndices>& triangles) {
  if (corners.size() % 3 != 0) refuse("a list of triangles has {} corners, which is no multiple of 3", corners.size());
  for (std::size_t i = 0; i < corners.size(); i += 3) triangles.push_back({corners[i], corners[i + 1], corners[i + 2]});
}

Mesh mesh_from(std::span<const Vec3f> positions, std::span<const Vec3f> normals,
               std::span<const TriangleIndices> triangles, const std::function<Colour(std::uint32_t)>& colour_at) {
  Welder welder(std::min(positions.size(), 3 * triangles.size()));
  const auto corner = [&](std::uint32_t index) {
    if (index >= positions.size()) refuse("a triangle names vertex {}, but there are only {}", index, positions.size());
    if (!positions[index].allFinite()) refuse("a coordinate is not a usable number");
    const bool has_normal = index < normals.size() && normals[index].allFinite();
    return welder.corner(positions[index], has_normal ? normals[index] : Vec3f::Zero(), colour_at(index));
  };
  for (const auto& [a, b, c] : triangles) welder.mesh.triangles.push_back({corner(a), corner(b), corner(c)});
  return std::move(welder.mesh);
}

}  // namespace crewfit
