#include <fmt/format.h>

#include "core/io/keys.h"

// How each kind of value is read, written and described.

namespace crewfit {
namespace {

auto defined_as(std::string_view name) {
  return [name] { return schema::defined(name); };
}

Json text_json(const std::string& text) { return text; }
Json point_json(const Vec3& point) { return Json::array_of(point, number_json); }

Vec3 read_direction(const JsonReader& in) {
  Vec3 direction(in.numbers(3).data());
  const bool is_sound = direction.norm() > 1e-6 && direction.norm() < 1e9;
  if (!is_sound) in.fail("a direction needs a length");
  // One that was saved is left as it is, so that saving again changes nothing.
  if (std::abs(direction.norm() - 1) < 1e-8) return direction;
  return is_sound ? direction.normalized() : Vec3::UnitZ();
}

}  // namespace

std::string read_name(const JsonReader& in) {
  std::string name = in.text();
  const bool has_control_code =
      std::ranges::any_of(name, [](char letter) { return static_cast<unsigned char>(letter) < ' '; });
  if (trimmed(name).empty()) in.fail("this may not be empty");
  if (has_control_code) in.fail(R"(this may not hold a tab or line break; in a path, write / or \\)");
  if (name.size() > 1000) in.fail("this is longer than the limit of 1000 characters");
  return name;
}

Reference read_reference(const JsonReader& in) { return {read_name(in), {in.place()}}; }

Range read_span(const JsonReader& in) {
  const std::vector<double> ends = in.lengths(2);
  if (ends[0] > ends[1]) in.fail("the lower end comes first");
  return {ends[0], std::max(ends[0], ends[1])};
}

void Key::ignored() {
  visit();
  if (keys_.mode_ == Mode::schema) describe(schema::text());
}

void Key::flag(Slot<bool> value) {
  bind(
      value, [] { return schema::of_type("boolean"); }, [](const JsonReader& in) { return in.boolean(); },
      [](bool is_set) { return is_set; });
  show(value);
}

void Key::bind_scaled(Slot<double> value, const Range& range, FormField::Unit unit) {
  const double scale = unit == FormField::Unit::share ? 100 : 1;
  const auto read = [&](const JsonReader& in) {
    const double stated = in.number_in(range, range.clamp(1));
    return unit == FormField::Unit::angle ? radians(stated) : stated / scale;
  };
  bind(
      value, [&] { return schema::number(range); }, read,
      [&](double held) { return number_json(unit == FormField::Unit::angle ? degrees(held) : held * scale); });
  show(value, unit);
}

void Key::number(Slot<double> value, const Range& range) { bind_scaled(value, range, FormField::Unit::plain); }
void Key::angle(Slot<double> value, const Range& range) { bind_scaled(value, range, FormField::Unit::angle); }
void Key::share(Slot<double> value, const Range& range) { bind_scaled(value, range, FormField::Unit::share); }

void Key::length(Slot<double> value, const Range& range, std::string_view otherwise) {
  const auto read = [&](const JsonReader& in) {
    const double metres = in.length();
    if (!range.contains(metres))
      in.fail(otherwise.empty() ? fmt::format("must be from {} to {} m", range.low, range.high)
                                : std::string(otherwise));
    return metres;
  };
  bind(value, defined_as("length"), read, number_json);
  show(value, FormField::Unit::length);
}

void Key::span(Slot<Range> value) {
  bind(value, defined_as("span"), read_span, span_json);
  show(value, FormField::Unit::length);
}

void Key::point(Slot<Vec3> value) {
  bind(value, defined_as("point"), std::mem_fn(&JsonReader::point), point_json);
  show(value, FormField::Unit::length);
}

void Key::direction(Slot<Vec3> value) {
  bind(value, defined_as("direction"), read_direction, point_json);
  show(value, FormField::Unit::direction);
}

void Key::text(Slot<std::string> value) {
  bind(value, schema::text, [](const JsonReader& in) { return in.text(); }, text_json);
  show(value);
}

void Key::name(Slot<std::string> value) {
  bind(value, schema::text, read_name, text_json);
  show(value);
}

void Key::new_name(std::string& value) {
  name(value);
  if (keys_.taken_ != nullptr && keys_.given(name_) && !keys_.taken_->insert(value).second)
    keys_.in()[name_].fail(fmt::format("the name \"{}\" is used twice", value));
}

void Key::one_of(std::string& value, const std::vector<std::string>& names, std::string_view noun) {
  const auto read = [&](const JsonReader& in) {
    std::string stated = in.text();
    if (std::ranges::count(names, stated) == 0)
      in.fail(fmt::format("there is no {} \"{}\"{}", noun, stated, suggestion(stated, names)));
    return stated;
  };
  bind(Slot(value), [&] { return names.empty() ? schema::text() : schema::choice(names); }, read, text_json);
  if (!names.empty()) show(Slot(value), FormField::Unit::plain, names);
}

void Key::reference(Slot<Reference> value) { bind(value, schema::text, read_reference, std::mem_fn(&Reference::text)); }

void Key::references(std::vector<Reference>& value) {
  const auto read = [](const JsonReader& in) {
    std::vector<Reference> all;
    std::ranges::transform(in.is(Json::Kind::text) ? std::vector{in} : in.elements(), std::back_inserter(all),
                           read_reference);
    return all;
  };
  bind(Slot(value), defined_as("names"), read,
       [](const std::vector<Reference>& all) { return Json::array_of(all, std::mem_fn(&Reference::text)); });
  show(Slot(value));
}

void Key::target(Slot<TargetSpec> value) {
  bind(
      value, defined_as("target"),
      [](const JsonReader& in) { return in.is(Json::Kind::array) ? TargetSpec(in.point()) : read_reference(in); },
      [](const TargetSpec& held) {
        const auto* const site = std::get_if<Reference>(&held);
        return site ? Json(site->text) : point_json(std::get<Vec3>(held));
      });
  show(value);
}

void Key::bind_whole(const IntegerSlot& value, const Range& range) {
  if (const std::optional<JsonReader> in = visit()) {
    const double stated = in->number_in(range, range.low);
    if (stated != std::floor(stated)) in->fail("expected a whole number");
    value.set(static_cast<std::uint64_t>(range.clamp(stated)));
  }
  if (writes() && value.value) put(static_cast<double>(*value.value), value.is_optional);
  if (keys_.mode_ == Mode::schema) describe(schema::number(range, "integer"));
  show(value);
}

void Key::bind_choice(const IntegerSlot& value, std::span<const std::string_view> names) {
  if (const std::optional<JsonReader> in = visit()) value.set(in->choice(names, std::uint64_t{0}));
  // A value that is not among the names is written as nothing, which the reader then refuses.
  if (writes() && value.value) put(*value.value < names.size() ? names[*value.value] : "", value.is_optional);
  if (keys_.mode_ == Mode::schema) describe(schema::choice(names));
  if (keys_.mode_ == Mode::form) show(value, FormField::Unit::plain, {names.begin(), names.end()});
}

}  // namespace crewfit
