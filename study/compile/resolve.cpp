#include "study/compile/resolve.h"

namespace crewfit {

Error unknown_name(const Study& study, const Reference& name, std::string_view noun,
                   std::span<const std::string> known) {
  return error_at(study, name.origin,
                  fmt::format("there is no {} \"{}\"{}", noun, name.text, suggestion(name.text, known)));
}

Result<Control> resolve_target(const Study& study, const Layout& layout, const TargetSpec& target) {
  if (const auto* const point = std::get_if<Vec3>(&target)) return Control{.position = *point};
  const Result<std::size_t> index = index_by_name(study, layout.controls, std::get<Reference>(target), "site");
  if (!index) return index.error();
  return layout.controls[*index];
}

Result<ReachTarget> resolve_reach(const Study& study, const Layout& layout, const TargetSpec& target,
                                  std::optional<LimbId> limb, std::optional<Grip> grip, const Origin& origin) {
  const Result<Control> control = resolve_target(study, layout, target);
  if (!control) return control.error();
  if (!grip) grip = control->grip;
  if (!limb) limb = grip == Grip::foot ? LimbId::right_foot : LimbId::right_hand;
  if (!grip) grip = is_arm(*limb) ? Grip::fingertip : Grip::foot;
  if (is_arm(*limb) == (grip == Grip::foot))
    return error_at(
        study, origin,
        fmt::format(R"({} cannot take the grip "{}"{})", limb_names[index_of(*limb)], grip_names[index_of(*grip)],
                    grip == control->grip ? fmt::format(R"( of "{}")", control->name) : ""));
  return ReachTarget{*control, *limb, *grip};
}

Result<std::vector<HeldLimb>> resolve_holding(const Study& study, const Layout& layout, const HoldingSpec& holding,
                                              const Origin& origin) {
  std::vector<HeldLimb> held;
  for (const LimbId limb : all_limbs) {
    const std::optional<TargetSpec>& spec = holding[index_of(limb)];
    if (!spec) continue;
    const Reference* const site = std::get_if<Reference>(&*spec);
    const Result<ReachTarget> target = resolve_reach(study, layout, *spec, limb, {}, site ? site->origin : origin);
    if (!target) return target.error();
    held.push_back({limb, target->grip, target->control});
  }
  return held;
}

}  // namespace crewfit
