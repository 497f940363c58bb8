#pragma once

#include "core/base/units.h"
#include "core/io/json.h"
#include "kinematics/body/kit.h"

// The values of the templates that all pages share: tables, lists and figures.
namespace crewfit {

struct TableCell {
  Json bold;  ///< Comes before `text`.
  Json text;
  Json aside;   ///< Comes after it, in brackets.
  Json style;   ///< A class of the style sheet.
  Json colour;  ///< Of the background.
  Json span;    ///< In columns.
};
Json cell_values(const TableCell& cell);

/// Each cell is text, a number or the result of `cell_values`. A row of one cell is a remark on the row above it.
using TableRow = std::vector<Json>;

/// For table.html. `kinds` has a letter for each column: `n` for numbers, which are aligned right, or `t` for text,
/// which is the default.
Json table_values(const TableRow& headings, const std::vector<TableRow>& rows, std::string_view kinds = "");

/// An object that holds these as `items`, or null if there are none, so that a template can leave out what frames them.
Json items_if_any(std::vector<Json> items);
/// Groups figures two to a row, for figures.html.
Json in_pairs(const std::vector<Json>& figures);
Json lines_if_any(const std::vector<std::string>& lines);

/// For figure.html: a picture's `data:` URL or the reason that there is none, or a chart.
Json figure_values(const Result<std::string>& picture, std::string_view caption, std::string_view alt = "");
Json chart_figure_values(const Json& chart, std::string_view caption);

/// "helmet 30 mm, boots 25 mm, gloves 0 mm, clothing 5 mm". Empty for no kit.
std::string kit_text(const Kit& kit, Units units);

}  // namespace crewfit
