#include "study/keys/read_fields.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace crewfit {

std::string read_name(const JsonReader& in) {
  std::string name = in.text();
  const bool has_control_code =
      std::ranges::any_of(name, [](char letter) { return static_cast<unsigned char>(letter) < ' '; });
  if (trimmed(name).empty()) in.fail("this may not be empty");
  if (has_control_code) in.fail(R"(this may not hold a tab or line break; in a path, write / or \\)");
  if (name.size() > 1000) in.fail("this is longer than the limit of 1000 characters");
  return name;
}

std::string read_new_name(const JsonReader& holder, std::set<std::string>& taken) {
  std::string name = read_name(holder.required("name"));
  if (!taken.insert(name).second) holder["name"].fail(fmt::format("the name \"{}\" is used twice", name));
  return name;
}

Reference read_reference(const JsonReader& in) { return {read_name(in), {in.place()}}; }

TargetSpec read_target(const JsonReader& in) {
  return in.is(Json::Kind::array) ? TargetSpec(in.point()) : read_reference(in);
}

HoldingSpec read_holding(const JsonReader& in) {
  in.allow_keys({limb_names.begin(), limb_names.end()});
  HoldingSpec holding;
  for (std::size_t i = 0; i < limb_names.size(); ++i)
    if (const JsonReader held = in[limb_names[i]]) holding[i] = read_target(held);
  return holding;
}

Vec3 read_direction(const JsonReader& in) {
  Vec3 direction(in.numbers(3).data());
  const bool is_sound = direction.norm() > 1e-6 && direction.norm() < 1e9;
  if (!is_sound) in.fail("a direction needs a length");
  // One that was saved is left as it is, so that saving again changes nothing.
  if (std::abs(direction.norm() - 1) < 1e-8) return direction;
  return is_sound ? direction.normalized() : Vec3::UnitZ();
}

std::string read_one_of(const JsonReader& in, const std::vector<std::string>& names, std::string_view noun) {
  std::string name = in.text();
  if (in && std::ranges::count(names, name) == 0)
    in.fail(fmt::format("there is no {} \"{}\"{}", noun, name, suggestion(name, names)));
  return name;
}

std::vector<Reference> read_references(const JsonReader& in) {
  if (in.is(Json::Kind::text)) return {read_reference(in)};
  std::vector<Reference> references;
  for (const JsonReader& element : in.elements()) references.push_back(read_reference(element));
  return references;
}

Range read_lengths_range(const JsonReader& in) {
  const std::vector<double> ends = in.lengths(2);
  if (ends[0] > ends[1]) in.fail("the lower end comes first");
  return {ends[0], std::max(ends[0], ends[1])};
}

std::size_t read_whole_number(const JsonReader& in, Range range, double fallback) {
  const double value = in.number_in(range, fallback);
  if (value != std::floor(value)) in.fail("expected a whole number");
  return static_cast<std::size_t>(range.clamp(value));
}

std::optional<double> read_units(const JsonReader& in) {
  if (!in) return std::nullopt;
  if (in.is(Json::Kind::number)) return in.number_in({1e-9, 1e4}, 1.0);
  const std::optional<double> metres = metres_per(in.text());
  if (!metres) in.fail(fmt::format("\"{}\" is not one of m, cm, mm, in, ft, or a number of metres", in.text()));
  return metres;
}

std::optional<Axis> read_axis(const JsonReader& in) {
  if (!in) return std::nullopt;
  const std::optional<Axis> without_sign = enum_named<Axis>(axis_names, "+" + lower_case(in.text()));
  return without_sign ? without_sign : in.choice(axis_names, Axis::plus_z);
}

void read_version(const JsonReader& in) { in.expect_version("crewfit", study_format_version); }

}  // namespace crewfit
