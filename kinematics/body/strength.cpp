#include "kinematics/body/strength.h"

#include "core/io/json_reader.h"

namespace crewfit {

std::string_view shipped_strength_text();

namespace {

struct Regression {
  Eigen::Vector4d peak;
  double narrowness;
  double best_angle;
  double spread;
};
using Regressions = EnumArray<Sex, std::array<Regression, exertion_names.size()>, 2>;

Result<Regressions> read_regressions() {
  const Result<Json> json = parse_json(shipped_strength_text(), "strength.json");
  if (!json) return json.error();
  std::optional<Error> error;
  const JsonReader in(*json, error);
  Regressions regressions;
  for (const Sex sex : both_sexes)
    for (std::size_t i = 0; i < exertion_names.size(); ++i) {
      const JsonReader entry = in.required(exertion_names[i]).required(sex_names[index_of(sex)]);
      regressions[sex][i] = {Eigen::Vector4d(entry.required("peak").numbers(4).data()),
                             entry.required("narrowness").number(), radians(entry.required("best").number()),
                             entry.required("spread").number()};
    }
  if (error) return *error;
  return regressions;
}

const Regressions& shipped_regressions() {
  static const Regressions regressions = *read_regressions();
  return regressions;
}

}  // namespace

double strength_spread(Sex sex, Exertion exertion) { return shipped_regressions()[sex][index_of(exertion)].spread; }

Strength strength_of(Sex sex, double age, const Dimensions& dimensions) {
  const Eigen::Vector4d person(1, age, dimensions["stature"], dimensions["weightkg"]);
  const Eigen::Vector4d typical(1, 50, 1.7, 70);
  Strength strength;
  for (std::size_t i = 0; i < exertion_names.size(); ++i) {
    const Regression& regression = shipped_regressions()[sex][i];
    // The linear regression reaches zero for very small, old people, whom it was not fitted to, so it has a floor.
    strength.items[i] = {std::max(regression.peak.dot(person), regression.peak.dot(typical) / 4), regression.narrowness,
                         regression.best_angle};
  }
  return strength;
}

}  // namespace crewfit
