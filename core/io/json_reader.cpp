#include "core/io/json_reader.h"

#include <fmt/format.h>

#include <algorithm>

namespace crewfit {

std::string JsonReader::place() const { return fmt::format("line {}{}{}", line_, path_.empty() ? "" : ", ", path_); }

void JsonReader::fail(const std::string& what) const {
  if (!*error_) *error_ = Error{.where = place(), .what = what};
}

JsonReader JsonReader::child(const Json* value, std::string_view step) const {
  JsonReader reader = *this;
  reader.value_ = value;
  reader.path_ += fmt::format("/{}", step);
  if (value) reader.line_ = value->line;
  return reader;
}

bool JsonReader::expect(Json::Kind kind, std::string_view description) const {
  if (value_ && value_->kind != kind) fail(fmt::format("expected {}", description));
  return is(kind);
}

JsonReader JsonReader::operator[](std::string_view name) const {
  return child(value_ ? value_->find(name) : nullptr, name);
}

JsonReader JsonReader::required(std::string_view name) const {
  JsonReader member = (*this)[name];
  if (!member) fail(fmt::format("the key \"{}\" is required", name));
  return member;
}

void JsonReader::allow_keys(const std::vector<std::string>& known) const {
  for (const JsonReader& member : members())
    if (!*error_ && std::ranges::find(known, member.key()) == known.end())
      member.fail(fmt::format("unknown key \"{}\"{}", member.key(), suggestion(member.key(), known)));
}

void JsonReader::expect_version(std::string_view key, int version) const {
  if (!is(Json::Kind::object)) fail("expected keys and values in { }");
  const double given = required(key).number();
  if (given > version)
    (*this)[key].fail(
        fmt::format("this file is format {}, from a newer Crewfit; this one reads format {}", given, version));
  else if (given != version)
    (*this)[key].fail(fmt::format("the format version is {}", version));
}

std::vector<JsonReader> JsonReader::elements() const {
  std::vector<JsonReader> readers;
  if (expect(Json::Kind::array, "a list in [ ]"))
    for (const Json& item : value_->items) readers.push_back(child(&item, std::to_string(readers.size())));
  return readers;
}

std::vector<JsonReader> JsonReader::members() const {
  std::vector<JsonReader> readers;
  if (expect(Json::Kind::object, "keys and values in { }"))
    for (const Json& item : value_->items) readers.push_back(child(&item, item.key));
  return readers;
}

bool JsonReader::boolean(bool fallback) const {
  return expect(Json::Kind::boolean, "true or false") ? value_->number != 0 : fallback;
}

double JsonReader::number(double fallback) const {
  return expect(Json::Kind::number, "a number") ? value_->number : fallback;
}

double JsonReader::number_in(Range range, double fallback) const {
  const double value = number(fallback);
  if (!value_ || range.contains(value)) return value;
  fail(fmt::format("must be from {} to {}, not {}", range.low, range.high, value));
  return fallback;
}

double JsonReader::length(double fallback) const {
  if (!value_) return fallback;
  std::optional<double> metres;
  if (is(Json::Kind::number)) metres = value_->number;
  if (is(Json::Kind::text)) metres = parse_length(value_->text);
  // Round as saving will, so that results are bit-identical after a save and reload.
  if (metres && is(Json::Kind::text)) metres = rounded(*metres, 9);
  if (!metres)
    fail(R"(expected a length: a number of metres, or text with a unit (m, cm, mm, in, ft) such as "32.5 in")");
  else if (std::abs(*metres) > longest_length)
    fail(fmt::format("{} m is beyond the limit of {} m", *metres, longest_length));
  else
    return *metres;
  return fallback;
}

std::string JsonReader::text(std::string_view fallback) const {
  return expect(Json::Kind::text, "text in quotes") ? value_->text : std::string(fallback);
}

std::vector<std::string> JsonReader::texts() const {
  if (is(Json::Kind::text)) return {value_->text};
  std::vector<std::string> values;
  for (const JsonReader& element : elements()) values.push_back(element.text());
  return values;
}

std::vector<JsonReader> JsonReader::exactly(std::size_t count, std::string_view noun) const {
  if (is(Json::Kind::array) && value_->items.size() == count) return elements();
  if (value_) fail(fmt::format("expected a list of {} {}", count, noun));
  return std::vector<JsonReader>(count, child(nullptr, ""));
}

std::vector<double> JsonReader::numbers(std::size_t count) const {
  std::vector<double> values;
  for (const JsonReader& element : exactly(count, "numbers")) values.push_back(element.number());
  return values;
}

std::vector<double> JsonReader::lengths(std::size_t count) const {
  std::vector<double> values;
  for (const JsonReader& element : exactly(count, "lengths")) values.push_back(element.length());
  return values;
}

Vec3 JsonReader::point() const {
  const std::vector<double> values = lengths(3);
  return {values[0], values[1], values[2]};
}

std::size_t JsonReader::choice_index(std::span<const std::string_view> names) const {
  const std::string given = text();
  if (const auto index = enum_named<std::size_t>(names, lower_case(trimmed(given)))) return *index;
  fail(fmt::format("\"{}\" is not one of {}", given, fmt::join(names, ", ")));
  return 0;
}

}  // namespace crewfit
