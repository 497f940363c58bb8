#include "kinematics/anthropometry/map_proposal.h"

#include <fmt/format.h>

#include <set>

#include "core/base/median.h"
#include "core/base/text.h"
#include "core/geometry/transform.h"
#include "core/io/sheets.h"
#include "core/io/table.h"
#include "kinematics/anthropometry/column_names.h"
#include "kinematics/anthropometry/population.h"
#include "kinematics/anthropometry/survey.h"
#include "kinematics/anthropometry/survey_units.h"

namespace crewfit {
namespace {

using Spelling = std::pair<std::string_view, std::string_view>;

constexpr auto abbreviations = std::to_array<Spelling>({{"ht", "height"},
                                                        {"hgt", "height"},
                                                        {"hght", "height"},
                                                        {"len", "length"},
                                                        {"lnth", "length"},
                                                        {"lgth", "length"},
                                                        {"lenth", "length"},
                                                        {"lngth", "length"},
                                                        {"brth", "breadth"},
                                                        {"bdth", "breadth"},
                                                        {"br", "breadth"},
                                                        {"width", "breadth"},
                                                        {"circ", "circumference"},
                                                        {"girth", "circumference"},
                                                        {"dpth", "depth"},
                                                        {"sit", "sitting"},
                                                        {"seated", "sitting"},
                                                        {"butt", "buttock"},
                                                        {"buttocks", "buttock"},
                                                        {"wt", "weight"},
                                                        {"mass", "weight"},
                                                        {"acromion", "acromial"},
                                                        {"to", ""},
                                                        {"of", ""},
                                                        {"body", ""},
                                                        {"standing", ""}});

/// Other names for dimensions, after abbreviations are expanded.
constexpr auto synonyms = std::to_array<Spelling>({{"height", "stature"},
                                                   {"sitting", "sittingheight"},
                                                   {"weight", "weightkg"},
                                                   {"armspan", "span"},
                                                   {"functionalreach", "thumbtipreach"},
                                                   {"forwardreach", "thumbtipreach"},
                                                   {"reach", "thumbtipreach"},
                                                   {"bkl", "buttockkneelength"},
                                                   {"bpl", "buttockpopliteallength"},
                                                   {"shoulderbreadth", "bideltoidbreadth"},
                                                   {"shoulderbreadth", "biacromialbreadth"},
                                                   {"shoulderheight", "acromialheight"},
                                                   {"elbowheightsitting", "elbowrestheight"},
                                                   {"poplitealheightsitting", "poplitealheight"},
                                                   {"thighthickness", "thighclearance"},
                                                   {"abdominaldepth", "abdominalextensiondepthsitting"},
                                                   {"inseam", "crotchheight"}});

/// Words of ANSUR II's names that others leave out. The values then tell standing from sitting.
constexpr std::array<std::string_view, 5> optional_words{"", "sitting", "flexed", "horizontal", "omphalion"};

/// Splits a name at punctuation and camel case, as in "SittingHt". Expands abbreviations and drops units.
std::vector<std::string> words_of_column(std::string_view name) {
  const auto is_small = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  std::string spaced;
  for (const char letter : name) {
    if (letter >= 'A' && letter <= 'Z' && !spaced.empty() && is_small(spaced.back())) spaced += ' ';
    spaced += column_key({&letter, 1}).empty() ? ' ' : letter;
  }
  std::vector<std::string> found;
  for (const std::string_view given : words(spaced)) {
    std::string word = lower_case(given);
    if (const auto* const known = std::ranges::find(abbreviations, word, &Spelling::first);
        known != abbreviations.end())
      word = known->second;
    if (!word.empty() && !unit_named(word)) found.push_back(word);
  }
  return found;
}

/// Whether the words, in any order, make up the name.
bool spell(const std::vector<std::string>& given, std::string name, bool is_exact) {
  for (const std::string& word : given) {
    const std::size_t at = name.find(word);
    if (at == std::string::npos) return false;
    name.replace(at, word.size(), " ");
  }
  return std::ranges::count(std::span(optional_words).first(is_exact ? 1 : optional_words.size()), trimmed(name)) > 0;
}

std::vector<std::size_t> dimensions_named_like(std::string_view column) {
  const std::vector<std::string> given = words_of_column(plain_column_name(column));
  std::vector<std::size_t> found;
  if (given.empty()) return found;
  for (std::size_t i = 0; i < dimension_count; ++i)
    if (spell(given, std::string(dimension_names[i]), false)) found.push_back(i);
  for (const auto& [other, name] : synonyms)
    if (spell(given, std::string(other), true)) found.push_back(*find_dimension(name));
  return found;
}

bool looks_like_a_code(double value) {
  const std::string digits = column_key(fmt::format("{}", value));
  return digits.size() > 1 && (digits[0] == '9' || digits[0] == '8' || digits[0] == '7') &&
         digits.find_first_not_of(digits[0]) == std::string::npos;
}

class Proposer {
 public:
  explicit Proposer(const Table& table) : table_(table) {
    for (std::size_t column = 0; column < table.header.size(); ++column)
      if (const std::optional<std::size_t> dimension = dimension_of_column(table.header[column]))
        taken_.emplace(*dimension, column);
  }

