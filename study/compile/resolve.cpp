#include "study/compile/resolve.h"

namespace crewfit {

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
        fmt::format(R"({} cannot take the grip "{}")", limb_names[index_of(*limb)], grip_names[index_of(*grip)]));
  return ReachTarget{*control, *limb, *grip};
}

}  // namespace crewfit
