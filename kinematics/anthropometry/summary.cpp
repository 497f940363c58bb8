#include "kinematics/anthropometry/summary.h"

#include <fmt/format.h>

#include <map>

#include "core/base/text.h"
#include "core/io/table.h"
#include "kinematics/anthropometry/column_names.h"
#include "kinematics/anthropometry/survey_units.h"

namespace crewfit {
namespace {

enum class Heading : std::uint8_t { dimension, sex, mean, deviation, p5, p50, p95, unit, count, age };

constexpr std::array<std::string_view, 10> heading_keys{"dimension dimensions measure measures measurement variable",
                                                        "sex gender",
                                                        "mean average",
                                                        "sd std stdev stddev deviation standarddeviation",
                                                        "p5 p05 5th 5thpercentile 5thile percentile5 5",
                                                        "p50 50th 50thpercentile 50thile percentile50 median 50",
                                                        "p95 95th 95thpercentile 95thile percentile95 95",
                                                        "unit units",
                                                        "n people count samplesize",
                                                        "age ages agegroup"};

struct PrintedName {
  std::string_view key;
  Dimension dimension;
};

/// The names that ISO 7250 and DINED give to what ANSUR II measures in much the same way.
constexpr auto printed_names = std::to_array<PrintedName>({{"bodyheight", "stature"},
                                                           {"height", "stature"},
                                                           {"staturebodyheight", "stature"},
                                                           {"bodymass", "weightkg"},
                                                           {"bodymassweight", "weightkg"},
                                                           {"lowerleglengthpoplitealheight", "poplitealheight"},
                                                           {"kneeheight", "kneeheightsitting"},
                                                           {"handbreadthatmetacarpals", "handbreadth"},
                                                           {"abdominaldepthsitting", "abdominalextensiondepthsitting"},
                                                           {"bodyweight", "weightkg"},
                                                           {"mass", "weightkg"},
                                                           {"shoulderheight", "acromialheight"},
                                                           {"shoulderbreadthbideltoid", "bideltoidbreadth"},
                                                           {"shoulderbideltoidbreadth", "bideltoidbreadth"},
                                                           {"shoulderbreadthbiacromial", "biacromialbreadth"},
                                                           {"shoulderbiacromialbreadth", "biacromialbreadth"},
                                                           {"elbowheightsitting", "elbowrestheight"},
                                                           {"buttockkneedepth", "buttockkneelength"},
                                                           {"buttockpoplitealdepth", "buttockpopliteallength"},
                                                           {"poplitealheightsitting", "poplitealheight"},
                                                           {"hipbreadthstanding", "hipbreadth"},
                                                           {"footbreadth", "footbreadthhorizontal"},
                                                           {"forearmfingertiplength", "forearmhandlength"},
                                                           {"elbowgriplength", "forearmcenterofgriplength"}});

/// The statistic that a column holds, and the sex if the heading gives one, as "Women P5" does.
struct Label {
  std::optional<Heading> heading;
  std::optional<Sex> sex;
};

Label label_in(std::string name) {
  Label label;
  std::ranges::replace_if(name, [](char letter) { return letter == '_' || letter == ','; }, ' ');
  std::string rest;
  for (const std::string_view word : words(name))
    // In brackets, an "m" is a unit.
    if (const std::optional<Sex> sex = sex_from_word(word); sex && !label_of(fmt::format("x {}", word)).unit)
      label.sex = sex;
    else
      rest += fmt::format("{} ", word);
  const std::string key = label_of(trimmed(rest)).key;
  for (std::size_t i = 0; i < heading_keys.size(); ++i)
    if (is_one_of(key, heading_keys[i])) label.heading = static_cast<Heading>(i);
  return label;
}

std::optional<std::size_t> dimension_of_row(std::string_view name) {
  const std::string key = label_of(plain_column_name(name)).key;
  const auto* const printed = std::ranges::find(printed_names, key, &PrintedName::key);
  return printed == printed_names.end() ? dimension_of_column(name) : printed->dimension.index;
}

using Headings = std::map<Heading, std::size_t>;

/// The columns for each sex. Where the sexes stand side by side, each gets its own and the shared ones. A sex may be
/// written once above its columns, as in a merged cell.
std::map<std::optional<Sex>, Headings> headings_of(const Table& table) {
  const Result<Table> above =
      parse_table(table.title, "", [](std::string_view name) { return sex_from_word(name).has_value(); });
  const bool is_spanned = above && above->header_line + 1 == table.header_line && above->header.size() > 2;
  std::map<std::optional<Sex>, Headings> columns;
  std::optional<Sex> spanning;
  for (std::size_t i = 0; i < table.header.size(); ++i) {
    const Label upper = is_spanned && i < above->header.size() ? label_in(above->header[i]) : Label{};
    if (is_spanned && i < above->header.size() && !above->header[i].empty()) spanning = upper.sex;
    const Label own = label_in(table.header[i]);
    if (const std::optional<Heading> heading = own.heading ? own.heading : upper.heading)
      columns[own.sex ? own.sex : spanning].emplace(*heading, i);
  }
  if (columns.size() > 1 && columns.contains(std::nullopt)) {
    const Headings shared = columns.extract(std::nullopt).mapped();
    // Figures that name no sex are of both together, and so of neither.
    for (auto& [sex, own] : columns)
      for (const Heading heading : {Heading::dimension, Heading::unit, Heading::age})
        if (shared.contains(heading)) own.emplace(heading, shared.at(heading));
  }
  return columns;
}

/// One row's statistics, in its own unit.
struct Spread {
  double mean = 0.0;
  double deviation = 0.0;
  std::array<double, 3> percentiles{};  ///< The 5th, 50th and 95th.
};

class SummaryReader {
 public:
  SummaryReader(const Table& table, const Headings& columns, Summary& summary)
      : table_(table), columns_(columns), summary_(summary) {}

