#include "study/compile/compile.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "study/compile/compile_checks.h"
#include "study/compile/compile_layout.h"
#include "study/compile/compile_tasks.h"
#include "study/compile/compile_volumes.h"
#include "study/compile/part_lookup.h"
#include "study/compile/resolve.h"

namespace crewfit {
namespace {

Status add_member(const Study& study, const MemberSpec& spec, Assets& assets, CompiledStudy& compiled) {
  const Result<CompiledBody> body = compile_body(study, spec, assets);
  if (!body) return body.error();
  compiled.warnings.insert(compiled.warnings.end(), body->warnings.begin(), body->warnings.end());
  Member member{spec.name,    body->description,  body->body,    {},
                spec.harness, spec.seat_position, spec.position, spec.heading};
  member.pins = spec.pins;
  member.dominant = spec.dominant;
  member.seat_choice = spec.seat_choice;
  member.mobility = spec.mobility;
  member.work = spec.work;
  member.sitting = spec.sitting;
  member.stance = spec.stance;
  Result<std::vector<HeldLimb>> holding = resolve_holding(study, *compiled.world.layout, spec.holding, spec.origin);
  if (!holding) return holding.error();
  member.holding = std::move(*holding);
  if (const auto* const name = std::get_if<Reference>(&spec.posture)) {
    const Result<std::size_t> index = index_by_name(study, study.postures, *name, "posture");
    if (!index) return index.error();
    member.posture = study.postures[*index].stated;
  } else {
    member.posture = std::get<StatedPosture>(spec.posture);
  }
  if (spec.seat) {
    const Layout& layout = *compiled.world.layout;
    const Result<std::size_t> index = index_by_name(study, layout.seats, *spec.seat, "seat");
    if (!index) return index.error();
    member.seat = *index;
    const Seat& seat = layout.seats[*index].seat;
    if (spec.seat_position && (seat.within_travel(*spec.seat_position) - *spec.seat_position).norm() > 1e-6)
      return error_at(
          study, spec.origin,
          fmt::format(R"("seat_position" is outside the travel of "{}": x {} to {}, z {} to {})", spec.seat->text,
                      seat.travel_x.low, seat.travel_x.high, seat.travel_z.low, seat.travel_z.high));
    const double hip_flexion = pi - std::acos(seat.pan_direction().dot(seat.back_direction()));
    for (const Side side : both_sides)
      if (member.body->skeleton.ranges.limbs[leg_on(side)].root.violation(about_y(-hip_flexion)) > 0)
        return error_at(
            study, spec.origin,
            fmt::format(
                R"("{}" cannot sit in "{}": it needs {:.0f} degrees at the hip, more than their "ranges" leave)",
                spec.name, spec.seat->text, degrees(hip_flexion)));
    const bool is_first_in_it = std::ranges::count(compiled.world.crew, member.seat, &Member::seat) == 0;
    if (is_first_in_it && study.floor &&
        (layout.seats[*index].world_from_seat * seat.sit_point).z() < *study.floor + 0.01)
      compiled.warnings.push_back(error_at(
          study, spec.seat->origin, R"(this seat is at or below the floor; set "floor" to its height, or to null)"));
  }
  compiled.bodies.push_back(*body);
  compiled.world.crew.push_back(std::move(member));
  return Done{};
}

Status check_mesh_units(const Study& study, bool allow_omissions, CompiledStudy& compiled) {
  const Layout& layout = *compiled.world.layout;
  std::vector<Vec3> people;
  people.reserve(compiled.world.crew.size());
  for (const Member& member : compiled.world.crew)
    people.push_back(compiled.world.world_from_place(member).translation);
  compiled.unit_ambiguities = unit_ambiguities(study, layout, people);
  for (const UnitAmbiguity& ambiguity : compiled.unit_ambiguities) {
    if (!allow_omissions) return ambiguity.error;
    compiled.omissions.push_back(ambiguity.error);
  }
  return Done{};
}

Result<MeasureEnd> resolve_end(const Study& study, const EndSpec& spec, const PartLookup& lookup) {
  if (const auto* const point = std::get_if<Vec3>(&spec)) return MeasureEnd{.point = *point};
  if (const auto* const name = std::get_if<Reference>(&spec)) {
    const Result<std::vector<PartId>> parts = lookup.anywhere(*name);
    if (!parts) return parts.error();
    return MeasureEnd{.parts = *parts};
  }
  const auto& [who, region] = std::get<BodyEnd>(spec);
  const Result<std::size_t> member = index_by_name(study, study.crew, who, "crew member");
  if (!member) return member.error();
  const std::vector<std::string> regions = skin_regions();
  if (!region.text.empty() && std::ranges::count(regions, region.text) == 0)
    return unknown_name(study, region, "region", regions);
  return MeasureEnd{.member = *member, .region = region.text};
}

Status add_measures(const Study& study, const PartLookup& lookup, CompiledStudy& compiled) {
  for (const MeasureSpec& spec : study.measures) {
    Measure& measure = compiled.measures.emplace_back(Measure{spec.name});
    for (std::size_t i = 0; i < spec.ends.size(); ++i) {
      Result<MeasureEnd> end = resolve_end(study, spec.ends[i], lookup);
      if (!end) return end.error();
      measure.ends[i] = std::move(*end);
    }
  }
  return Done{};
}

}  // namespace

Result<CompiledStudy> compile(const Study& study, Assets& assets, Progress* progress) {
  const Result<LayoutBuild> layout = compile_layout(study, assets, progress);
  if (!layout) return layout.error();
  CompiledStudy compiled{.title = study.title.empty() ? text_of(study.file.stem()) : study.title,
                         .units = study.report_units,
                         .world = {layout->layout, {}},
                         .views = study.views,
                         .warnings = layout->warnings,
                         .omissions = layout->omissions};
  compiled.cover = study.cover;
  if (study.cover.logo) compiled.logo = assets.find(study, *study.cover.logo);
  for (const MemberSpec& member : study.crew)
    if (const Status added = add_member(study, member, assets, compiled); !added) return added.error();
  if (const Status asked = check_mesh_units(study, assets.allows_omissions, compiled); !asked) return asked.error();
  if (const Status added = add_tasks(study, compiled.world); !added) return added.error();
  if (const Status added = add_captures(study, assets, compiled); !added) return added.error();
  const PartLookup lookup(study, compiled.world.layout->objects,
                          assets.allows_omissions ? &compiled.omissions : nullptr);
  if (const Status added = add_checks(study, lookup, compiled); !added) return added.error();
  if (const Status added = add_measures(study, lookup, compiled); !added) return added.error();
  if (const Status added = add_volumes(study, lookup, compiled); !added) return added.error();
  return compiled;
}

}  // namespace crewfit
