#include "study/compile/part_lookup.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "study/compile/resolve.h"

namespace crewfit {

PartLookup::PartLookup(const Study& study, const std::vector<PlacedObject>& objects, std::vector<Error>* omissions)
    : study_(study), objects_(objects), omissions_(omissions) {
  for (std::size_t i = 0; i < study.objects.size(); ++i) indices_[study.objects[i].name] = i;
}

Result<std::size_t> PartLookup::object_named(const std::string& name, const Origin& origin) const {
  if (const auto found = indices_.find(name); found != indices_.end()) return found->second;
  return unknown_name(study_, {name, origin}, "object", names_of(study_.objects));
}

Result<std::vector<PartId>> PartLookup::in_object(std::size_t object, const Reference& pattern, bool exact) const {
  const PlacedObject& placed = objects_[object];
  std::vector<PartId> parts;
  if (placed.is_missing) return parts;
  if (!placed.model)
    return error_at(study_, pattern.origin,
                    fmt::format(R"("{}" has no mesh, and so no part "{}")", placed.name, pattern.text));
  std::vector<std::size_t> nodes = placed.model->parts_matching(pattern.text);
  const auto same =
      std::ranges::find_if(nodes, [&](std::size_t node) { return placed.model->nodes[node].name == pattern.text; });
  if (exact && same != nodes.end()) nodes = {*same};
  for (const std::size_t node : nodes)
    if (placed.part_of_node[node] != no_part) parts.push_back(placed.part_of_node[node]);
  if (!parts.empty()) return parts;
  if (!nodes.empty())
    return error_at(
        study_, pattern.origin,
        fmt::format(R"(the part "{}" of "{}" is hidden from the checks, but a site, seat or measure names it)",
                    pattern.text, placed.name));
  const Error absent = error_at(study_, pattern.origin,
                                fmt::format(R"("{}" has no part "{}"{})", placed.name, pattern.text,
                                            suggestion(pattern.text, placed.model->part_names())));
  if (omissions_ == nullptr) return absent;
  omissions_->push_back(absent);
  return parts;
}

Result<std::vector<PartId>> PartLookup::anywhere(const Reference& reference, std::optional<std::size_t> home) const {
  if (const auto whole = indices_.find(reference.text); whole != indices_.end()) return objects_[whole->second].parts;
  const std::size_t slash = reference.text.find('/');
  const Result<std::size_t> owner = object_named(reference.text.substr(0, slash), reference.origin);
  if (!owner && home && study_.objects[*home].mesh) return in_object(*home, reference, false);
  if (!owner) return owner.error();
  const std::string pattern = reference.text.substr(slash + 1);
  return pattern == "*" ? objects_[*owner].parts : in_object(*owner, {pattern, reference.origin}, false);
}

}  // namespace crewfit
