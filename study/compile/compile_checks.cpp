#include "study/compile/compile_checks.h"

#include <set>

#include "analysis/checks/clearance_check.h"
#include "study/compile/resolve.h"
#include "study/document/lookups.h"

namespace crewfit {
namespace {

class CheckCompiler {
 public:
  CheckCompiler(const Study& study, const PartLookup& lookup, CompiledStudy& compiled)
      : study_(study), compiled_(compiled), layout_(*compiled.world.layout), lookup_(lookup) {}

  Status add(std::size_t index) {
    const CheckSpec& spec = study_.checks[index];
    return spec.zone > 0 ? add_zone(spec, index) : add_for_each_member(spec, index);
  }

 private:
  /// The limb that holds the site in the working posture, or else the one on its side.
  LimbId limb_for(const Member& who, const Control& site) const {
    for (const HeldLimb& held : who.holding)
      if (held.target.name == site.name) return held.limb;
    const Transform place = compiled_.world.world_from_place(who);
    constexpr double on_the_midline = 0.03;
    const double left = (inverse(place) * site.point_for(place.translation)).y();
    Side side = left > 0 ? Side::left : Side::right;
    if (std::abs(left) < on_the_midline) side = who.dominant;
    return site.grip == Grip::foot ? leg_on(side) : arm_on(side);
  }

  Status refuse_empty_zone(const CheckSpec& spec) const {
    if (std::ranges::all_of(layout_.controls, [](const Control& site) { return site.zone == 0; }))
      return error_at(study_, spec.origin, R"(no site has a "zone", so this would check nothing)");
    // A shared file may name zones that this study does not use.
    if (spec.shared_from.empty() && std::ranges::count(layout_.controls, spec.zone, &Control::zone) == 0)
      return error_at(study_, spec.origin,
                      fmt::format("no site is of zone {}, so this would check nothing", spec.zone));
    for (const Reference& pattern : spec.sites)
      if (std::ranges::none_of(layout_.controls, [&](const Control& site) {
            return site.zone == spec.zone && matches_pattern(pattern.text, site.name);
          }))
        return error_at(study_, pattern.origin,
                        fmt::format(R"(no site of zone {} matches "{}")", spec.zone, pattern.text));
    return Done{};
  }

  Status add_zone(const CheckSpec& spec, std::size_t index) {
    if (Status has_sites = refuse_empty_zone(spec); !has_sites) return has_sites;
    const std::vector<Reference> who = people_checked(study_, spec);
    if (who.empty()) return error_at(study_, spec.origin, "there is no crew to check");
    for (const Control& site : layout_.controls) {
      const auto names_it = [&](const Reference& pattern) { return matches_pattern(pattern.text, site.name); };
      if (site.zone != spec.zone || (!spec.sites.empty() && std::ranges::none_of(spec.sites, names_it))) continue;
      for (const Reference& name : who) {
        const Result<std::size_t> member = index_by_name(study_, study_.crew, name, "crew member");
        if (!member) return member.error();
        CheckSpec one = spec;
        one.name = fmt::format("{}: {}", spec.name.empty() ? fmt::format("zone {}", spec.zone) : spec.name, site.name);
        one.who = {name};
        one.target = Reference{site.name, spec.origin};
        one.limb = spec.limb.value_or(limb_for(compiled_.world.crew[*member], site));
        if (Status added = add_for_each_member(one, index); !added) return added;
      }
    }
    return Done{};
  }

  Status add_for_each_member(const CheckSpec& spec, std::size_t index) {
    Check check{.name = spec.name,
                .kind = spec.kind,
                .conditions = spec.conditions,
                .terms = spec.terms,
                .score = spec.score,
                .source = spec.source};
    for (const auto step :
         {&CheckCompiler::resolve_target_of, &CheckCompiler::resolve_tool, &CheckCompiler::resolve_lifts,
          &CheckCompiler::resolve_holds, &CheckCompiler::resolve_parts})
      if (Status done = (this->*step)(spec, check); !done) return done;
    if (const std::string_view fault = spec.kind->fault != nullptr ? spec.kind->fault(check) : "";
        !fault.empty() && compiled_.omissions.empty())
      return error_at(study_, spec.origin, std::string(fault));
    if (check.name.empty()) check.name = spec.kind->name(check, target_name(check.target));
    const std::vector<Reference> who = people_checked(study_, spec);
    if (who.empty()) return error_at(study_, spec.origin, "there is no crew to check");
    for (const Reference& name : who) {
      const Result<std::size_t> member = index_by_name(study_, study_.crew, name, "crew member");
      if (!member) return member.error();
      if (!spec.name.empty() && !taken_.emplace(spec.name, *member).second)
        return error_at(study_, spec.origin,
                        fmt::format(R"("{}" has two checks named "{}")", study_.crew[*member].name, spec.name));
      check.member = *member;
      if (Status found = resolve_task(spec, check); !found) return found;
      if (check.reaches()) warn_if_remote(spec, check);
      if (Status leans = add_bearing(spec, compiled_.checks.emplace_back(check)); !leans) return leans;
      compiled_.check_specs.push_back(index);
    }
    return Done{};
  }

