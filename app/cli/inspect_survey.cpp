#include <fmt/format.h>

#include <set>

#include "app/cli/commands.h"
#include "app/cli/log.h"
#include "core/io/json.h"
#include "kinematics/anthropometry/map_proposal.h"
#include "kinematics/anthropometry/plausibility.h"
#include "kinematics/anthropometry/survey.h"

namespace crewfit {
namespace {

/// Such as a code for a missing value, which would otherwise count in the mean.
void forget_impossible_values(Survey& survey) {
  std::size_t count = 0;
  for (Subject& subject : survey.subjects)
    while (const std::optional<Doubt> doubt =
               impossibility_in(subject.dimensions, shipped_population().of(subject.sex.value_or(Sex::female)))) {
      if (++count <= 5) log_warning({survey.file, fmt::format("line {}", subject.line), doubt->reason});
      subject.dimensions.values[doubt->dimension] = std::numeric_limits<double>::quiet_NaN();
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
    if (!subject.dimensions.knows(Dimension("stature").index)) continue;
    total += subject.dimensions["stature"];
    measured += 1;
  }
  const double mean = total / std::max(measured, 1.0);
  const auto count_of = [&](Sex sex) {
    return static_cast<int>(std::ranges::count(survey.subjects, std::optional(sex), &Subject::sex));
  };
  const auto names = [](const auto& list) { return Json::array_of(list, [](std::string_view name) { return name; }); };
  if (as_json)
    return format_json(Json::object({{"people", survey.subjects.size()},
                                     {"women", count_of(Sex::female)},
                                     {"men", count_of(Sex::male)},
                                     {"mean_stature", rounded(mean, 5)},
                                     {"dimensions", names(found)},
                                     {"unused_columns", names(survey.unused_columns)}}));
  std::string text =
      fmt::format("{} people ({} women, {} men), mean stature {:.1f} mm\n{} dimensions: {}\n", survey.subjects.size(),
                  count_of(Sex::female), count_of(Sex::male), 1000 * mean, found.size(), fmt::join(found, ", "));
  if (!survey.unused_columns.empty())
    text += fmt::format("Columns that are not used (--propose-map may place them): {}\n",
                        fmt::join(survey.unused_columns, ", "));
  return text;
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
  if (!survey) return survey.error();
  forget_impossible_values(*survey);
  if (const auto sexless = std::ranges::find(survey->subjects, std::optional<Sex>(), &Subject::sex);
      sexless != survey->subjects.end())
    log_warning({survey->file, fmt::format("line {}", sexless->line),
                 R"(this is the first row whose sex is not "female" or "male")"});
  print(describe_survey(*survey, arguments.json));
  return Outcome::passed;
}

}  // namespace crewfit
