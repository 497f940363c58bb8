#include "core/io/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/base/text.h"

namespace crewfit {
namespace {

constexpr int rows_searched_for_header = 50;
constexpr std::size_t column_limit = 10'000;
constexpr std::size_t cell_limit = 50'000'000;
constexpr std::size_t row_limit = 10'000'000;

class RowScanner {
 public:
  RowScanner(std::string_view text, char separator) : text_(text), separator_(separator) {}

  std::size_t offset() const { return at_; }
  char separator() const { return separator_; }
  bool at_end() const { return at_ >= text_.size(); }
  bool left_quote_open() const { return in_quotes_; }

  Table::Row next() {
    Table::Row row{line_, {{}}};
    while (!at_end() && row.cells.size() <= column_limit) {
      const char letter = text_[at_++];
      std::string& cell = row.cells.back();
      const bool ends_line = letter == '\n' || (letter == '\r' && !follows('\n'));
      line_ += ends_line ? 1 : 0;
      if (letter == '"' && in_quotes_ && follows('"'))
        cell += text_[at_++];
      else if (letter == '"' && (in_quotes_ || trimmed(cell).empty()))
        in_quotes_ = !in_quotes_;
      else if (letter == separator_ && !in_quotes_)
        row.cells.emplace_back();
      else if (ends_line && !in_quotes_)
        break;
      else
        cell += letter;
    }
    for (std::string& cell : row.cells) cell = std::string(trimmed(cell));
    return row;
  }

 private:
  bool follows(char letter) const { return !at_end() && text_[at_] == letter; }

  std::string_view text_;
  char separator_;
  std::size_t at_ = 0;
  int line_ = 1;
  bool in_quotes_ = false;
};

std::size_t filled_width(const std::vector<std::string>& cells) {
  std::size_t width = cells.size();
  while (width > 0 && cells[width - 1].empty()) --width;
  return width;
}

/// Comments start with #. So do spreadsheet error values, whose rows must not be skipped.
bool is_a_comment(std::string_view cell) {
  constexpr std::array<std::string_view, 8> errors{"#DIV/0!", "#N/A",  "#NAME?",  "#NULL!",
                                                   "#NUM!",   "#REF!", "#SPILL!", "#VALUE!"};
  return cell.starts_with('#') && std::ranges::count(errors, cell) == 0;
}

/// A quick filter for the header search. Most cells are numbers, or whole lines split by the wrong separator.
bool may_be_a_name(std::string_view cell) {
  return cell.size() <= 200 && cell.find_first_not_of("0123456789+-.,; \t") != std::string_view::npos;
}

/// Whether the row is empty, or only a horizontal rule or a code fence.
bool is_blank_row(const std::vector<std::string>& cells) {
  return std::ranges::all_of(
      cells, [](const std::string& cell) { return cell.find_first_not_of("-=_`~ ") == std::string::npos; });
}

bool is_a_summary(std::string_view cell) {
  // As in "Mean (n=24)".
  cell = trimmed(cell.substr(0, cell.find_first_of("(:")));
  return cell.size() < 10 && is_one_of(column_key(cell), "total totals sum mean average median stdev minimum maximum");
}

bool are_digits(std::string_view text) { return text.find_first_not_of("0123456789") == std::string_view::npos; }

std::string_view without_sign(std::string_view cell) { return cell.substr(cell.find_first_of("+-") == 0 ? 1 : 0); }

/// Whether the mark could be a thousands separator: true for "1,200" and "-12.500", false for "0,200" and "1,25".
bool may_be_thousands(std::string_view cell) {
  const std::string_view number = without_sign(cell);
  const std::size_t mark = number.find_first_of(",.");
  return mark >= 1 && mark <= 3 && number.size() == mark + 4 && number[0] != '0' &&
         are_digits(number.substr(0, mark)) && are_digits(number.substr(mark + 1));
}

/// Replaces a Unicode minus, and removes spaces or apostrophes used as thousands separators.
std::string normalised_number(std::string_view cell) {
  constexpr std::string_view minus = "\xE2\x88\x92";
  std::string text = cell.starts_with(minus) ? "-" + std::string(cell.substr(minus.size())) : std::string(cell);
  for (const std::string_view gap : {" ", "'", "\xC2\xA0", "\xE2\x80\xAF"})
    if (const std::size_t at = text.find(gap); at != std::string::npos) {
      const std::string marked = std::string(text).replace(at, gap.size(), ",");
      if (may_be_thousands(marked.substr(0, marked.find_first_of(",.", at + 1)))) text.erase(at, gap.size());
    }
  return text;
}

/// Finds which of "," and "." are ambiguous. A mark that is clearly decimal in some cell is not. Otherwise it is, if
/// the other mark is used for decimals, or if the separator or three-digit integers suggest that it marks thousands.
std::string ambiguous_marks_of(const Table& table, char separator,
                               const std::function<bool(std::string_view)>& is_known_column) {
  bool has_hundreds = false;
  bool has_points = false;
  bool has_commas = false;
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    if (!is_known_column(table.header[column])) continue;
    for (const Table::Row& row : table.rows) {
      const std::string_view cell = without_sign(row.cells[column]);
      const std::size_t mark = cell.find_last_of(",.");
      if (mark == std::string_view::npos)
        has_hundreds = has_hundreds || (cell.size() == 3 && are_digits(cell));
      else if (bool& seen = cell[mark] == '.' ? has_points : has_commas; !seen)
        seen = !may_be_thousands(cell) && table.number(cell).has_value();
    }
  }
  std::string marks;
  if (!has_commas && (has_points || has_hundreds || separator == ',')) marks += ',';
  if (!has_points && (has_commas || (has_hundreds && separator == ';'))) marks += '.';
  return marks;
}

/// Finds a unit in a title such as "Controls (mm)", "All in inches" or "Units: cm". A bare unit word is ignored.
std::optional<double> unit_in_title(std::string title, ColumnUnit::Of kind) {
  std::ranges::replace_if(
      title, [](char letter) { return std::string_view(",;|:=\"").find(letter) != std::string_view::npos; }, ' ');
  std::string before;
  for (const std::string_view word : words(title)) {
    const std::optional<ColumnUnit> unit = unit_named(word);
    const bool is_stated = word.find_first_of("([") == 0 || before == "in" || before == "unit" || before == "units";
    if (unit && unit->kind == kind && is_stated && lower_case(word) != "(in") return unit->scale;
    before = column_key(word);
  }
  return std::nullopt;
}

/// Finds each column's unit, and removes the first row if it holds only units.
Status find_units(Table& table, const std::string& file) {
  for (const std::string& name : table.header) table.units.push_back(label_of(name).unit);
  if (table.rows.empty()) return Done{};
  const std::vector<std::string>& cells = table.rows.front().cells;
  const auto count = std::ranges::count_if(cells, [](const std::string& cell) { return unit_named(cell).has_value(); });
  // A lone "m" may mean male, not metres.
  const bool is_only_an_m = count == 1 && std::ranges::count(cells, "m", lower_case) == 1;
  if (count == 0 || is_only_an_m || std::ranges::any_of(cells, [](const std::string& cell) {
        return cell.find_first_of("0123456789") != std::string::npos;
      }))
    return Done{};
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const std::optional<ColumnUnit> unit = unit_named(cells[i]);
    if (unit && table.units[i] && unit != table.units[i])
      return Error{file, fmt::format("line {}", table.rows.front().line),
                   fmt::format(R"(the column "{}" is also said to be in {})", table.header[i], cells[i])};
    if (unit) table.units[i] = unit;
  }
  table.rows.erase(table.rows.begin());
  return Done{};
}

