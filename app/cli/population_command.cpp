#include <fmt/format.h>

#include "app/cli/commands.h"
#include "app/cli/log.h"
#include "core/base/text.h"
#include "core/io/json.h"
#include "kinematics/anthropometry/population_file.h"
#include "kinematics/anthropometry/population_tables.h"

namespace crewfit {

CommandResult population_command(const Arguments& arguments) {
  std::vector<Path> files;
  std::ranges::transform(arguments.inputs, std::back_inserter(files), path_from_text);
  const Result<FittedPopulation> fitted = population_from_tables(files, enum_named<Sex>(sex_names, arguments.sex));
  if (!fitted) return fitted.error();
  const Population& population = fitted->population;
  if (const Status written = write_file(path_from_text(arguments.out), format_population(population)); !written)
    return written.error();

  for (const std::string& note : fitted->notes) log_warning({.what = note});
  const std::size_t women = population.of(Sex::female).people;
  const std::size_t men = population.of(Sex::male).people;
  if (population.borrows_correlations)
    print(arguments.json ? format_json(Json::object({{"file", arguments.out}, {"correlations_from", "ANSUR II"}}))
                         : fmt::format("Made a population of {}; wrote {}\n", population.title(), arguments.out));
  else
    print(arguments.json ? format_json(Json::object({{"file", arguments.out}, {"women", women}, {"men", men}}))
                         : fmt::format("Fitted {} women and {} men; wrote {}\n", women, men, arguments.out));
  return Outcome::passed;
}

}  // namespace crewfit