  /// An error has only `what` set.
  Status add(const Table::Row& row, std::optional<Sex> sex) {
    const std::string_view name = cell(row, Heading::dimension);
    const std::optional<std::size_t> dimension = dimension_of_row(name);
    if (!dimension) {
      if (std::ranges::count(summary_.unused, name) == 0) summary_.unused.emplace_back(name);
      return Done{};
    }
    if (Range{1, 16}.contains(oldest_age_in(cell(row, Heading::age))))
      return Error{.what = "these are children, and Crewfit builds only adults"};
    if (!cell(row, Heading::sex).empty()) sex = sex_from_word(cell(row, Heading::sex));
    if (!sex)
      return Error{.what = R"(the sex is not "female" or "male"; give each sex rows of its own, with a "sex" column)"};
    Distribution& people = summary_.population.sexes[*sex];
    if (people.mean.knows(*dimension))
      return Error{.what =
                       fmt::format("the {} {} is given twice", sex_names[index_of(*sex)], dimension_names[*dimension])};
    const Result<Spread> spread = spread_in(row);
    const Result<double> scale = spread ? scale_of(row, *dimension, *sex, *spread) : spread.error();
    if (!scale) return scale.error();

    people.mean.values[*dimension] = spread->mean * *scale;
    people.deviation.values[*dimension] = spread->deviation * *scale;
    const auto [low, middle, high] = spread->percentiles;
    for (std::size_t i = 0; i < kept_percentiles.size(); ++i) {
      const double reach = normal_quantile(kept_percentiles[i] / 100) / normal_quantile(0.95);
      people.percentiles[*dimension][i] = (middle + reach * (reach < 0 ? middle - low : high - middle)) * *scale;
    }
    const double count = table_.number(cell(row, Heading::count)).value_or(1);
    people.people = std::max(people.people, static_cast<std::size_t>(std::clamp(count, 1.0, 1e9)));
    return Done{};
  }

 private:
  std::string_view cell(const Table::Row& row, Heading heading) const {
    return columns_.contains(heading) ? std::string_view(row.cells[columns_.at(heading)]) : "";
  }

  Result<Spread> spread_in(const Table::Row& row) const {
    std::map<Heading, double> given;
    for (const Heading heading : {Heading::mean, Heading::deviation, Heading::p5, Heading::p50, Heading::p95}) {
      if (means_missing(cell(row, heading))) continue;
      const std::optional<double> number = table_.number(cell(row, heading));
      if (!number) return Error{.what = table_.why_no_number(cell(row, heading))};
      given[heading] = *number;
    }
    const bool has_tails = given.contains(Heading::p5) && given.contains(Heading::p95);
    const bool has_middle = given.contains(Heading::mean) || given.contains(Heading::p50);
    if (!has_tails && !(has_middle && given.contains(Heading::deviation)))
      return Error{.what = "give a mean and a deviation, or the 5th and 95th percentiles"};
    const double tail = normal_quantile(0.95);
    // Fill in the missing statistics by assuming a normal distribution.
    const auto fill = [&](Heading heading, double value) { return given.emplace(heading, value).first->second; };
    if (!has_middle) fill(Heading::p50, (given[Heading::p5] + given[Heading::p95]) / 2);
    const double middle = given.contains(Heading::p50) ? given[Heading::p50] : given[Heading::mean];
    if (has_tails) fill(Heading::deviation, (given[Heading::p95] - given[Heading::p5]) / (2 * tail));
    const double deviation = given[Heading::deviation];
    const Spread spread{
        fill(Heading::mean, middle),
        deviation,
        {fill(Heading::p5, middle - tail * deviation), middle, fill(Heading::p95, middle + tail * deviation)}};
    const auto [low, median, high] = spread.percentiles;
    if (!(low > 0 && low < median && median < high && Range{0.002, 0.4}.contains(deviation / spread.mean) &&
          Range{0.6, 1.6}.contains((high - low) / (2 * tail * deviation))))
      return Error{.what = "these figures do not agree with each other, or are not all in one unit"};
    return spread;
  }