  static std::string target_name(const Control& target) {
    return target.name.empty() && target.position ? fmt::format("[{}]", fmt::join(*target.position, ", "))
                                                  : target.name;
  }

  Result<Control> resolve_seen(const TargetSpec& spec) const {
    Result<Control> target = resolve_target(study_, layout_, spec);
    const PlacedObject* const object = target ? owner_of(*target) : nullptr;
    if (object != nullptr && !object->model && target->parts.empty()) target->parts = object->parts;
    return target;
  }

  Status resolve_target_of(const CheckSpec& spec, Check& check) const {
    if (spec.seeing) {
      const Result<Control> seen = resolve_seen(*spec.seeing);
      if (!seen) return seen.error();
      check.seeing = *seen;
    }
    if (spec.kind->target == TargetUse::seen) {
      const Result<Control> target = resolve_seen(spec.target);
      if (!target) return target.error();
      check.target = *target;
    } else if (spec.reaches()) {
      const Result<ReachTarget> target = resolve_reach(study_, layout_, spec.target, spec.limb, spec.grip, spec.origin);
      if (!target) return target.error();
      std::tie(check.target, check.limb, check.grip) = std::tuple(target->control, target->limb, target->grip);
    }
    return Done{};
  }

  /// Null for a bare point.
  const PlacedObject* owner_of(const Control& site) const {
    for (const PlacedObject& object : layout_.objects)
      for (const std::size_t control : object.controls)
        if (layout_.controls[control].name == site.name) return &object;
    return nullptr;
  }

  /// The direction in which the site's own interaction says that it is approached.
  std::optional<Vec3> approach_to(const Control& site) const {
    const PlacedObject* const object = owner_of(site);
    if (object == nullptr) return std::nullopt;
    for (const Interaction& interaction : object->affordances.machine.interactions)
      if (interaction.approach && matches_pattern(object->name + "." + interaction.site, site.name))
        return object->world_from_object.rotation * *interaction.approach;
    return std::nullopt;
  }

  Status resolve_tool(const CheckSpec& spec, Check& check) const {
    // The arc of a ratchet's stroke (an estimate).
    constexpr double usual_swing = radians(30);
    if (!spec.tool) return Done{};
    const Result<Control> tip = resolve_target(study_, layout_, *spec.tool);
    if (!tip) return tip.error();
    const PlacedObject* const object = owner_of(*tip);
    if (object != nullptr && object->is_missing) return Done{};
    if (object == nullptr || !object->portable || !tip->position)
      return error_at(study_, spec.origin,
                      R"("tool" names a site with a position, on an object whose "category" is "tool")");
    if (!is_arm(check.limb)) return error_at(study_, spec.origin, "a tool is held in a hand");
    const std::optional<MovingPart> part = check.target.mover ? layout_.movers[*check.target.mover].part : std::nullopt;
    check.grip = Grip::hand;
    check.tool = {static_cast<std::size_t>(object - layout_.objects.data()), *tip, approach_to(check.target),
                  spec.swing.value_or(part && part->is_hinge ? std::min(part->range.width(), usual_swing) : 0.0)};
    if (part && part->is_hinge && !check.target.axis) check.target.axis = part->axis;
    return Done{};
  }

  Status resolve_lifts(const CheckSpec& spec, Check& check) const {
    for (const LiftSpec& lift : spec.lifts) {
      const Result<Control> from = resolve_target(study_, layout_, lift.from);
      const Result<Control> to = resolve_target(study_, layout_, lift.to);
      if (!from || !to) return (from ? to : from).error();
      check.lifts.push_back({{*from, *to}, lift.kilograms, lift.per_minute, lift.controls_destination});
    }
    return Done{};
  }

  Status add_bearing(const CheckSpec& spec, Check& check) const {
    if (!spec.bearing || !spec.reaches()) return Done{};
    if (!is_arm(check.limb))
      return error_at(study_, spec.origin, R"("bearing" is for the other hand in a hand's reach)");
    const Result<Control> surface = resolve_target(study_, layout_, *spec.bearing);
    if (!surface) return surface.error();
    const LimbId other = arm_on(other_side(side_of(check.limb)));
    std::vector<HeldLimb> holding = holding_in(compiled_.world, check);
    std::erase_if(holding, [&](const HeldLimb& held) { return held.limb == other || held.limb == check.limb; });
    holding.push_back({other, Grip::hand, *surface, true});
    check.holding = std::move(holding);
    return Done{};
  }

