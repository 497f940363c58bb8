#include "study/edit/part_flags.h"

#include <set>

namespace crewfit {
namespace {

constexpr std::array whole_flags{&ObjectSpec::invisible, &ObjectSpec::see_through, &ObjectSpec::hide};
constexpr std::array pattern_lists{&MeshSpec::invisible, &MeshSpec::see_through, &MeshSpec::hide};

/// Appends the fewest node names that cover these parts and no others.
void add_patterns(const Model& model, std::set<std::size_t> parts, std::vector<Reference>& patterns) {
  const std::set<std::size_t> allowed = parts;
  const auto is_allowed = [&](std::size_t part) { return allowed.contains(part); };
  for (std::size_t node = 0; node < model.nodes.size() && !parts.empty(); ++node) {
    const std::vector<std::size_t> under = model.parts_under(node);
    if (under.empty() || !parts.contains(under.back()) || !std::ranges::all_of(under, is_allowed)) continue;
    const std::string pattern = pattern_for(model, node);
    const std::vector<std::size_t> matched = model.parts_matching(pattern);
    if (!std::ranges::all_of(matched, is_allowed)) continue;
    patterns.push_back({pattern});
    for (const std::size_t part : matched) parts.erase(part);
  }
}

}  // namespace

std::string pattern_for(const Model& model, std::size_t node) {
  const Model::Node& named = model.nodes[node];
  const bool is_repeated =
      named.is_part() && std::ranges::count(model.nodes, named.name, &Model::Node::name_in_file) > 1;
  return is_repeated ? named.name + "#1" : named.name;
}

bool has_flag(const ObjectSpec& object, PartFlag flag) { return object.*whole_flags[index_of(flag)]; }

std::vector<bool> flagged_nodes(const ObjectSpec& object, const Model& model, PartFlag flag) {
  std::vector<bool> flagged(model.nodes.size(), true);
  if (has_flag(object, flag)) return flagged;
  for (std::size_t i = 0; i < flagged.size(); ++i) flagged[i] = !model.nodes[i].is_part();
  for (const Reference& pattern : (*object.mesh).*pattern_lists[index_of(flag)])
    for (const std::size_t part : model.parts_matching(pattern.text)) flagged[part] = true;
  for (std::size_t i = flagged.size(); i-- > 0;)
    if (!flagged[i] && model.nodes[i].parent >= 0) flagged[static_cast<std::size_t>(model.nodes[i].parent)] = false;
  return flagged;
}

void set_flag(ObjectSpec& object, const Model* model, std::optional<std::size_t> node, PartFlag flag, bool on) {
  bool& whole = object.*whole_flags[index_of(flag)];
  if (!node || model == nullptr || !object.mesh) {
    whole = on;
    return;
  }
  std::vector<Reference>& patterns = (*object.mesh).*pattern_lists[index_of(flag)];
  if (flagged_nodes(object, *model, flag)[*node] && on) return;
  if (std::exchange(whole, false)) patterns = {{"*"}};
  const std::vector<std::size_t> chosen = model->parts_under(*node);
  std::set<std::size_t> to_cover(chosen.begin(), on ? chosen.end() : chosen.begin());
  const auto is_chosen = [&](std::size_t part) { return std::ranges::binary_search(chosen, part); };
  if (!on)
    std::erase_if(patterns, [&](const Reference& pattern) {
      const std::vector<std::size_t> matched = model->parts_matching(pattern.text);
      if (std::ranges::none_of(matched, is_chosen)) return false;
      std::ranges::remove_copy_if(matched, std::inserter(to_cover, to_cover.end()), is_chosen);
      return true;
    });
  add_patterns(*model, std::move(to_cover), patterns);
}

}  // namespace crewfit