/// Picks as header the row and separator with the most known columns. Returns a scanner positioned after that row.
std::optional<RowScanner> find_header(std::string_view text,
                                      const std::function<bool(std::string_view)>& is_known_column, Table& table) {
  std::optional<RowScanner> body;
  std::ptrdiff_t most_known = 0;
  for (const char separator : {',', ';', '\t', '|'}) {
    RowScanner scanner(text, separator);
    for (int i = 0; i < rows_searched_for_header && !scanner.at_end(); ++i) {
      const std::size_t start = scanner.offset();
      Table::Row row = scanner.next();
      const std::ptrdiff_t known = std::ranges::count_if(
          row.cells, [&](const std::string& cell) { return may_be_a_name(cell) && is_known_column(cell); });
      if (known <= most_known) continue;
      most_known = known;
      table = {.header_line = row.line, .header = std::move(row.cells), .title = std::string(text.substr(0, start))};
      body = scanner;
    }
  }
  return body;
}

/// A warning if this row hides data, in a comment or in a multi-line quoted cell. Otherwise empty.
std::string_view why_hidden(const Table& table, const Table::Row& row, char separator) {
  const auto width = std::ssize(table.header);
  const auto is_number = [&](const std::string& cell) { return table.number(cell).has_value(); };
  if (is_a_comment(row.cells.front()))
    return std::ssize(row.cells) == width && std::ranges::any_of(row.cells, is_number)
               ? "this row starts with #, and so is passed over"
               : "";
  const auto swallows = [&](const std::string& cell) {
    const std::size_t end = cell.find_first_of("\r\n");
    return end != std::string::npos && std::ranges::count(cell.substr(end), separator) + 1 >= width;
  };
  return std::ranges::any_of(row.cells, swallows) ? "a quotation mark makes the rows that follow one cell of this row"
                                                  : "";
}

std::size_t filled_lines(std::string_view text, char separator) {
  std::size_t lines = 0;
  bool is_filled = false;
  for (const char letter : text) {
    const bool ends_line = letter == '\n' || letter == '\r';
    lines += ends_line && is_filled ? 1 : 0;
    is_filled = !ends_line && (is_filled || letter != separator);
  }
  return lines;
}

}  // namespace