  Status resolve_task(const CheckSpec& spec, Check& check) const {
    const std::vector<Task>& tasks = compiled_.world.crew[check.member].tasks;
    // A sitter's clearances are of the working posture, since they place the seat.
    const bool follows_tasks = check.kind->method
                                   ? !check.score.reaches && check.lifts.empty() &&
                                         (!tasks.empty() || check.score.of_tasks || needs_tasks(*check.kind->method))
                                   : !tasks.empty() && !compiled_.world.crew[check.member].seat &&
                                         spec.terms.as<ClearanceTerms>().sweep.isZero();
    check.is_of_tasks =
        check.kind->evaluate_in_tasks != nullptr && follows_tasks && (!check.holding || check.holding->empty());
    if (check.score.task.empty()) return Done{};
    const Result<std::size_t> task =
        index_by_name(study_, tasks, {check.score.task, spec.origin},
                      fmt::format(R"(task of "{}" named)", study_.crew[check.member].name));
    if (!task) return task.error();
    check.task = *task;
    return Done{};
  }

  Status resolve_holds(const CheckSpec& spec, Check& check) const {
    if (!spec.holding) return Done{};
    if (spec.reaches() && (*spec.holding)[index_of(check.limb)])
      return error_at(study_, spec.origin,
                      fmt::format("{} cannot both reach and be held", limb_names[index_of(check.limb)]));
    Result<std::vector<HeldLimb>> holding = resolve_holding(study_, layout_, *spec.holding, spec.origin);
    if (!holding) return holding.error();
    check.holding = std::move(*holding);
    return Done{};
  }

  Status resolve_parts(const CheckSpec& spec, Check& check) const {
    for (const auto& [names, parts] :
         {std::pair{&spec.mirror, &check.mirror}, {&spec.only, &check.only}, {&spec.but, &check.but}}) {
      for (const Reference& name : *names)
        if (Status found = add_parts(name, parts != &check.mirror, *parts); !found) return found;
      std::ranges::sort(*parts);
    }
    if (!check.only.empty() && std::ranges::includes(check.but, check.only))
      return error_at(study_, spec.origin, R"("except" leaves nothing of "from" to be clear of)");
    return Done{};
  }

  Status add_parts(const Reference& name, bool may_be_crew, std::vector<PartId>& parts) const {
    if (const MemberSpec* const member = find_named(study_.crew, name.text); member != nullptr && may_be_crew) {
      parts.push_back(part_for_member(static_cast<std::size_t>(member - study_.crew.data())));
      return Done{};
    }
    const Result<std::vector<PartId>> found = lookup_.anywhere(name);
    if (!found) return found.error();
    if (found->empty() && compiled_.omissions.empty())
      return error_at(study_, name.origin, fmt::format(R"("{}" has no shape)", name.text));
    parts.insert(parts.end(), found->begin(), found->end());
    return Done{};
  }

  void warn_if_remote(const CheckSpec& spec, const Check& check) {
    const Member& member = compiled_.world.crew[check.member];
    const Vec3 place = compiled_.world.world_from_place(member).translation;
    if (const double distance = (check.target.point_for(place) - place).norm(); distance > 10)
      compiled_.warnings.push_back(error_at(
          study_, spec.origin,
          fmt::format(R"(this target is {:.0f} m from "{}"; is a position in millimetres?)", distance, member.name)));
  }

  const Study& study_;
  CompiledStudy& compiled_;
  const Layout& layout_;
  const PartLookup& lookup_;
  std::set<std::pair<std::string, std::size_t>> taken_;
};

Status check_seat_choice(const Study& study, CompiledStudy& compiled, std::size_t index) {
  const Member& member = compiled.world.crew[index];
  const Origin& origin = study.crew[index].origin;
  const bool looks_over_nose = std::ranges::any_of(
      compiled.checks, [&](const Check& check) { return check.member == index && check.kind == &over_nose_kind; });
  if (member.seat_choice.method == SeatChoice::Method::lowest && !member.seat_position && !looks_over_nose)
    return error_at(study, origin, R"(the "lowest" seat position needs an "over_nose" check of this member)");
  if (!member.seat_choice.eye_point.isZero() &&
      (member.seat_position || member.seat_choice.method != SeatChoice::Method::eye_point))
    compiled.warnings.push_back(
        error_at(study, origin, R"(the "eye_point" is not used unless "seat_position" is "eye_point")"));
  if (!member.seat_choice.adjustments) return Done{};
  Vec3 beyond = *member.seat_choice.adjustments;
  for (const Adjuster& adjuster : compiled.world.layout->adjusters)
    if (adjuster.seat == member.seat) beyond[adjuster.slot] -= adjuster.range.clamp(beyond[adjuster.slot]);
  if (beyond.norm() > 1e-6)
    return error_at(study, origin, R"("adjustments" are outside the travel of the seat's adjusters)");
  return Done{};
}

}  // namespace

Status add_checks(const Study& study, const PartLookup& lookup, CompiledStudy& compiled) {
  CheckCompiler compiler(study, lookup, compiled);
  for (std::size_t i = 0; i < study.checks.size(); ++i)
    if (Status added = compiler.add(i); !added) return added;
  for (std::size_t i = 0; i < study.crew.size(); ++i)
    if (Status sound = check_seat_choice(study, compiled, i); !sound) return sound;
  return Done{};
}

}  // namespace crewfit
