#pragma once

#include <set>

#include "core/io/json_reader.h"
#include "study/document/study.h"

// Kinds of value that several parts of a study have.

namespace crewfit {

std::string read_name(const JsonReader& in);

/// The required "name" of `holder`, which must not be taken already.
std::string read_new_name(const JsonReader& holder, std::set<std::string>& taken);

Reference read_reference(const JsonReader& in);

TargetSpec read_target(const JsonReader& in);

HoldingSpec read_holding(const JsonReader& in);

/// As a unit vector.
Vec3 read_direction(const JsonReader& in);

/// Empty if it is absent.
std::string read_one_of(const JsonReader& in, const std::vector<std::string>& names, std::string_view noun);

/// A list, or one alone.
std::vector<Reference> read_references(const JsonReader& in);

/// Two lengths, the lower first.
Range read_lengths_range(const JsonReader& in);

std::size_t read_whole_number(const JsonReader& in, Range range, double fallback);

/// Metres in a file's unit, and one of its axes. Each is empty if it is absent.
std::optional<double> read_units(const JsonReader& in);
std::optional<Axis> read_axis(const JsonReader& in);

void read_version(const JsonReader& in);

/// A list of things whose names differ. `read` is given each with the names taken so far.
template <typename Read>
auto read_named(const JsonReader& in, const Read& read) {
  std::set<std::string> taken;
  std::vector<decltype(read(in, taken))> list;
  for (const JsonReader& element : in.elements()) list.push_back(read(element, taken));
  return list;
}

template <typename Enum>
std::optional<Enum> read_choice(const JsonReader& in, std::span<const std::string_view> names) {
  return in ? std::optional(in.choice(names, Enum{})) : std::nullopt;
}

}  // namespace crewfit
