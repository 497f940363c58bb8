#include <fmt/format.h>

#include "app/cli/commands.h"
#include "app/cli/log.h"
#include "core/base/text.h"
#include "core/io/json.h"
#include "kinematics/anthropometry/plausibility.h"
#include "kinematics/anthropometry/population_file.h"

namespace crewfit {
namespace {

/// One slipped decimal point would otherwise widen the whole model.
Status refuse_impossible_values(const Survey& survey) {
  for (const Subject& subject : survey.subjects) {
    if (!subject.sex) continue;
    if (const std::optional<Doubt> doubt = impossibility_in(subject.dimensions, shipped_population().of(*subject.sex)))
      return Error{survey.file, fmt::format("line {}", subject.line), doubt->reason + "; correct or empty that cell"};
  }
  return Done{};
}

}  // namespace

CommandResult population_command(const Arguments& arguments) {
  std::vector<Survey> surveys;
  for (const std::string& file : arguments.inputs) {
    Result<Survey> survey = read_survey(path_from_text(file));
    if (!survey) return survey.error();
    for (Subject& subject : survey->subjects)
      if (!subject.sex) subject.sex = enum_named<Sex>(sex_names, arguments.sex);
    if (const Status sound = refuse_impossible_values(*survey); !sound) return sound.error();
    surveys.push_back(std::move(*survey));
  }
  const Result<Population> population = fit_population(surveys);
  if (!population) return population.error();
  if (const Status written = write_file(path_from_text(arguments.out), format_population(*population)); !written)
    return written.error();

  const std::size_t women = population->of(Sex::female).people;
  const std::size_t men = population->of(Sex::male).people;
  std::size_t everyone = 0;
  for (const Survey& survey : surveys) everyone += survey.subjects.size();
  if (women + men < everyone)
    log_warning({.what = fmt::format("{} people are left out: a sex needs at least {}", everyone - women - men,
                                     fewest_people_to_fit)});
  print(arguments.json ? format_json(Json::object({{"file", arguments.out}, {"women", women}, {"men", men}}))
                       : fmt::format("Fitted {} women and {} men; wrote {}\n", women, men, arguments.out));
  return Outcome::passed;
}

}  // namespace crewfit
