#include "kinematics/anthropometry/column_map.h"

#include <fmt/format.h>

#include "core/base/enum_array.h"
#include "core/io/column_label.h"
#include "core/io/json_reader.h"

namespace crewfit {
namespace {

constexpr int column_map_version = 1;

std::string read_meaning(const JsonReader& in) {
  if (in.is(Json::Kind::null)) return "";
  std::vector<std::string> known{"subject", "sex", "sampleweight", "age"};
  known.insert(known.end(), dimension_names.begin(), dimension_names.end());
  if (const std::string key = label_of(in.text()).key; std::ranges::count(known, key) == 0)
    in.fail(fmt::format(R"(there is no dimension "{}"{})", in.text(), suggestion(key, known)));
  return in.text();
}

}  // namespace

std::string ColumnMap::meaning_of(std::string_view column) const {
  auto found = columns.find(std::string(column));
  if (found == columns.end())
    found = std::ranges::find(columns, lower_case(column), [](const auto& entry) { return lower_case(entry.first); });
  return found == columns.end() ? std::string(column) : found->second;
}

Path column_map_file(const Path& survey) { return Path(survey).replace_extension(".columns.json"); }

Result<ColumnMap> read_column_map(const Path& survey) {
  const Path file = column_map_file(survey);
  if (std::error_code ignored; !std::filesystem::exists(file, ignored)) return ColumnMap{};
  const Result<std::string> bytes = read_file(file, megabyte);
  return bytes ? parse_column_map(*bytes, text_of(file)) : bytes.error();
}

Result<ColumnMap> parse_column_map(std::string_view bytes, const std::string& file) {
  const Result<Json> json = parse_json(bytes, file);
  if (!json) return json.error();
  std::optional<Error> error;
  const JsonReader in(*json, error);
  in.expect_version("crewfit", column_map_version);
  in.allow_keys({"crewfit", "columns", "missing", "sexes"});
  ColumnMap map;
  for (const JsonReader& column : in["columns"].members()) map.columns[column.key()] = read_meaning(column);
  for (const JsonReader& code : in["missing"].elements())
    map.missing.push_back(code.is(Json::Kind::number) ? fmt::format("{}", code.number()) : code.text());
  for (const JsonReader& code : in["sexes"].members()) map.sexes[code.key()] = code.choice(sex_names, Sex::female);
  if (error) return Error{file, error->where, error->what};
  return map;
}

std::string format_column_map(const ColumnMap& map) {
  Json columns = Json::object();
  for (const auto& [name, meaning] : map.columns) columns.add(name, meaning.empty() ? Json() : Json(meaning));
  Json sexes = Json::object();
  for (const auto& [code, sex] : map.sexes) sexes.add(code, sex_names[index_of(sex)]);
  return format_json(
      Json::object({{"crewfit", column_map_version},
                    {"columns", columns},
                    {"missing", Json::array_of(map.missing, [](const std::string& code) { return code; })},
                    {"sexes", sexes}}));
}

std::string describe(const ColumnMap& map) {
  std::string text;
  for (const auto& [name, meaning] : map.columns)
    text += fmt::format("  \"{}\" is {}\n", name, meaning.empty() ? "passed over" : meaning);
  for (const std::string& code : map.missing) text += fmt::format("  \"{}\" is a missing value\n", code);
  for (const auto& [code, sex] : map.sexes)
    text += fmt::format("  A sex of \"{}\" is {}\n", code, sex_names[index_of(sex)]);
  return text;
}

}  // namespace crewfit
