#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace crewfit {

/// Only the letters and digits, in lower case, so that "Sitting Height" and "sitting_height" are one name.
std::string column_key(std::string_view name);

/// The unit in which a column is written.
struct ColumnUnit {
  enum class Of : std::uint8_t { length, mass, time };

  Of kind = Of::length;
  double scale = 1.0;  ///< Metres, kilograms or seconds in one.

  bool operator==(const ColumnUnit&) const = default;
};

/// By symbol or name, in brackets or not.
std::optional<ColumnUnit> unit_named(std::string_view text);

/// A header's cell, such as "x (mm)", "X [mm]", "x_mm" or "x in mm".
struct ColumnLabel {
  std::string key;  ///< Without the unit.
  std::optional<ColumnUnit> unit;
};

ColumnLabel label_of(std::string_view cell);

}  // namespace crewfit
