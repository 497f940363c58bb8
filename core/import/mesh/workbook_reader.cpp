#include "core/import/mesh/workbook_reader.h"

#include <ixion/address.hpp>
#include <ixion/cell_access.hpp>
#include <ixion/model_context.hpp>
#include <map>
#include <orcus/orcus_ods.hpp>
#include <orcus/orcus_xlsx.hpp>
#include <orcus/spreadsheet/document.hpp>
#include <orcus/spreadsheet/factory.hpp>
#include <set>

#include "core/import/mesh/archive.h"
#include "core/import/xml.h"

namespace crewfit {
namespace {

constexpr std::uintmax_t workbook_size_limit = 1024 * megabyte;
constexpr ixion::row_t most_rows = 1'048'576;
constexpr std::int64_t workbook_cell_limit = 50'000'000;

/// A cell as CSV text. A formula gives its cached value.
std::string cell_text(const ixion::cell_access& cell) {
  switch (cell.get_value_type()) {
    case ixion::cell_value_t::numeric:
      return fmt::format("{:.15g}", cell.get_numeric_value());
    case ixion::cell_value_t::boolean:
      return cell.get_boolean_value() ? "TRUE" : "FALSE";
    case ixion::cell_value_t::error:
      return std::string(ixion::get_formula_error_name(cell.get_error_value()));
    case ixion::cell_value_t::string:
      break;
    default:
      return "";
  }
  std::string quoted = "\"";
  // A line break within a cell would upset the row numbers.
  for (const char letter : cell.get_string_value())
    quoted.append(letter == '"' ? 2 : 1, letter >= 0 && letter < ' ' ? ' ' : letter);
  return quoted + '"';
}

// Debian's liborcus 0.17 skips inline strings (.xlsx) and repeated rows (.ods). Both are restored from the XML.

/// The zero-based column of a reference such as "AB12".
int column_in(std::string_view reference) {
  int column = 0;
  for (const char letter : reference.substr(0, std::min<std::size_t>(reference.find_first_of("0123456789"), 3)))
    column = 26 * column + letter - 'A' + 1;
  return column - 1;
}

void add_inline_strings(const pugi::xml_node& worksheet, ixion::sheet_t sheet, ixion::model_context& cells) {
  ixion::row_t row = -1;
  for (const pugi::xml_node& line : children_named(child_named(worksheet, "sheetData"), "row")) {
    row = line.attribute("r").as_int(row + 2) - 1;
    ixion::col_t column = -1;
    for (const pugi::xml_node& cell : children_named(line, "c")) {
      column = attribute_named(cell, "r").empty() ? column + 1 : column_in(attribute_named(cell, "r"));
      std::string text = child_named(child_named(cell, "is"), "t").child_value();
      for (const pugi::xml_node& run : children_named(child_named(cell, "is"), "r"))
        text += child_named(run, "t").child_value();
      if (!text.empty()) cells.set_string_cell({sheet, row, column}, text);
    }
  }
}

void add_inline_strings(const Archive& archive, ixion::model_context& cells) {
  const pugi::xml_document workbook = parse_xml(archive.read("xl/workbook.xml"));
  const pugi::xml_document links = parse_xml(archive.read("xl/_rels/workbook.xml.rels"));
  for (const pugi::xml_node& sheet : children_named(child_named(workbook.document_element(), "sheets"), "sheet")) {
    const std::string id(attribute_named(sheet, "id"));
    const std::string target(
        attribute_named(links.document_element().find_child_by_attribute("Id", id.c_str()), "Target"));
    const std::string bytes = archive.read(target.starts_with('/') ? target : "xl/" + target);
    if (bytes.find("inlineStr") != std::string::npos)
      add_inline_strings(parse_xml(bytes, target).document_element(),
                         cells.get_sheet_index(attribute_named(sheet, "name")), cells);
  }
}

/// By sheet name and row: the repeat count of each non-empty row that is repeated.
using RepeatedRows = std::map<std::string, std::map<ixion::row_t, int>, std::less<>>;

RepeatedRows repeated_rows_in(const Archive& archive) {
  RepeatedRows repeated;
  const pugi::xml_document content = parse_xml(archive.read("content.xml"), "content.xml");
  for (const pugi::xpath_node& table : content.select_nodes("/*/*/*/*[local-name()='table']")) {
    std::int64_t row = 0;
    pugi::xpath_node_set lines = table.node().select_nodes(".//*[local-name()='table-row']");
    lines.sort();
    for (const pugi::xpath_node& line : lines) {
      const std::string_view stated = attribute_named(line.node(), "number-rows-repeated");
      const std::int64_t count = stated.empty() ? 1 : index_in(stated);
      const auto is_filled = [](const pugi::xml_node& cell) { return !attribute_named(cell, "value-type").empty(); };
      if (count > 1 && !line.node().find_child(is_filled).empty()) {
        if (row + count > most_rows) refuse("a sheet has more than {} rows", most_rows);
        repeated[std::string(attribute_named(table.node(), "name"))][static_cast<ixion::row_t>(row)] =
            static_cast<int>(count);
      }
      row += count;
    }
  }
  return repeated;
}

std::set<std::string> hidden_sheets_in(const Archive& archive, bool is_ods) {
  const pugi::xml_document document = parse_xml(archive.read(is_ods ? "content.xml" : "xl/workbook.xml"));
  const char* const query = is_ods ? "/*/*/*/*[local-name()='table'][@*[local-name()='style-name'] = "
                                     "/*/*/*[*/@*[local-name()='display']='false']/@*[local-name()='name']]"
                                   : "/*/*/*[local-name()='sheet'][@state='hidden' or @state='veryHidden']";
  std::set<std::string> names;
  for (const pugi::xpath_node& sheet : document.select_nodes(query))
    names.emplace(attribute_named(sheet.node(), "name"));
  return names;
}

std::string sheet_text(const ixion::model_context& cells, ixion::sheet_t sheet,
                       const std::map<ixion::row_t, int>& repeated) {
  ixion::abs_range_t range = cells.get_data_range(sheet);
  if (!range.valid()) return "";
  if (!repeated.empty())
    range.last.row = std::max(range.last.row, repeated.rbegin()->first + repeated.rbegin()->second - 1);
  if (std::int64_t{range.last.row + 1} * (range.last.column + 1) > workbook_cell_limit)
    refuse("a sheet is over the limit of {} cells", workbook_cell_limit);
  std::string text;
  for (ixion::row_t row = 0; row <= range.last.row;) {
    std::string line;
    for (ixion::col_t column = range.first.column; column <= range.last.column; ++column)
      line += cell_text(cells.get_cell_access({sheet, row, column})) + (column == range.last.column ? '\n' : ',');
    for (int count = repeated.contains(row) ? repeated.at(row) : 1; count > 0; --count, ++row) text += line;
  }
  return text;
}

}  // namespace

std::string read_workbook(const SourceFile& source) {
  const Archive archive(source.bytes, workbook_size_limit);
  // Unpack every file once here, since liborcus would trust the sizes that the archive states.
  archive.verify();
  const bool is_ods = archive.has("content.xml");
  orcus::spreadsheet::document document({most_rows, 16'384});
  orcus::spreadsheet::import_factory factory(document);
  factory.set_formula_error_policy(orcus::spreadsheet::formula_error_policy_t::skip);
  RepeatedRows repeated;
  try {
    if (is_ods) {
      repeated = repeated_rows_in(archive);
      orcus::orcus_ods(&factory).read_stream(source.bytes);
    } else {
      orcus::orcus_xlsx(&factory).read_stream(source.bytes);
      add_inline_strings(archive, document.get_model_context());
    }
  } catch (const std::exception& failure) {
    refuse("cannot be read as a workbook; it may be damaged ({})", failure.what());
  }
  const std::set<std::string> hidden = hidden_sheets_in(archive, is_ods);
  std::string text;
  for (ixion::sheet_t sheet = 0; std::cmp_less(sheet, document.get_sheet_count()); ++sheet) {
    const std::string name(document.get_sheet_name(sheet));
    if (const std::string cells = sheet_text(document.get_model_context(), sheet, repeated[name]); !cells.empty())
      text += fmt::format("{1}{0}{2}{0}", '\0', name, hidden.contains(name) ? "" : cells);
  }
  return text;
}

}  // namespace crewfit
