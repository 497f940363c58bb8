#include <fmt/format.h>
#include <gmock/gmock.h>

#include "kinematics/anthropometry/plausibility.h"
#include "kinematics/anthropometry/population_file.h"
#include "kinematics/anthropometry/sampling.h"
#include "tests/support/bodies.h"
#include "tests/support/files.h"

namespace crewfit {
namespace {

using testing::HasSubstr;

constexpr std::size_t stature = Dimension("stature").index;

TEST(Survey, UnitsAndSpellingsReadAlike) {
  for (const char* text : {"subjectid,stature,weightkg,interpupillarybreadth,Gender\n7,1651,815,640,Male\n",
                           "Subject;Stature (cm);Weight kg;interpupillary_breadth;sex\r\n7;165,1;81,5;6,4;m\r\n",
                           "id\tSTATURE\tweightkg\tinterpupillarybreadth\tsex\n7\t65\t81.5\t2.519685\tman\n"}) {
    const Subject subject = must(parse_survey(text, "s.csv")).subjects.at(0);
    EXPECT_EQ(subject.id, "7");
    EXPECT_EQ(subject.sex, Sex::male);
    EXPECT_NEAR(subject.dimensions["stature"], 1.651, 1e-6) << text;
    EXPECT_NEAR(subject.dimensions["weightkg"], 81.5, 1e-6) << text;
    EXPECT_NEAR(subject.dimensions["interpupillarybreadth"], 0.064, 1e-6) << text;
  }
}

TEST(Survey, MissingValuesAreUnknownAndBadOnesAreNamed) {
  const Survey survey = must(parse_survey("stature,span\n1600,-999\n1650,NA\n1700,\n", "women.csv"));
  for (const Subject& subject : survey.subjects) EXPECT_FALSE(subject.dimensions.knows(Dimension("span").index));
  EXPECT_EQ(survey.subjects.at(2).sex, Sex::female);
  EXPECT_THAT(refusal(parse_survey("stature,span\n1600,16O0\n", "s.csv")), HasSubstr("line 2, column span"));
  EXPECT_THAT(refusal(parse_survey("stature,span\n1600,163\n", "s.csv")), HasSubstr("column span"));
  EXPECT_THAT(refusal(parse_survey("span\n1600\n", "s.csv")), HasSubstr("stature"));
}

TEST(Population, RecoversAKnownRegressionThroughItsFile) {
  Random random(3);
  std::string text = "sex,stature,span\n";
  for (int i = 0; i < 4000; ++i) {
    const double height = 1700 + 60 * random.normal();
    text += fmt::format("f,{},{}\n", height, 100 + 0.95 * height + 20 * random.normal());
  }
  const Population fitted = must(fit_population(std::array{must(parse_survey(text, "s.csv"))}));
  const Population population = must(parse_population(format_population(fitted), "p.json"));
  Dimensions known;
  known["stature"] = 1.8;
  EXPECT_NEAR(population.of(Sex::female).complete(known)["span"], 0.1 + 0.95 * 1.8, 0.002);
  EXPECT_NEAR(population.of(Sex::female).value_at(stature, 95), 1.7 + 1.645 * 0.06, 0.005);
  EXPECT_EQ(population.of(Sex::male).people, 0);
}

TEST(Population, ShippedStaturesAreThePublishedOnes) {
  EXPECT_NEAR(shipped_population().of(Sex::female).value_at(stature, 5), 1.525, 0.001);
  EXPECT_NEAR(shipped_population().of(Sex::male).value_at(stature, 95), 1.870, 0.001);
  for (const double percentile : {0.1, 3.0, 50.0, 99.5}) {
    const Distribution& men = shipped_population().of(Sex::male);
    EXPECT_NEAR(men.percentile_of(stature, men.value_at(stature, percentile)), percentile, 1e-6);
  }
}

TEST(Sampling, SyntheticPeopleHaveThePopulationsStatistics) {
  const Distribution& men = shipped_population().of(Sex::male);
  const PersonSampler sampler(shipped_population(), Sex::male);
  Survey drawn;
  for (std::uint64_t i = 0; i < 5000; ++i)
    drawn.subjects.push_back({.sex = Sex::male, .dimensions = sampler.draw(1, i)});
  const Distribution refitted = must(fit_population(std::array{drawn})).of(Sex::male);
  EXPECT_LT((refitted.correlation - men.correlation).cwiseAbs().maxCoeff(), 0.06);
  for (std::size_t i = 0; i < dimension_count; ++i)
    for (const double percentile : {5.0, 50.0, 95.0})
      EXPECT_NEAR(refitted.value_at(i, percentile), men.value_at(i, percentile), 0.2 * men.deviation.values[i])
          << dimension_names[i];
  EXPECT_TRUE(sampler.draw(1, 7) == drawn.subjects[7].dimensions);
  EXPECT_FALSE(sampler.draw(2, 7) == drawn.subjects[7].dimensions);
}

TEST(Sampling, ABoundaryOnOneDimensionIsItsTwoPercentiles) {
  const BoundaryFamily family = boundary_family(shipped_population(), Sex::female, std::array{stature}, 0.9);
  ASSERT_EQ(family.members.size(), 2);
  EXPECT_NEAR(family.members[0]["stature"], 1.525, 0.001);
  EXPECT_NEAR(family.members[1]["stature"], 1.740, 0.001);
}

std::vector<Outlier> outliers_for(double height, double sitting) {
  Dimensions known;
  known["stature"] = height;
  known["sittingheight"] = sitting;
  return find_outliers(known, Sex::female);
}

TEST(Plausibility, TellsUsualFromUnusualFromImpossible) {
  EXPECT_TRUE(outliers_for(1.62, 0.85).empty());
  EXPECT_FALSE(outliers_for(1.38, 0.76).at(0).impossible);
  EXPECT_TRUE(outliers_for(16.2, 0.85).at(0).impossible);
  EXPECT_THAT(outliers_for(16.2, 0.85).at(0).reason, HasSubstr("stature"));
  EXPECT_TRUE(outliers_for(1.50, 1.0).at(0).impossible);
  EXPECT_THAT(outliers_for(1.50, 1.0).at(0).reason, HasSubstr("sittingheight of 1000 mm contradicts stature"));
}

}  // namespace
}  // namespace crewfit
