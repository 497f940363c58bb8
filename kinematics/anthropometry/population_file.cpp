#include "kinematics/anthropometry/population_file.h"

#include <Eigen/Cholesky>

#include "core/io/json_reader.h"
#include "core/io/sheets.h"
#include "kinematics/anthropometry/population_tables.h"

namespace crewfit {

std::string_view shipped_population_text();
std::string_view civilian_population_text();

namespace {

constexpr int format_version = 1;

Json to_json(const Distribution& distribution) {
  const auto short_number = [](double value) { return rounded(value, 5); };
  Json dimensions = Json::object();
  std::vector<Eigen::Index> earlier;
  for (std::size_t i = 0; i < dimension_count; ++i) {
    if (!distribution.mean.knows(i)) continue;
    const auto row = static_cast<Eigen::Index>(i);
    const auto correlation_with = [&](Eigen::Index other) {
      return short_number(distribution.correlation(row, other));
    };
    dimensions.add(dimension_names[i],
                   Json::object({{"mean", rounded(distribution.mean.values[i], 6)},
                                 {"deviation", rounded(distribution.deviation.values[i], 6)},
                                 {"percentiles", Json::array_of(distribution.percentiles[i], short_number)},
                                 {"correlations", Json::array_of(earlier, correlation_with)}}));
    earlier.push_back(row);
  }
  return Json::object({{"people", distribution.people}, {"dimensions", dimensions}});
}

Distribution read_distribution(const JsonReader& in) {
  Distribution distribution;
  if (!in) return distribution;
  in.allow_keys({"people", "dimensions"});
  distribution.people = static_cast<std::size_t>(in.required("people").number_in({1, 1e9}));
  const JsonReader dimensions = in.required("dimensions");
  dimensions.allow_keys({dimension_names.begin(), dimension_names.end()});
  dimensions.required("stature");
  std::vector<Eigen::Index> earlier;
  for (const JsonReader& entry : dimensions.members()) {
    const std::size_t i = find_dimension(entry.key()).value_or(0);
    entry.allow_keys({"mean", "deviation", "percentiles", "correlations"});
    distribution.mean.values[i] = entry.required("mean").number_in({1e-3, is_weight(i) ? 500.0 : 3.0}, 1);
    distribution.deviation.values[i] = entry.required("deviation").number_in({1e-6, distribution.mean.values[i]}, 1);
    std::ranges::copy(entry.required("percentiles").numbers(kept_percentiles.size()),
                      distribution.percentiles[i].begin());
    if (!std::ranges::is_sorted(distribution.percentiles[i])) entry["percentiles"].fail("these must rise");
    const std::vector<double> correlations = entry.required("correlations").numbers(earlier.size());
    const auto row = static_cast<Eigen::Index>(i);
    for (std::size_t k = 0; k < earlier.size(); ++k)
      distribution.correlation(row, earlier[k]) = distribution.correlation(earlier[k], row) = correlations[k];
    earlier.push_back(row);
  }
  if (distribution.correlation.llt().info() != Eigen::Success)
    dimensions.fail("the correlations contradict each other");
  return distribution;
}

Population titled(std::string_view text, std::string_view title) {
  Population population = *parse_population(text, "");
  population.source = title;
  return population;
}

}  // namespace

std::string format_population(const Population& population) {
  Json root = Json::object({{"crewfit_population", format_version}, {"source", population.source}});
  if (population.borrows_correlations) root.add("correlations_from", "ANSUR II");
  for (const Sex sex : both_sexes)
    if (population.of(sex).mean.knows(Dimension("stature").index))
      root.add(sex_names[index_of(sex)], to_json(population.of(sex)));
  return format_json(root);
}

Result<Population> parse_population(std::string_view bytes, const std::string& file) {
  const Result<Json> json = parse_json(bytes, file);
  if (!json) return json.error();
  std::optional<Error> error;
  const JsonReader in(*json, error);
  in.expect_version("crewfit_population", format_version);
  in.allow_keys({"crewfit_population", "source", "correlations_from", "female", "male"});
  Population population{in["source"].text(),
                        {{read_distribution(in["female"]), read_distribution(in["male"])}},
                        !in["correlations_from"].text().empty()};
  if (error) return Error{file, error->where, error->what};
  return population;
}

Result<Population> read_population(const Path& file) {
  if (is_table_file(file)) {
    Result<FittedPopulation> fitted = population_from_tables(std::span(&file, 1));
    if (!fitted) return fitted.error();
    return std::move(fitted->population);
  }
  const Result<std::string> bytes = read_file(file, 16 * megabyte);
  if (!bytes) return bytes.error();
  return parse_population(*bytes, text_of(file));
}

const Population& shipped_population() {
  static const Population population = titled(shipped_population_text(), population_titles[0]);
  return population;
}

const Population& civilian_population() {
  static const Population population = titled(civilian_population_text(), population_titles[1]);
  return population;
}

}  // namespace crewfit
