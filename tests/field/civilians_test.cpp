#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/text.h"
#include "kinematics/anthropometry/map_proposal.h"
#include "kinematics/anthropometry/plausibility.h"
#include "kinematics/anthropometry/population_file.h"
#include "kinematics/skin/measuring.h"
#include "study/fit/fit_run.h"
#include "study/keys/read_study.h"
#include "tests/support/files.h"
#include "tests/support/motion_audit.h"

namespace crewfit {
namespace {

Path nhanes_file() { return shared_data() / "anthropometry/nhanes_2015_2016_adults.csv"; }

std::vector<Subject> heaviest_civilians() {
  std::vector<Subject> people = must(read_survey(nhanes_file())).subjects;
  std::erase_if(people,
                [](const Subject& one) { return std::isnan(one.dimensions["weightkg"] + one.dimensions["stature"]); });
  std::ranges::stable_sort(people, std::greater{}, [](const Subject& one) { return one.dimensions["weightkg"]; });
  people.resize(200);
  return people;
}

/// Straight from the file's text: the least value at or below which that share of the people are.
double weighted_percentile(std::string_view text, Sex sex, std::size_t column, double percentile) {
  std::vector<std::pair<double, double>> values;
  double total = 0.0;
  for (const std::string_view line : split(text, '\n'))
    if (const std::vector<std::string_view> cells = split(line, ',');
        cells.size() > column && cells[1] == (sex == Sex::male ? "1" : "2") && parse_number(cells[column]))
      total += values.emplace_back(*parse_number(cells[column]), *parse_number(cells[4])).second;
  std::ranges::sort(values);
  double below = 0.0;
  return std::ranges::find_if(values,
                              [&](const auto& one) { return (below += one.second) >= total * percentile / 100; })
      ->first;
}

TEST(Civilians, TheFittedAndTheShippedPopulationHaveTheSurveysWeightedPercentiles) {
  SKIP_WITHOUT_SHARED_DATA();
  const std::string text = must(read_file(nhanes_file(), megabyte));
  for (const Population& population : {must(read_population(nhanes_file())), civilian_population()})
    for (const Sex sex : both_sexes)
      for (const double percentile : {5, 50, 95}) {
        EXPECT_NEAR(population.of(sex).value_at(Dimension("stature").index, percentile),
                    weighted_percentile(text, sex, 8, percentile) / 100, 0.001);
        EXPECT_NEAR(population.of(sex).value_at(Dimension("weightkg").index, percentile) /
                        weighted_percentile(text, sex, 7, percentile),
                    1, 0.005);
      }
}

TEST(Civilians, NoneIsCalledImpossibleOrAChild) {
  SKIP_WITHOUT_SHARED_DATA();
  const Survey survey = must(read_survey(nhanes_file()));
  EXPECT_EQ(survey.subjects.size(), 5662);
  for (const Subject& person : survey.subjects) {
    const std::optional<Outlier> outlier = impossibility_in(person.dimensions, *person.sex);
    EXPECT_FALSE(outlier) << person.id << ": " << outlier->reason;
  }
}

TEST(Civilians, TheWaistsOfTheHeaviestAreForetoldByStatureAndWeight) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const Sex sex : both_sexes) {
    double error = 0.0;
    double count = 0.0;
    for (const Subject& person : heaviest_civilians()) {
      if (person.sex != sex || std::isnan(person.dimensions["waistcircumference"])) continue;
      Dimensions known;
      for (const Dimension dimension : {Dimension("stature"), Dimension("weightkg")})
        known[dimension] = person.dimensions[dimension];
      error +=
          civilian_population().of(sex).complete(known)["waistcircumference"] - person.dimensions["waistcircumference"];
      error +=
          shipped_population().of(sex).complete(known)["waistcircumference"] - person.dimensions["waistcircumference"];
      count += 2;
    }
    fmt::print("{}: {:.0f} mm\n", sex_names[index_of(sex)], 1000 * error / count);
    EXPECT_LT(std::abs(error / count), 0.05);
  }
}

