#include "core/scene/model.h"

#include <algorithm>

#include <utility>

#include "core/base/enum_array.h"
#include "core/base/text.h"
#include "core/scene/packing.h"

namespace crewfit {
namespace {

template <typename Archive, typename AnyModel>
void transfer(Archive& archive, AnyModel& model) {
  archive.value(model.metres_per_unit);
  archive.value(model.up);
  archive.size(model.warnings);
  for (auto& warning : model.warnings) archive.list(warning);
  archive.size(model.nodes);
  for (auto& node : model.nodes) {
    archive.list(node.name);
    archive.list(node.name_in_file);
    archive.value(node.parent);
    transfer_mesh(archive, node.mesh);
  }
}

}  // namespace

Vec3 direction_of(Axis axis) {
  return Vec3::Unit(static_cast<Eigen::Index>(index_of(axis) / 2)) * (index_of(axis) % 2 == 0 ? 1.0 : -1.0);
}

std::size_t Model::triangle_count() const {
  std::size_t count = 0;
  for (const Node& node : nodes) count += node.mesh.triangles.size();
  return count;
}

Box Model::bounds() const {
  Box box;
  for (const Node& node : nodes) box.extend(bounds_of(node.mesh));
  return box;
}

std::vector<std::size_t> Model::parts_matching(std::string_view pattern) const {
  std::vector<std::size_t> parts;
  std::vector<bool> matched(nodes.size());
  const bool is_a_name = std::ranges::find(nodes, pattern, &Node::name) != nodes.end();
  const std::string_view first_repeat =
      !is_a_name && pattern.ends_with("#1") ? pattern.substr(0, pattern.size() - 2) : "";
  const auto matches = [&](const std::string& name) {
    return is_a_name ? name == pattern : matches_pattern(pattern, name);
  };
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const Node& node = nodes[i];
    matched[i] = matches(node.name) || matches(node.name_in_file) || (node.is_part() && node.name == first_repeat) ||
                 (node.parent >= 0 && matched[static_cast<std::size_t>(node.parent)]);
    if (matched[i] && node.is_part()) parts.push_back(i);
  }
  return parts;
}

std::vector<std::string> Model::part_names() const {
  std::vector<std::string> names;
  for (const Node& node : nodes)
    if (node.is_part()) names.push_back(node.name);
  return names;
}

std::vector<std::size_t> Model::parts_under(std::size_t node) const {
  std::vector<std::size_t> parts;
  // A node's descendants follow it without a break.
  for (std::size_t i = node; i < nodes.size() && (i == node || std::cmp_greater_equal(nodes[i].parent, node)); ++i)
    if (nodes[i].is_part()) parts.push_back(i);
  return parts;
}

std::string pack(const Model& model) { return packed(model, transfer<Packer, const Model>); }

std::optional<Model> unpack_model(std::string_view bytes) { return unpacked<Model>(bytes, transfer<Unpacker, Model>); }

}  // namespace crewfit
