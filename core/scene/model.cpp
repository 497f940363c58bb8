#include "core/scene/model.h"

#include <fmt/format.h>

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
  archive.list(model.encoding);
  archive.value(model.has_guessed_names);
  archive.size(model.nodes);
  for (auto& node : model.nodes) {
    archive.list(node.name);
    archive.list(node.name_in_file);
    archive.value(node.parent);
    archive.list(node.unread);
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

std::vector<std::size_t> Model::nodes_matching(std::string_view pattern) const {
  std::vector<std::size_t> found;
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
    if (matched[i]) found.push_back(i);
  }
  return found;
}

std::vector<std::size_t> Model::parts_matching(std::string_view pattern) const {
  std::vector<std::size_t> parts = nodes_matching(pattern);
  std::erase_if(parts, [&](std::size_t node) { return !nodes[node].is_part(); });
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

std::string describe_unread(const Model& model, const std::set<std::size_t>& excluded, bool with_advice) {
  constexpr std::size_t most_named = 5;
  std::set<std::string_view> names;
  std::string text;
  for (std::size_t i = 0; i < model.nodes.size(); ++i)
    if (const Model::Node& node = model.nodes[i];
        !node.unread.empty() && !excluded.contains(i) && names.insert(node.name).second && names.size() <= most_named)
      text += fmt::format(R"("{}" has {}; )", node.name_in_file, node.unread);
  if (names.empty()) return "";
  if (names.size() > most_named) text += fmt::format("so have {} more; ", names.size() - most_named);
  text = "some geometry cannot be read, and a hand would pass through it: " + text;
  if (!with_advice) return text.substr(0, text.size() - 2);
  return text + fmt::format(
                    R"(export it again as surfaces or triangles or, if it is in nobody's way, exclude it in the study )"
                    R"(with "hide": ["{}"])",
                    names.size() == 1 ? *names.begin() : "* (unread)");
}

std::string pack(const Model& model) { return packed(model, transfer<Packer, const Model>); }

std::optional<Model> unpack_model(std::string_view bytes) { return unpacked<Model>(bytes, transfer<Unpacker, Model>); }

}  // namespace crewfit
