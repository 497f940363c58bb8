#include "report/pages/page_parts.h"

#include <fmt/format.h>

namespace crewfit {

Json cell_values(const TableCell& cell) {
  return Json::object({{"bold", cell.bold},
                       {"text", cell.text},
                       {"aside", cell.aside},
                       {"style", cell.style},
                       {"colour", cell.colour},
                       {"span", cell.span}});
}

Json table_values(const TableRow& headings, const std::vector<TableRow>& rows, std::string_view kinds) {
  const auto cells_of = [&](TableRow row) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (row[i].kind != Json::Kind::object)
        row[i] = cell_values({.text = row[i], .span = row.size() == 1 ? Json(headings.size()) : Json()});
      row[i].add("is_number", i < kinds.size() && kinds[i] == 'n');
    }
    return row;
  };
  const auto row_of = [&](const TableRow& row) {
    return Json::object({{"is_remark", row.size() == 1}, {"cells", Json::array(cells_of(row))}});
  };
  return Json::object({{"headings", items_if_any(cells_of(headings))}, {"rows", Json::array_of(rows, row_of)}});
}

Json items_if_any(std::vector<Json> items) {
  return items.empty() ? Json() : Json::object({{"items", Json::array(std::move(items))}});
}

Json lines_if_any(const std::vector<std::string>& lines) { return items_if_any({lines.begin(), lines.end()}); }

Json figure_values(const Result<std::string>& picture, std::string_view caption, std::string_view alt) {
  return Json::object({{picture ? "url" : "why_none", picture ? *picture : picture.error().message()},
                       {"caption", caption},
                       {"alt", alt.empty() ? caption : alt}});
}

Json chart_figure_values(const Json& chart, std::string_view caption) {
  return Json::object({{"chart", chart}, {"caption", caption}});
}

std::string kit_text(const Kit& kit, Units units) {
  if (kit == Kit{}) return "";
  return fmt::format("helmet {}, boots {}, gloves {}, clothing {}", format_length(kit.helmet, units),
                     format_length(kit.boots, units), format_length(kit.gloves, units),
                     format_length(kit.clothing, units));
}

Json in_pairs(const std::vector<Json>& figures) {
  std::vector<Json> pairs;
  for (std::size_t i = 0; i < figures.size(); i += 2)
    pairs.push_back(items_if_any({figures[i], i + 1 < figures.size() ? figures[i + 1] : Json()}));
  return items_if_any(std::move(pairs));
}

}  // namespace crewfit
