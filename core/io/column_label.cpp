#include "core/io/column_label.h"

#include <algorithm>
#include <vector>

#include "core/base/text.h"
#include "core/base/units.h"

namespace crewfit {

std::string column_key(std::string_view name) {
  std::string key = lower_case(name);
  std::erase_if(key, [](char letter) { return (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9'); });
  return key;
}

std::optional<ColumnUnit> unit_named(std::string_view text) {
  std::string name = lower_case(trimmed(text));
  std::erase_if(name, [](char letter) { return std::string_view("()[].").find(letter) != std::string_view::npos; });
  if (const std::optional<double> metres = metres_per(name)) return ColumnUnit{ColumnUnit::Of::length, *metres};
  const auto is = [&](std::string_view names) { return is_one_of(name, names); };
  if (is("kg kgs kilogram kilograms")) return ColumnUnit{ColumnUnit::Of::mass, 1.0};
  if (is("lb lbs pound pounds")) return ColumnUnit{ColumnUnit::Of::mass, kilograms_per_pound};
  if (is("s sec secs second seconds")) return ColumnUnit{ColumnUnit::Of::time, 1.0};
  if (is("ms msec millisecond milliseconds")) return ColumnUnit{ColumnUnit::Of::time, 0.001};
  return std::nullopt;
}

ColumnLabel label_of(std::string_view cell) {
  cell = trimmed(cell);
  const std::size_t gap = cell.find_last_of(" _-/.,([", cell.size() - 2);
  const std::optional<ColumnUnit> unit =
      gap == std::string_view::npos || gap == 0 ? std::nullopt : unit_named(cell.substr(gap + 1));
  if (!unit) return {column_key(cell)};
  const std::string name = lower_case(cell.substr(0, gap));
  const bool says_in = name.ends_with(" in") || name.ends_with("_in") || name.ends_with("(in");
  return {column_key(name.substr(0, name.size() - (says_in ? 3 : 0))), unit};
}

}  // namespace crewfit
