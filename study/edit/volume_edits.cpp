#include "study/edit/volume_edits.h"

#include <fmt/format.h>

#include "study/document/lookups.h"
#include "study/edit/placement.h"

namespace crewfit {
namespace {

Element add(Study& study, VolumeSpec volume) {
  volume.name = unused_name(volume.name, names_of(study.volumes));
  return {Element::Kind::volume, study.volumes.emplace_back(std::move(volume)).name};
}

}  // namespace

Element add_volume(Study& study, const std::string& who) { return add(study, {.name = who + " reach", .who = {who}}); }

std::vector<std::string> add_volume_for_each_strategy(Study& study, const std::string& name) {
  VolumeSpec volume = *find_named(study.volumes, name);
  volume.colour.reset();
  std::vector<std::string> names = strategy_names_for(study, volume.who.text);
  for (std::string& one : names) {
    volume.name = volume.strategy.text = one;
    one = add(study, volume).name;
  }
  return names;
}

Element combine_volumes(Study& study, Combination how, const std::vector<std::string>& names) {
  VolumeSpec volume{.name = std::string(combination_names[index_of(how)]), .combination = how};
  for (const std::string& name : names) volume.operands.push_back({name});
  return add(study, volume);
}

}  // namespace crewfit