TEST(Civilians, TheHeaviestAreBuiltToTheirMeasureAndSeated) {
  SKIP_WITHOUT_SHARED_DATA();
  Study study = must(read_study(source_folder() / "data/examples/flight_deck/flight_deck.json"));
  study.crew.resize(1);
  study.checks.clear();
  study.crew[0].seat_position = Vec2::Zero();
  Assets assets;
  const std::vector<Subject> people = heaviest_civilians();
  for (std::size_t i = 0; i < people.size(); i += trial_size(10, 1)) {
    SCOPED_TRACE(people[i].id);
    study.crew[0].body = {.survey = Reference{text_of(nhanes_file())}, .subject = {people[i].id}};
    const StudyRun run = must(run_study(study, assets));
    const Body& body = *run.world().crew[0].body;
    const Dimensions measured = measure(body, make_skin(body));
    EXPECT_NEAR(measured["stature"], people[i].dimensions["stature"], 0.005);
    for (const Dimension breadth : {Dimension("bideltoidbreadth"), Dimension("hipbreadthsitting")})
      EXPECT_NEAR(measured[breadth] / body.dimensions[breadth], 1, 0.04) << dimension_names[breadth.index];
    EXPECT_TRUE(run.assessment.frame.figures[0].seat);
    const auto says_so = [](const Error& warning) { return warning.what.find("extrapolated") != std::string::npos; };
    EXPECT_TRUE(people[i].dimensions["weightkg"] < 145 || std::ranges::any_of(run.compiled.warnings, says_so));
  }
}

TEST(Field, ASummaryOfSixDimensionsGivesTheFullSurveysPassRate) {
  SKIP_WITHOUT_SHARED_DATA();
  std::string summary = "sex,dimension,mean,sd\n";
  for (const Sex sex : both_sexes)
    for (const std::size_t i : cockpit_dimensions)
      summary +=
          fmt::format("{},{},{},{}\n", sex_names[index_of(sex)], dimension_names[i],
                      shipped_population().of(sex).mean.values[i], shipped_population().of(sex).deviation.values[i]);
  const Scratch scratch;
  Study study = must(read_study(source_folder() / "data/examples/flight_deck/flight_deck.json"));
  Assets assets;
  for (const auto& [sex, file] :
       {std::pair{Sex::female, "ANSUR II FEMALE Public.csv"}, {Sex::male, "ANSUR II MALE Public.csv"}}) {
    // Few men fail, so fewer of them give their share as closely.
    const std::size_t fewer = sex == Sex::female ? 1 : 3;
    const std::string whole = must(read_file(shared_data() / "anthropometry" / file, 8 * megabyte));
    const std::vector<std::string_view> lines = split(whole, '\n');
    std::string some;
    for (std::size_t i = 0; i < lines.size(); i += trial_size(4 * fewer * fewer, 1))
      some += fmt::format("{}\n", lines[i]);
    study.fit = {.who = {study.crew[0].name}, .surveys = {{text_of(scratch.write(file, some))}}};
    study.crew[0].body.population = {};
    const double measured = must(run_fit(study, assets)).findings.passing.all.share;
    study.fit = {.who = study.fit.who};
    study.fit.sample = trial_size(500 / fewer, 4000);
    study.fit.sex = sex;
    study.crew[0].body.population = {text_of(scratch.write("summary.csv", summary))};
    const double drawn = must(run_fit(study, assets)).findings.passing.all.share;
    fmt::print("{}: {:.1f}% of the survey pass, and {:.1f}% of the summary\n", file, 100 * measured, 100 * drawn);
    EXPECT_NEAR(drawn, measured, 0.03);
  }
}

TEST(Field, TheOlderSurveysTrochanterionIsNotTakenForOurs) {
  SKIP_WITHOUT_SHARED_DATA();
  const Path file = shared_data() / "anthropometry/ansur_men.txt";
  EXPECT_THAT(must(read_survey(file)).unused_columns, testing::Contains("TROCHANTERION_HT"));
  EXPECT_FALSE(must(propose_column_map(file)).columns.contains("TROCHANTERION_HT"));
}

}  // namespace
}  // namespace crewfit
