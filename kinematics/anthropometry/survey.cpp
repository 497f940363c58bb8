#include "kinematics/anthropometry/survey.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/base/median.h"
#include "core/base/text.h"
#include "core/geometry/transform.h"
#include "core/io/table.h"
#include "kinematics/anthropometry/column_names.h"
#include "kinematics/anthropometry/population.h"
#include "kinematics/anthropometry/survey_units.h"

namespace crewfit {
namespace {

struct Columns {
  std::map<std::size_t, std::size_t> of_dimension;
  std::optional<std::size_t> id;
  std::optional<std::size_t> sex;
  std::optional<std::size_t> weight;
  std::vector<std::string> meanings;
  std::vector<std::string> unused;
};

constexpr std::string_view map_advice =
    R"(; if its columns have names of their own, try "crewfit inspect FILE --propose-map")";

Result<Columns> find_columns(const Table& table, const ColumnMap& map, const std::string& file) {
  const std::string place = fmt::format("line {}", table.header_line);
  for (const auto& [name, meaning] : map.columns)
    if (!meaning.empty() && std::ranges::count(table.header, lower_case(name), lower_case) == 0)
      return Error{file, place, fmt::format(R"(there is no column "{}", which its map names)", name)};
  Columns columns;
  for (std::size_t i = 0; i < table.header.size(); ++i) {
    const std::string& meaning = columns.meanings.emplace_back(map.meaning_of(table.header[i]));
    const std::optional<SurveyColumn> other = other_column(meaning);
    if (other == SurveyColumn::sex) columns.sex = i;
    if (other == SurveyColumn::sample_weight) columns.weight = i;
    if (other == SurveyColumn::subject && !columns.id) columns.id = i;
    const std::optional<std::size_t> dimension = dimension_of_column(meaning);
    if (dimension && !columns.of_dimension.emplace(*dimension, i).second)
      return Error{file, place,
                   fmt::format(R"(two columns give {}: "{}" and "{}")", dimension_names[*dimension],
                               table.header[columns.of_dimension[*dimension]], table.header[i])};
    if (!dimension && !other && !table.header[i].empty()) columns.unused.push_back(table.header[i]);
  }
  if (!columns.of_dimension.contains(Dimension("stature").index))
    return Error{file, place, fmt::format(R"(a survey needs a "stature" column{})", map_advice)};
  return columns;
}

std::optional<Sex> sex_from_file_name(const std::string& file) {
  std::string name = text_of(path_from_text(file).stem());
  std::ranges::replace_if(name, [](char letter) { return letter == '_' || letter == '-' || letter == '.'; }, ' ');
  std::optional<Sex> found;
  for (const std::string_view word : words(name)) {
    const std::optional<Sex> sex = word.size() > 1 ? sex_from_word(word) : std::nullopt;
    if (sex && found && sex != found) return std::nullopt;
    if (sex) found = sex;
  }
  return found;
}

bool is_a_code(const Table& table, std::string_view cell, const std::string& code) {
  return lower_case(cell) == lower_case(code) || (parse_number(code) && table.number(cell) == parse_number(code));
}

std::optional<Sex> sex_of_cell(const Table& table, const ColumnMap& map, const std::string& cell) {
  for (const auto& [code, sex] : map.sexes)
    if (is_a_code(table, cell, code)) return sex;
  return sex_from_word(cell);
}

std::optional<double> median_in(const Survey& survey, std::size_t dimension) {
  std::vector<double> values;
  for (const Subject& subject : survey.subjects)
    if (subject.dimensions.knows(dimension)) values.push_back(subject.dimensions.values[dimension]);
  return median_of(std::move(values));
}

/// Metres or kilograms in one of a column's numbers. The error has only its cause.
Result<double> scale_of(std::size_t dimension, const std::string& name, std::optional<ColumnUnit> stated, double median,
                        const LengthUnit& unit, double stature) {
  Result<double> found = is_weight(dimension) ? 1.0 : unit.metres;
  if (stated)
    found = stated->scale;
  else if (is_weight(dimension) && column_key(name) != "weightkg")
    found = unit_of_weight(median, stature * unit.metres);
  if (!found) return found;
  double scale = *found;
  // ANSUR II gives weight in tenths of a kilogram, and the distance between the pupils in tenths of a millimetre.
  if (is_weight(dimension) && scale == 1.0 && median > 250) scale /= 10;
  if (dimension == Dimension("interpupillarybreadth").index && median * scale > 0.2) scale /= 10;
  const double usual = shipped_population().of(Sex::female).mean.values[dimension];
  if (Range{0.4, 2.4}.contains(median * scale / usual)) return scale;
  return Error{.what =
                   stated || is_weight(dimension)
                       ? fmt::format("{} is not a likely value in the unit that is stated", median)
                       : fmt::format("{} is not a likely value; is it in {}, like the stature?", median, unit.symbol)};
}

Error why_no_stature(const Table& table, const Columns& columns, const std::string& file) {
  const std::size_t column = columns.of_dimension.at(Dimension("stature").index);
  for (const Table::Row& row : table.rows)
    if (const std::string& cell = row.cells[column]; !table.number(cell) && !means_missing(cell))
      return {file, fmt::format("line {}, column {}", row.line, table.header[column]),
              table.why_no_number(cell) + "; no row has a stature"};
  return {file, "", "no row has a stature"};
}

Status convert_units(const Table& table, const Columns& columns, Survey& survey) {
  const std::optional<double> stature = median_in(survey, Dimension("stature").index);
  if (!stature) return why_no_stature(table, columns, survey.file);
  const std::optional<LengthUnit> unit = unit_of_stature(*stature);
  if (!unit)
    return Error{survey.file, "", fmt::format("a stature of {} is not an adult's in any unit of length", *stature)};

  for (const auto& [dimension, column] : columns.of_dimension) {
    const std::optional<double> median = median_in(survey, dimension);
    if (!median) continue;
    const std::string& name = columns.meanings[column];
    const std::optional<ColumnUnit> mapped = label_of(name).unit;
    const Result<double> scale =
        scale_of(dimension, name, mapped ? mapped : table.units[column], *median, *unit, *stature);
    if (!scale) return Error{survey.file, "column " + table.header[column], scale.error().what};
    for (Subject& subject : survey.subjects) subject.dimensions.values[dimension] *= *scale;
  }
  return Done{};
}

/// The first cell that cannot be read is the error, and the rest are read all the same.
Status read_numbers(const Table& table, const Columns& columns, const ColumnMap& map, const Table::Row& row,
                    Subject& subject) {
  Status status = Done{};
  for (const auto& [dimension, column] : columns.of_dimension) {
    const std::string& cell = row.cells[column];
    if (std::ranges::any_of(map.missing, [&](const std::string& code) { return is_a_code(table, cell, code); }))
      continue;
    const std::optional<double> value = table.number(cell);
    if (status && !value && !means_missing(cell))
      status = Error{"", "column " + table.header[column], table.why_no_number(cell)};
    if (value && *value > 0) subject.dimensions.values[dimension] = *value;
  }
  if (columns.weight) subject.weight = table.number(row.cells[*columns.weight]).value_or(0.0);
  return status;
}

Result<Survey> parse_rows(std::string_view bytes, const std::string& file, const ColumnMap& map, bool keeps_faults) {
  const Result<Table> table = parse_table(
      bytes, file, [&](std::string_view name) { return dimension_of_column(map.meaning_of(name)).has_value(); });
  if (!table && table.error().what == no_known_column)
    return Error{file, "", fmt::format("{}{}", no_known_column, map_advice)};
  if (!table) return table.error();
  const Result<Columns> columns = find_columns(*table, map, file);
  if (!columns) return columns.error();
  if (table->rows.size() > survey_row_limit)
    return Error{file, "", fmt::format("over the limit of {} people", survey_row_limit)};

  Survey survey{file, {}, columns->unused, table->hidden_rows};
  const std::optional<Sex> sex_of_file = sex_from_file_name(file);
  for (const Table::Row& row : table->rows) {
    if (row.cells == table->header) continue;
    Subject& subject = survey.subjects.emplace_back();
    subject.line = row.line;
    subject.id = columns->id ? row.cells[*columns->id] : std::to_string(survey.subjects.size());
    // A column of whole numbers with a gap in it is often saved as decimals.
    if (subject.id.ends_with(".0") && parse_number(subject.id)) subject.id.resize(subject.id.size() - 2);
    subject.sex = columns->sex ? sex_of_cell(*table, map, row.cells[*columns->sex]) : std::nullopt;
    if (!subject.sex) subject.sex = sex_of_file;
    const Status read = read_numbers(*table, *columns, map, row, subject);
    if (!read && !keeps_faults)
      return Error{file, fmt::format("line {}, {}", row.line, read.error().where), read.error().what};
    if (!read) subject.fault = read.error().message();
  }
  if (const Status converted = convert_units(*table, *columns, survey); !converted) return converted.error();
  return survey;
}

Result<Survey> read_rows(const Path& file, bool keeps_faults) {
  const Result<std::string> bytes = read_file(file, survey_size_limit);
  const Result<ColumnMap> map = bytes ? read_column_map(file) : bytes.error();
  return map ? parse_rows(*bytes, text_of(file), *map, keeps_faults) : map.error();
}

}  // namespace

Result<Survey> parse_survey(std::string_view bytes, const std::string& file, const ColumnMap& map) {
  return parse_rows(bytes, file, map, false);
}

Result<Survey> read_survey(const Path& file) { return read_rows(file, false); }

Result<Survey> read_faulty_survey(const Path& file) { return read_rows(file, true); }

}  // namespace crewfit
