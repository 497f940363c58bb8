#include "analysis/scores/tables.h"

#include "core/io/json.h"

namespace crewfit {

std::string_view shipped_score_tables_text();
std::string_view shipped_comfort_text();

namespace {

void flatten(const Json& json, std::size_t axis, LookupTable& table) {
  if (json.kind == Json::Kind::number) {
    table.cells.push_back(json.number);
    return;
  }
  if (table.sizes.size() == axis) table.sizes.push_back(static_cast<int>(json.items.size()));
  for (const Json& item : json.items) flatten(item, axis + 1, table);
}

Tables read_tables() {
  const Json scores = *parse_json(shipped_score_tables_text(), "tables.json");
  const auto read = [&](std::string_view name) {
    LookupTable table;
    flatten(*scores.find(name), 0, table);
    return table;
  };
  Tables all{read("rula_a"), read("rula_b"), read("rula_c"),     read("reba_a"),    read("reba_b"),
             read("reba_c"), read("owas"),   read("lift_rates"), read("frequency"), read("coupling")};
  const Json comfort = *parse_json(shipped_comfort_text(), "comfort.json");
  for (std::size_t source = 0; source < comfort_source_names.size(); ++source)
    for (std::size_t angle = 0; angle < seated_angle_names.size(); ++angle)
      if (const Json* const range = comfort.find(comfort_source_names[source])->find(seated_angle_names[angle]))
        all.comfort.items[source].items[angle] = Range{range->items[0].number, range->items[1].number};
  return all;
}

}  // namespace

std::size_t LookupTable::place_of(std::span<const int> scores) const {
  int place = 0;
  for (std::size_t axis = 0; axis < sizes.size(); ++axis)
    place = place * sizes[axis] + std::clamp(scores[axis], 1, sizes[axis]) - 1;
  return static_cast<std::size_t>(place);
}

const Tables& tables() {
  static const Tables all = read_tables();
  return all;
}

}  // namespace crewfit
