#include "study/compile/compile_volumes.h"

#include <fmt/ranges.h>

#include "study/compile/resolve.h"
#include "study/document/lookups.h"

namespace crewfit {
namespace {

Status resolve_strategy(const Study& study, const VolumeSpec& spec, const CompiledStudy& compiled,
                        VolumeRequest& request) {
  const Member& member = compiled.world.crew[request.member];
  const bool is_seated = member.seat.has_value();
  const Reference name = spec.strategy.text.empty() ? Reference{std::string(usual_strategy(is_seated))} : spec.strategy;
  const Result<std::size_t> index = index_by_name(study, compiled.strategies, name, "strategy");
  if (!index) return index.error();
  request.lineage = lineage_of(compiled.strategies, name.text);
  request.colour = request.lineage.front().colour;
  if (request.lineage.front().is_seated.value_or(is_seated) == is_seated) return Done{};
  const std::vector<std::string> theirs = strategy_names_for(study, member.name);
  return error_at(study, name.origin,
                  fmt::format(R"("{}" is {}, and "{}" is not for that; these are: {})", member.name,
                              is_seated ? "seated" : "standing", name.text, fmt::join(theirs, ", ")));
}

Status resolve_person(const Study& study, const VolumeSpec& spec, const CompiledStudy& compiled,
                      VolumeRequest& request) {
  const Result<std::size_t> member = index_by_name(study, study.crew, spec.who, "crew member");
  if (!member) return member.error();
  request.member = *member;
  request.population = compiled.bodies[*member].population;
  request.mobility = study.crew[*member].mobility;

  const ReachTerms& terms = spec.terms;
  if (!is_by_hand(terms.limb) &&
      (terms.direction || terms.load > 0 || terms.seconds > 0 || terms.grip != Grip::fingertip))
    return error_at(study, spec.origin, "a grip, a direction, a load and a holding time are for hands");
  for (const Sex sex : {Sex::female, Sex::male})
    if (spec.cohort && request.population && spec.cohort->sex.value_or(sex) == sex &&
        !request.population->of(sex).mean.knows(Dimension("stature").index))
      return error_at(study, spec.origin,
                      fmt::format(R"(the population of "{}" has nobody {}; give a "sex")", spec.who.text,
                                  sex_names[index_of(sex)]));
  return resolve_strategy(study, spec, compiled, request);
}

Status resolve_operands(const Study& study, const VolumeSpec& spec, const CompiledStudy& compiled,
                        VolumeRequest& request) {
  constexpr std::size_t most_leaves = 64;
  for (const Reference& name : spec.operands) {
    const Result<std::size_t> index = index_by_name(study, compiled.volumes, name, "earlier volume");
    if (!index) return index.error();
    if (compiled.volumes[*index].depth == 0 && request.depth > 0)
      return error_at(study, name.origin, fmt::format(R"("{}" has a "depth" of 0, and so no volume)", name.text));
    request.operands.push_back(*index);
  }
  std::vector<std::size_t> open = request.operands;
  for (std::size_t i = 0; i < open.size() && open.size() <= most_leaves; ++i)
    std::ranges::copy(compiled.volumes[open[i]].operands, std::back_inserter(open));
  if (open.size() > most_leaves) return error_at(study, spec.origin, "a volume is made from at most 64 others");
  request.member = compiled.volumes[request.operands.front()].member;
  request.colour = {0.85F, 0.65F, 0.1F};
  return Done{};
}

Result<VolumeRequest> request_for(const Study& study, const VolumeSpec& spec, const PartLookup& lookup,
                                  const CompiledStudy& compiled) {
  VolumeRequest request{.name = spec.name,
                        .terms = spec.terms,
                        .depth = spec.depth.value_or(spec.cohort ? usual_cohort_depth : usual_volume_depth),
                        .cohort = spec.cohort,
                        .spacing = spec.spacing,
                        .combination = spec.combination};
  if (spec.box) request.box = Box((*spec.box)[0], (*spec.box)[1]);
  const Status resolved = spec.combination ? resolve_operands(study, spec, compiled, request)
                                           : resolve_person(study, spec, compiled, request);
  if (!resolved) return resolved.error();
  request.colour = spec.colour.value_or(request.colour);
  for (const Reference& pattern : spec.on) {
    const Result<std::vector<PartId>> parts = lookup.anywhere(pattern);
    if (!parts) return parts.error();
    request.painted.insert(request.painted.end(), parts->begin(), parts->end());
  }
  if (request.depth == 0 && spec.on.empty())
    return error_at(study, spec.origin, R"(a "depth" of 0 is for painting alone, and needs "on")");
  if (bytes_for(request) > volume_memory_limit)
    return error_at(study, spec.origin,
                    fmt::format("a depth of {}{} would take about {:.0f} GB of memory, and the limit is {:.0f}",
                                request.depth, spec.cohort ? fmt::format(" for {} people", spec.cohort->count) : "",
                                std::ceil(bytes_for(request) / 1e9), volume_memory_limit / 1e9));
  return request;
}

}  // namespace

Status add_volumes(const Study& study, const PartLookup& lookup, CompiledStudy& compiled) {
  compiled.strategies = strategies_of(study);
  for (Strategy& strategy : compiled.strategies) {
    if (strategy.posture.empty()) continue;
    const Result<std::size_t> index = index_by_name(
        study, study.postures, {strategy.posture, {fmt::format("the strategy \"{}\"", strategy.name)}}, "posture");
    if (!index) return index.error();
    strategy.stated = study.postures[*index].stated;
  }
  for (const VolumeSpec& spec : study.volumes) {
    Result<VolumeRequest> request = request_for(study, spec, lookup, compiled);
    if (!request) return request.error();
    compiled.volumes.push_back(std::move(*request));
  }
  return Done{};
}

}  // namespace crewfit
