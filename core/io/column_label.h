#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace crewfit {

/// Keeps only letters and digits, in lower case, so that "Sitting Height" and "sitting_height" match.
std::string column_key(std::string_view name);

/// The unit in which a column is written.
struct ColumnUnit {
  enum class Of : std::uint8_t { length, mass, time };

  Of kind = Of::length;
  double scale = 1.0;  ///< Metres, kilograms or seconds per unit.

  bool operator==(const ColumnUnit&) const = default;
};

/// Looks up a unit by symbol or name, ignoring brackets.
std::optional<ColumnUnit> unit_named(std::string_view text);

/// A parsed header cell, such as "x (mm)", "X [mm]", "x_mm" or "x in mm".
struct ColumnLabel {
  std::string key;  ///< Without the unit.
  std::optional<ColumnUnit> unit;
};

ColumnLabel label_of(std::string_view cell);

}  // namespace crewfit
