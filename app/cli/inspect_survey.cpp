#include <fmt/format.h>

#include <ranges>
#include <set>

#include "app/cli/commands.h"
#include "app/cli/log.h"
#include "core/io/json.h"
#include "kinematics/anthropometry/map_proposal.h"
#include "kinematics/anthropometry/plausibility.h"
#include "kinematics/anthropometry/population_tables.h"
#include "kinematics/anthropometry/survey.h"

namespace crewfit {
namespace {

/// Discards impossible values, such as missing-value codes, which would otherwise bias the mean.
void forget_impossible_values(Survey& survey) {
  std::size_t count = 0;
  for (Subject& subject : survey.subjects)
    while (const std::optional<Outlier> outlier =
               impossibility_in(subject.dimensions, subject.sex.value_or(Sex::female))) {
      if (++count <= 5) log_warning({survey.file, fmt::format("line {}", subject.line), outlier->reason});
      subject.dimensions.values[outlier->dimension] = std::numeric_limits<double>::quiet_NaN();
    }
  if (count > 0)
    log_warning({survey.file, "", fmt::format("{} impossible values are left out of these figures", count)});
}

std::string describe_survey(const Survey& survey, bool as_json) {
  double total = 0.0;
  double measured = 0.0;
  std::set<std::string_view> found;
  for (const Subject& subject : survey.subjects) {
    for (std::size_t i = 0; i < dimension_count; ++i)
      if (subject.dimensions.knows(i)) found.insert(dimension_names[i]);
    if (!subject.dimensions.knows(Dimension("stature").index) || !subject.has_weight()) continue;
    total += subject.weight * subject.dimensions["stature"];
    measured += subject.weight;
  }
  const double mean = measured > 0 ? total / measured : 0.0;
  const bool is_weighted = std::ranges::any_of(survey.subjects, [](const Subject& one) { return one.weight != 1; });
  const auto count_of = [&](Sex sex) {
    return static_cast<int>(std::ranges::count(survey.subjects, std::optional(sex), &Subject::sex));
  };
  const auto names = [](const auto& list) { return Json::array_of(list, [](std::string_view name) { return name; }); };
  if (as_json)
    return format_json(Json::object({{"people", survey.subjects.size()},
                                     {"women", count_of(Sex::female)},
                                     {"men", count_of(Sex::male)},
                                     {"children", survey.children},
                                     {"mean_stature", rounded(mean, 5)},
                                     {"weighted", is_weighted},
                                     {"dimensions", names(found)},
                                     {"unused_columns", names(survey.unused_columns)}}));
  std::string text = fmt::format("{} people ({} women, {} men), {}mean stature {:.1f} mm\n{} dimensions: {}\n",
                                 survey.subjects.size(), count_of(Sex::female), count_of(Sex::male),
                                 is_weighted ? "weighted " : "", 1000 * mean, found.size(), fmt::join(found, ", "));
  if (!survey.unused_columns.empty())
    text += fmt::format("Columns that are not used (--propose-map may place them): {}\n",
                        fmt::join(survey.unused_columns, ", "));
  return text;
}

CommandResult inspect_summary(const Path& file, bool as_json) {
  const Result<FittedPopulation> fitted = population_from_tables(std::span(&file, 1));
  if (!fitted) return fitted.error();
  for (const std::string& note : fitted->notes) log_warning({text_of(file), "", note});
  std::string text = "A summary, from which a population can be made\n";
  Json rows = Json::array();
  for (const Sex sex : both_sexes)
    for (std::size_t i = 0; i < dimension_count; ++i) {
      const Distribution& people = fitted->population.of(sex);
      if (!people.mean.knows(i)) continue;
      text += fmt::format("{:<7}{:<31} mean {}, deviation {}\n", sex_names[index_of(sex)], dimension_names[i],
                          format_dimension(i, people.mean.values[i]), format_dimension(i, people.deviation.values[i]));
      rows.items.push_back(Json::object({{"sex", sex_names[index_of(sex)]},
                                         {"dimension", dimension_names[i]},
                                         {"mean", rounded(people.mean.values[i], 5)},
                                         {"sd", rounded(people.deviation.values[i], 5)}}));
    }
  print(as_json ? format_json(Json::object({{"summary", rows}})) : text);
  return Outcome::passed;
}

Status write_proposed_map(const Path& file, bool as_json) {
  const Path target = column_map_file(file);
  if (std::error_code ignored; std::filesystem::exists(target, ignored))
    return Error{text_of(target), "", "this map exists already; edit it, or remove it first"};
  const Result<ColumnMap> map = propose_column_map(file);
  if (const Status written = map ? write_file(target, format_column_map(*map)) : map.error(); !written)
    return written.error();
  if (!as_json)
    print(fmt::format("{}Wrote {}. Check it: a name does not show how a dimension was measured.\n\n",
                      *map == ColumnMap{} ? "Nothing more could be placed.\n" : describe(*map), text_of(target)));
  return Done{};
}

}  // namespace

CommandResult inspect_survey(const Arguments& arguments) {
  const Path file = path_from_text(arguments.input);
  if (arguments.proposes_map)
    if (const Status written = write_proposed_map(file, arguments.json); !written) return written.error();
  Result<Survey> survey = read_survey(file);
  if (!survey && is_summary_file(file)) return inspect_summary(file, arguments.json);
  if (!survey) return survey.error();
  if (survey->children > 0) log_warning({survey->file, "", children_text(survey->children)});
  for (const Error& note : survey->hidden_rows | std::views::take(20)) log_warning(note);
  if (const auto count = std::ranges::count(survey->subjects, false, &Subject::has_weight); count > 0)
    log_warning(
        {survey->file, "", fmt::format("{} rows have no sample weight above zero, and count for nobody", count)});
  forget_impossible_values(*survey);
  if (const auto sexless = std::ranges::find(survey->subjects, std::optional<Sex>(), &Subject::sex);
      sexless != survey->subjects.end())
    log_warning({survey->file, fmt::format("line {}", sexless->line),
                 R"(this is the first row whose sex is not "female" or "male")"});
  print(describe_survey(*survey, arguments.json));
  return Outcome::passed;
}

}  // namespace crewfit
