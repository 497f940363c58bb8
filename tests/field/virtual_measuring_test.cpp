#include <fmt/format.h>
#include <gmock/gmock.h>

#include <Eigen/Cholesky>

#include "core/base/parallel.h"
#include "kinematics/skin/measuring.h"
#include "tests/support/bodies.h"
#include "tests/support/files.h"

// These print the tables of docs/validation.md.

namespace crewfit {
namespace {

constexpr std::array<Dimension, 3> reaches{"thumbtipreach", "span", "overheadfingertipreachsitting"};

struct Measured {
  Dimensions manikin;
  double hip_above_seat = 0.0;
};

std::vector<Measured> measure_all(const std::vector<Subject>& people) {
  std::vector<Measured> measured(people.size());
  parallel_for(people.size(), [&](std::size_t i) {
    const Body body = make_body(*people[i].sex, people[i].dimensions);
    measured[i] = {measure(body, make_skin(body)),
                   pose_of(body.skeleton, measuring_seat(body).posture)[Joint::r_hip].translation.z()};
  });
  return measured;
}

/// In millimetres, manikin minus person.
Eigen::ArrayXd errors_of(const std::vector<Subject>& people, const std::vector<Measured>& measured,
                         Dimension dimension) {
  Eigen::ArrayXd errors(people.size());
  for (std::size_t i = 0; i < people.size(); ++i)
    errors[static_cast<Eigen::Index>(i)] = 1000 * (measured[i].manikin[dimension] - people[i].dimensions[dimension]);
  return errors;
}

double spread_of(const Eigen::ArrayXd& values) { return std::sqrt((values - values.mean()).square().mean()); }

TEST(Field, TheSkinGivesBackEveryonesMeasurements) {
  SKIP_WITHOUT_SHARED_DATA();
  const std::vector<Subject> people = ansur_people();
  ASSERT_EQ(people.size(), 6068);
  const std::vector<Measured> measured = measure_all(people);
  for (const Dimension dimension : std::array<Dimension, 9>{
           "stature", "sittingheight", "eyeheightsitting", "buttockkneelength", "kneeheightsitting", "bideltoidbreadth",
           "hipbreadth", "hipbreadthsitting", "thumbtipreach"}) {
    const Eigen::ArrayXd errors = errors_of(people, measured, dimension);
    fmt::print("| `{}` | {:+.1f} | {:.1f} | {:.1f} |\n", dimension_names[dimension.index], errors.mean(),
               errors.abs().mean(), errors.abs().maxCoeff());
    EXPECT_LT(errors.abs().mean(), 5.0) << dimension_names[dimension.index];
  }
  EXPECT_LT(errors_of(people, measured, "thumbtipreach").abs().maxCoeff(), 5.0);
  const auto [lowest, highest] = std::ranges::minmax(measured, {}, &Measured::hip_above_seat);
  fmt::print("Hip centres are {:.0f} to {:.0f} mm above the seat.\n", 1000 * lowest.hip_above_seat,
             1000 * highest.hip_above_seat);
  EXPECT_GE(lowest.hip_above_seat, 0.05);
  EXPECT_LE(highest.hip_above_seat, 0.13);
}

/// The spread, in millimetres, of a least-squares fit to one group when it is tried on another.
double regression_spread(const std::vector<Subject>& fitted, const std::vector<Subject>& tried, Dimension target) {
  const auto table = [&](const std::vector<Subject>& people) {
    Eigen::MatrixXd rows(people.size(), 9);
    for (Eigen::Index i = 0; i < rows.rows(); ++i) {
      const Dimensions& d = people[static_cast<std::size_t>(i)].dimensions;
      rows.row(i) << 1, d["stature"], d["sittingheight"], d["acromialheight"], d["biacromialbreadth"],
          d["acromionradialelength"], d["radialestylionlength"], d["handlength"], d[target];
    }
    return rows;
  };
  const Eigen::MatrixXd first = table(fitted);
  const Eigen::MatrixXd second = table(tried);
  const Eigen::MatrixXd moments = first.transpose() * first;
  const Eigen::VectorXd weights = Eigen::MatrixXd(moments.topLeftCorner(8, 8)).llt().solve(moments.col(8).head(8));
  return 1000 * spread_of(second.leftCols(8) * weights - second.col(8));
}

TEST(Field, ReachesArePredictedWithTheirColumnsWithheld) {
  SKIP_WITHOUT_SHARED_DATA();
  const std::vector<Subject> everyone = ansur_people();
  for (const Sex sex : both_sexes) {
    Survey fitted;
    std::vector<Subject> tried;
    for (std::size_t i = 0; i < everyone.size(); ++i)
      if (everyone[i].sex == sex) (i % 2 == 0 ? fitted.subjects : tried).push_back(everyone[i]);
    const Distribution model = must(fit_population(std::array{fitted})).of(sex);
    std::vector<Subject> guessed = tried;
    for (Subject& person : guessed) {
      for (const Dimension reach : reaches) person.dimensions[reach] = std::numeric_limits<double>::quiet_NaN();
      person.dimensions = model.complete(person.dimensions);
    }
    const std::vector<Measured> measured = measure_all(guessed);
    for (const Dimension reach : reaches) {
      const Eigen::ArrayXd errors = errors_of(tried, measured, reach);
      const double peer = regression_spread(fitted.subjects, tried, reach);
      fmt::print("| `{}` | {} | {:+.1f} | {:.1f} | {:.1f} | {:.2f} |\n", dimension_names[reach.index],
                 sex_names[index_of(sex)], errors.mean(), spread_of(errors), peer, spread_of(errors) / peer);
      EXPECT_LT(std::abs(errors.mean()), 10.0);
      EXPECT_LT(spread_of(errors), 1.25 * peer);
    }
  }
}

}  // namespace
}  // namespace crewfit