  std::optional<ColumnMap> propose() {
    if (!find_stature()) return std::nullopt;
    for (std::size_t column = 0; column < table_.header.size(); ++column)
      if (std::ranges::none_of(taken_, [&](const auto& entry) { return entry.second == column; })) match(column);
    find_subjects();
    find_missing_codes();
    find_sexes();
    return map_;
  }

 private:
  std::optional<double> median(std::size_t column) const {
    std::vector<double> values;
    for (const Table::Row& row : table_.rows)
      if (const double value = table_.number(row.cells[column]).value_or(parse_length(row.cells[column]).value_or(0));
          value > 0)
        values.push_back(value);
    return median_of(std::move(values));
  }

  void take(std::size_t dimension, std::size_t column, const std::string& unit = "") {
    taken_.emplace(dimension, column);
    map_.columns[table_.header[column]] = std::string(dimension_names[dimension]) + unit;
  }

  bool find_stature() {
    constexpr std::size_t index = Dimension("stature").index;
    for (std::size_t column = 0; column < table_.header.size() && !taken_.contains(index); ++column)
      if (std::ranges::count(dimensions_named_like(table_.header[column]), index) > 0 &&
          unit_of_stature(median(column).value_or(0)))
        take(index, column);
    if (!taken_.contains(index)) return false;
    const double middle = median(taken_[index]).value_or(0);
    metres_ = unit_of_stature(middle).value_or(LengthUnit{}).metres;
    stature_ = middle * metres_;
    return metres_ > 0;
  }

  /// The relative error of a column's median share of stature, against the dimension's usual share.
  double proportion_error(std::size_t dimension, std::size_t column) const {
    const double value = median(column).value_or(0) * (table_.units[column] ? table_.units[column]->scale : metres_);
    const auto usual = [&](Sex sex) {
      const Dimensions& mean = shipped_population().of(sex).mean;
      return mean.values[dimension] / mean["stature"];
    };
    return std::abs(2 * value / stature_ / (usual(Sex::female) + usual(Sex::male)) - 1);
  }

  void match(std::size_t column) {
    std::vector<std::size_t> named = dimensions_named_like(table_.header[column]);
    // ANSUR 1988 measured these in another way.
    if (named.empty() || table_.header[column] == "CHEST_BRTH" || table_.header[column] == "TROCHANTERION_HT") return;
    const std::size_t best =
        std::ranges::min(named, {}, [&](std::size_t one) { return proportion_error(one, column); });
    if (taken_.contains(best)) return;
    if (!is_weight(best)) {
      if (proportion_error(best, column) < (dimension_names[best].ends_with("height") ? 0.07 : 0.12))
        take(best, column);
    } else if (table_.units[column]) {
      take(best, column);
    } else if (const Result<double> unit = unit_of_weight(median(column).value_or(0), stature_)) {
      take(best, column, *unit == kilograms_per_pound ? " (lb)" : "");
    }
  }