std::optional<double> Table::number(std::string_view cell) const {
  const auto is_ambiguous = [&](std::string_view text) {
    return !ambiguous_marks.empty() && may_be_thousands(text) &&
           ambiguous_marks.find(text[text.size() - 4]) != std::string::npos;
  };
  if (const std::optional<double> plain = parse_number(cell)) return is_ambiguous(cell) ? std::nullopt : plain;
  std::string pointed = normalised_number(cell);
  if (is_ambiguous(pointed)) return std::nullopt;
  // Of "1,756.5" and "1.756,5", only the last mark is a decimal one.
  const std::size_t first = pointed.find_first_of(",.");
  const std::size_t last = pointed.find_last_of(",.");
  if (first != last && pointed[first] != pointed[last] && may_be_thousands(pointed.substr(0, last)))
    pointed.erase(first, 1);
  std::ranges::replace(pointed, ',', '.');
  return parse_number(pointed);
}

Result<std::vector<std::size_t>> Table::columns_named(std::span<const std::string_view> keys,
                                                      const std::string& file) const {
  const auto key_of = [](const std::string& name) { return label_of(name).key; };
  std::vector<std::size_t> columns;
  for (const std::string_view key : keys) {
    if (const auto count = std::ranges::count(header, key, key_of); count != 1)
      return Error{file, fmt::format("line {}", header_line),
                   fmt::format(R"(there is {} column "{}")", count == 0 ? "no" : "more than one", key)};
    columns.push_back(static_cast<std::size_t>(std::ranges::find(header, key, key_of) - header.begin()));
  }
  return columns;
}

Result<std::optional<double>> Table::shared_unit(std::span<const std::size_t> columns, ColumnUnit::Of kind,
                                                 const std::string& file) const {
  std::optional<double> scale;
  for (const std::size_t column : columns) {
    const std::optional<ColumnUnit>& unit = units[column];
    if (unit && (unit->kind != kind || unit->scale != scale.value_or(unit->scale)))
      return Error{file, fmt::format("line {}", header_line),
                   fmt::format(R"(the unit of "{}" {})", header[column],
                               unit->kind == kind ? "differs from the others'" : "does not suit it")};
    if (unit) scale = unit->scale;
  }
  return scale ? scale : unit_in_title(title, kind);
}

std::string Table::why_no_number(std::string_view cell) const {
  if (cell.empty()) return "the number is missing";
  if (may_be_thousands(cell) && !number(cell))
    return fmt::format(R"("{}" could be decimals or thousands; save the file with no thousands separator)", cell);
  return fmt::format(R"("{}" is not a number)", cell.substr(0, 40));
}

Result<Table> parse_table(std::string_view bytes, const std::string& file,
                          const std::function<bool(std::string_view)>& is_known_column) {
  const std::string text = decode_text(bytes);
  Table table;
  std::optional<RowScanner> body = find_header(text, is_known_column, table);
  if (!body) return Error{file, "", std::string(trimmed(text).empty() ? "the file is empty" : no_known_column)};
  if (table.header.size() > column_limit)
    return Error{file, fmt::format("line {}", table.header_line),
                 fmt::format("over the limit of {} columns", column_limit)};
  table.header.resize(filled_width(table.header));

  const std::size_t width = table.header.size();
  // Counted first, so that a table which is too large is refused before it fills the memory.
  const std::size_t lines = filled_lines(text, body->separator());
  if (lines > row_limit || lines * width > cell_limit)
    return Error{file, "",
                 fmt::format("{} lines of {} cells are over the limit of {} lines or {} cells", lines, width, row_limit,
                             cell_limit)};
  while (!body->at_end()) {
    Table::Row row = body->next();
    const auto fault = [&](const std::string& what) { return Error{file, fmt::format("line {}", row.line), what}; };
    if (body->left_quote_open()) return fault("a quotation mark is never closed");
    if (const std::string_view why = why_hidden(table, row, body->separator()); !why.empty())
      table.hidden_rows.push_back(fault(std::string(why)));
    if (is_blank_row(row.cells) || is_a_comment(row.cells.front())) continue;
    if (is_a_summary(row.cells.front()))
      return fault("this row looks like a summary of the others; remove it, or start it with #");
    if (filled_width(row.cells) > width)
      return fault(fmt::format("{} cells, but the header has {}", filled_width(row.cells), width));
    if (row.cells.size() < width && body->at_end() && !text.ends_with('\n') && !text.ends_with('\r'))
      return fault(fmt::format("the file is cut off after {} of {} cells", row.cells.size(), width));

    row.cells.resize(width);
    table.rows.push_back(std::move(row));
  }
  if (const Status found = find_units(table, file); !found) return found.error();
  table.ambiguous_marks = ambiguous_marks_of(table, body->separator(), is_known_column);
  return table;
}

std::string csv_cell(std::string_view text) {
  const bool looks_like_formula = text.find_first_of("=+-@\t\r") == 0;
  if (!looks_like_formula && text.find_first_of(",\"\r\n") == std::string_view::npos) return std::string(text);
  std::string cell = looks_like_formula ? "\"'" : "\"";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return cell + '"';
}

}  // namespace crewfit