  Result<double> scale_of(const Table::Row& row, std::size_t dimension, Sex sex, const Spread& spread) const {
    const ColumnUnit::Of kind = is_weight(dimension) ? ColumnUnit::Of::mass : ColumnUnit::Of::length;
    std::vector<std::optional<ColumnUnit>> stated{unit_named(cell(row, Heading::unit)),
                                                  label_of(cell(row, Heading::dimension)).unit};
    stated.insert(stated.end(), table_.units.begin(), table_.units.end());
    const auto own = std::ranges::find_if(stated, [&](const auto& unit) { return unit && unit->kind == kind; });
    const Dimensions& usual = shipped_population().of(sex).mean;
    Result<double> scale = is_weight(dimension) ? unit_of_weight(spread.mean, usual["stature"])
                                                : likeliest_unit(dimension, spread.mean).metres;
    if (own != stated.end()) scale = (*own)->scale;
    const double usual_variation = shipped_population().of(sex).deviation.values[dimension] / usual.values[dimension];
    if (!Range{0.35, 3.0}.contains(spread.deviation / spread.mean / usual_variation))
      return Error{
          .what = fmt::format("{:g} is not a likely deviation beside a mean of {:g}", spread.deviation, spread.mean)};
    const double ratio = scale ? spread.mean * *scale / usual.values[dimension] : 1.0;
    // ANSUR II gives this one in tenths of a millimetre.
    if (dimension == Dimension("interpupillarybreadth").index && Range{7, 14}.contains(ratio)) return *scale / 10;
    if (!Range{0.65, 1.6}.contains(ratio))
      return Error{.what =
                       fmt::format("{} is not a likely mean of adults' {}", spread.mean, dimension_names[dimension])};
    return scale;
  }

  const Table& table_;
  const Headings& columns_;
  Summary& summary_;
};

}  // namespace

bool is_summary_column(std::string_view name) { return label_in(std::string(name)).heading.has_value(); }

bool is_summary(std::string_view bytes) {
  // The header is near the top, and a survey may be very long.
  const std::string top = decode_text(bytes.substr(0, 20'000));
  const Result<Table> table =
      parse_table(top.substr(0, bytes.size() > 20'000 ? top.rfind('\n') + 1 : top.size()), "", is_summary_column);
  return table && std::ranges::any_of(headings_of(*table), [](const auto& of_sex) {
           const Headings& columns = of_sex.second;
           return columns.contains(Heading::dimension) &&
                  (columns.contains(Heading::mean) || columns.contains(Heading::p50) || columns.contains(Heading::p5));
         });
}

Result<Summary> parse_summary(std::string_view bytes, const std::string& file, std::optional<Sex> sex, Summary so_far) {
  const Result<Table> table = parse_table(bytes, file, is_summary_column);
  if (!table) return table.error();
  for (const auto& [own_sex, columns] : headings_of(*table)) {
    SummaryReader reader(*table, columns, so_far);
    for (const Table::Row& row : table->rows)
      if (const Status added = reader.add(row, own_sex ? own_sex : sex); !added)
        return Error{file, fmt::format("line {}", row.line), added.error().what};
  }
  Population& population = so_far.population;
  if (population.of(Sex::female).people + population.of(Sex::male).people == 0)
    return Error{file, "", "no row names a dimension that Crewfit knows; `crewfit body --sex female` lists them"};
  population.borrows_correlations = true;
  for (const Sex one : both_sexes) population.sexes[one].correlation = shipped_population().of(one).correlation;
  return so_far;
}

}  // namespace crewfit