  /// Finds codes for missing values: words, and impossible numbers such as 999, unless plausible in another column.
  void find_missing_codes() {
    std::set<std::string> codes;
    std::set<std::string> fair;
    for (const auto& [dimension, column] : taken_) {
      const double middle = median(column).value_or(0);
      for (const Table::Row& row : table_.rows) {
        const std::string& cell = row.cells[column];
        const std::optional<double> value = table_.number(cell);
        if (!value && !means_missing(cell) && cell != table_.header[column] &&
            cell.find_first_of("0123456789") == std::string::npos)
          codes.insert(cell);
        if (value > 0 && looks_like_a_code(*value))
          (Range{0.65, is_weight(dimension) ? 2.5 : 1.5}.contains(*value / middle) ? fair : codes)
              .insert(fmt::format("{}", *value));
      }
    }
    std::ranges::set_difference(codes, fair, std::back_inserter(map_.missing));
  }

  void find_subjects() {
    if (std::ranges::count(table_.header, std::optional(SurveyColumn::subject), other_column) > 0) return;
    const std::vector<std::string_view> names = words("no nr number subj subjectno participant participantid person");
    const auto found = std::ranges::find_first_of(table_.header, names, {}, column_key);
    if (found != table_.header.end()) map_.columns[*found] = "subject";
  }

  /// Given two sex codes, takes that of the taller group as male.
  void find_sexes() {
    const auto named = std::ranges::find(table_.header, std::optional(SurveyColumn::sex), other_column);
    if (named == table_.header.end() || column_key(*named) == "riagendr") return;
    std::map<std::string, std::vector<double>> statures;
    for (const Table::Row& row : table_.rows) {
      const std::string& code = row.cells[static_cast<std::size_t>(named - table_.header.begin())];
      const std::optional<double> stature = table_.number(row.cells[taken_[Dimension("stature").index]]);
      if (stature > 0 && !means_missing(code)) statures[code].push_back(*stature * metres_);
    }
    if (statures.size() != 2) return;
    const auto& [first, firsts] = *statures.begin();
    const auto& [second, seconds] = *statures.rbegin();
    const double gap = *median_of(firsts) - *median_of(seconds);
    if (std::abs(gap) < 0.06 || (sex_from_word(first) && sex_from_word(second))) return;
    map_.sexes = {{gap > 0 ? first : second, Sex::male}, {gap > 0 ? second : first, Sex::female}};
  }

  const Table& table_;
  std::map<std::size_t, std::size_t> taken_;  ///< Each dimension's column.
  double metres_ = 0.0;
  double stature_ = 0.0;
  ColumnMap map_;
};

bool may_be_a_dimension(std::string_view name) {
  return dimension_of_column(name) || !dimensions_named_like(name).empty();
}

}  // namespace

Result<ColumnMap> propose_column_map(std::string_view bytes, const std::string& file) {
  const Result<Table> table = parse_table(bytes, file, may_be_a_dimension);
  if (!table && table.error().what != no_known_column) return table.error();
  if (std::optional<ColumnMap> map = table ? Proposer(*table).propose() : std::nullopt) return std::move(*map);
  return Error{
      file, "",
      fmt::format(
          R"(no column looks like stature; write {} as {{ "crewfit": 1, "columns": {{ "ITS NAME": "stature" }} }})",
          text_of(column_map_file(path_from_text(file)).filename()))};
}

Result<ColumnMap> propose_column_map(const Path& survey) {
  const Result<std::vector<Sheet>> sheets = read_sheets(survey, survey_size_limit, may_be_a_dimension);
  return sheets ? propose_column_map(sheets->front().bytes, text_of(survey)) : sheets.error();
}

}  // namespace crewfit
