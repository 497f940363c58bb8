#pragma once

#include "core/io/json.h"
#include "study/document/study.h"

namespace crewfit::writing {

// A nanometre is far below what matters, and well above what converting a unit leaves over.
inline Json number(double value) { return rounded(value, 9); }

template <typename Vector>
Json list(const Vector& values, double scale = 1.0) {
  return Json::array_of(values, [&](double value) { return number(value * scale); });
}

inline void add_references(Json& out, std::string_view key, const std::vector<Reference>& references) {
  if (!references.empty()) out.add(key, Json::array_of(references, [](const Reference& r) { return r.text; }));
}

inline void add_reference(Json& out, std::string_view key, const std::optional<Reference>& reference) {
  if (reference) out.add(key, reference->text);
}

template <typename Enum>
void add_choice(Json& out, std::string_view key, std::optional<Enum> value, std::span<const std::string_view> names) {
  if (value) out.add(key, names[index_of(*value)]);
}

inline Json target_json(const TargetSpec& target) {
  const auto* const site = std::get_if<Reference>(&target);
  return site ? Json(site->text) : list(std::get<Vec3>(target));
}

inline Json holding_json(const HoldingSpec& holding) {
  Json out = Json::object();
  for (std::size_t i = 0; i < limb_names.size(); ++i)
    if (holding[i]) out.add(limb_names[i], target_json(*holding[i]));
  return out;
}

inline void add_units(Json& out, std::optional<double> metres_per_unit) {
  if (!metres_per_unit) return;
  const auto* const unit = std::ranges::find(length_units, *metres_per_unit, &LengthUnit::metres);
  out.add("units", unit != length_units.end() ? Json(unit->symbol) : Json(*metres_per_unit));
}

inline Json range_json(const Range& range) { return list(Vec2(range.low, range.high)); }

inline void add_text(Json& out, std::string_view key, const std::string& text) {
  if (!text.empty()) out.add(key, text);
}

}  // namespace crewfit::writing
