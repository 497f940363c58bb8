#include "kinematics/anthropometry/population_tables.h"

#include <fmt/format.h>

#include "core/io/sheets.h"
#include "kinematics/anthropometry/column_names.h"
#include "kinematics/anthropometry/plausibility.h"
#include "kinematics/anthropometry/summary.h"

namespace crewfit {
namespace {

Result<FittedPopulation> from_summaries(std::span<const Path> files, std::optional<Sex> sex) {
  Result<Summary> summary = Summary{};
  std::vector<std::string> names;
  for (const Path& file : files) {
    const Result<std::vector<Sheet>> sheets = read_sheets(file, survey_size_limit, is_summary_column);
    if (!sheets) return sheets.error();
    for (const Sheet& sheet : *sheets) {
      if (!is_summary(sheet.bytes))
        return sheet.placed({text_of(file), "", "summaries and rows of people cannot be mixed"});
      summary = parse_summary(sheet.bytes, text_of(file),
                              sex_of_table(file, sheet.name) ? sex_of_table(file, sheet.name) : sex, *summary);
      if (!summary) return sheet.placed(summary.error());
    }
    names.push_back(text_of(file.filename()));
  }
  FittedPopulation fitted{std::move(summary->population),
                          {"a summary has no correlations, so those of ANSUR II are borrowed"}};
  fitted.population.source = fmt::to_string(fmt::join(names, ", "));
  for (const Sex one : both_sexes)
    if (Distribution& people = fitted.population.sexes[one];
        people.people > 0 && !people.mean.knows(Dimension("stature").index))
      people = extended(people, shipped_population().of(one));
  if (!summary->unused.empty())
    fitted.notes.push_back(fmt::format("these rows are no dimension that Crewfit knows, and are not used: {}",
                                       fmt::join(summary->unused, "; ")));
  return fitted;
}

/// One slipped decimal point would otherwise widen the whole model.
Status refuse_impossible_values(const Survey& survey) {
  for (const Subject& subject : survey.subjects)
    if (const std::optional<Outlier> outlier =
            subject.sex ? impossibility_in(subject.dimensions, *subject.sex) : std::nullopt)
      return Error{survey.file, fmt::format("line {}", subject.line), outlier->reason + "; correct or empty that cell"};
  return Done{};
}

}  // namespace

bool is_summary_file(const Path& file) {
  const Result<std::vector<Sheet>> sheets = read_sheets(file, 16 * megabyte, is_summary_column);
  return sheets && is_summary(sheets->front().bytes);
}

Result<FittedPopulation> population_from_tables(std::span<const Path> files, std::optional<Sex> sex) {
  if (std::ranges::any_of(files, is_summary_file)) return from_summaries(files, sex);
  std::vector<Survey> surveys;
  std::vector<std::string> notes;
  std::size_t adults = 0;
  std::size_t children = 0;
  for (const Path& file : files) {
    Result<Survey> survey = read_survey(file);
    if (!survey) return survey.error();
    for (Subject& subject : survey->subjects)
      if (!subject.sex) subject.sex = sex;
    if (const Status sound = refuse_impossible_values(*survey); !sound) return sound.error();
    adults += survey->subjects.size();
    children += survey->children;
    std::ranges::transform(survey->hidden_rows, std::back_inserter(notes), &Error::message);
    surveys.push_back(std::move(*survey));
  }
  Result<Population> population = fit_population(surveys);
  if (!population) return population.error();
  FittedPopulation fitted{std::move(*population), std::move(notes)};
  if (const std::size_t used = fitted.population.of(Sex::female).people + fitted.population.of(Sex::male).people;
      used < adults)
    fitted.notes.push_back(
        fmt::format("{} people are left out: a sex needs at least {}, each with a sample weight above zero",
                    adults - used, fewest_people_to_fit));
  if (children > 0) fitted.notes.push_back(children_text(children));
  return fitted;
}

}  // namespace crewfit
