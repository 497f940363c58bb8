#include <gmock/gmock.h>

#include "kinematics/anthropometry/plausibility.h"
#include "kinematics/anthropometry/population_file.h"
#include "kinematics/anthropometry/sampling.h"
#include "tests/support/bodies.h"
#include "tests/support/files.h"

namespace crewfit {
namespace {

Survey survey(const char* name) { return must(read_survey(shared_data() / "anthropometry" / name)); }

TEST(Field, TheShippedModelIsWhatAnsurFitsTo) {
  SKIP_WITHOUT_SHARED_DATA();
  const Population fitted =
      must(fit_population(std::array{survey("ANSUR II FEMALE Public.csv"), survey("ANSUR II MALE Public.csv")}));
  EXPECT_EQ(fitted.of(Sex::male).people, 4082);
  EXPECT_NEAR(fitted.of(Sex::male).mean["weightkg"], 85.52, 0.005);
  EXPECT_NEAR(fitted.of(Sex::female).deviation["sittingheight"], 0.0331, 0.00005);
  for (const Sex sex : both_sexes)
    EXPECT_LT((fitted.of(sex).correlation - shipped_population().of(sex).correlation).cwiseAbs().maxCoeff(), 1e-5);
}

TEST(Field, TheOlderSurveyFitsDespiteItsNamesAndGaps) {
  SKIP_WITHOUT_SHARED_DATA();
  const Population fitted = must(fit_population(std::array{survey("ansur_women.txt"), survey("ansur_men.txt")}));
  const Population read = must(parse_population(format_population(fitted), "p.json"));
  EXPECT_NEAR(read.of(Sex::male).mean["stature"], 1.7558, 0.0001);
  EXPECT_NEAR(read.of(Sex::female).mean["stature"], 1.6294, 0.0001);
  EXPECT_EQ(read.of(Sex::female).people, 2208);
}

TEST(Field, ABoundaryFamilysEllipsoidHoldsItsShareOfRealPeople) {
  SKIP_WITHOUT_SHARED_DATA();
  const Distribution& men = shipped_population().of(Sex::male);
  const Survey real = survey("ANSUR II MALE Public.csv");
  const BoundaryFamily family = boundary_family(shipped_population(), Sex::male, cockpit_dimensions, 0.9);
  const auto distance_of = [&](const Dimensions& person) {
    Eigen::VectorXd scores(cockpit_dimensions.size());
    Eigen::Index row = 0;
    for (const std::size_t i : cockpit_dimensions)
      scores[row++] = (person.values[i] - men.mean.values[i]) / men.deviation.values[i];
    return (family.scores_from_dimensions * scores).norm();
  };
  const auto inside = std::ranges::count_if(
      real.subjects, [&](const Subject& person) { return distance_of(person.dimensions) < family.radius; });
  EXPECT_NEAR(static_cast<double>(inside) / 4082, 0.9, 0.015);
  for (const Dimensions& member : family.members) EXPECT_NEAR(distance_of(member), family.radius, 0.35);
}

TEST(Field, NoMeasuredPersonIsCalledImpossible) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const Subject& person : ansur_people()) {
    const std::optional<Outlier> outlier = impossibility_in(person.dimensions, *person.sex);
    EXPECT_FALSE(outlier) << person.id << ": " << outlier->reason;
  }
}

}  // namespace
}  // namespace crewfit
