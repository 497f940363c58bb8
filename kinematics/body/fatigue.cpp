#include "kinematics/body/fatigue.h"

#include <algorithm>
#include <cmath>

#include "core/base/enum_array.h"

namespace crewfit {
namespace {

struct Constants {
  double seconds;  ///< The endurance time at full effort.
  double power;
  double fatigue_rate;  ///< Per second.
  double recovery;
  double rest_gain = 15.0;
};

// Frey-Law and Avin 2010, table 2, and Frey-Law, Looft and Heitsman 2012, table 1, from public transcriptions.
constexpr EnumArray<MuscleGroup, Constants, 7> constants{{{{21.92, -1.98, 0.00970, 0.00091},
                                                           {34.71, -2.06, 0.00589, 0.00058},
                                                           {22.69, -2.27, 0.00755, 0.00075},
                                                           {17.98, -2.21, 0.00912, 0.00094},
                                                           {33.55, -1.61, 0.00980, 0.00064, 30.0},
                                                           {19.38, -1.88, 0.01500, 0.00149},
                                                           {14.86, -1.83, 0.01820, 0.00168}}}};

}  // namespace

double endurance_time(MuscleGroup group, double effort) {
  return effort > 1 ? 0.0 : constants[group].seconds * std::pow(effort, constants[group].power);
}

double sustainable_effort(MuscleGroup group, double seconds) {
  const Constants& own = constants[group];
  return seconds <= own.seconds ? 1.0 : std::pow(seconds / own.seconds, 1 / own.power);
}

void Muscle::exert(double effort, double seconds) {
  constexpr double gain = 10.0;
  constexpr double longest_step = 0.5 / gain;
  const Constants& own = constants[group_];
  const double recovery = own.recovery * (effort > 0 ? 1.0 : own.rest_gain);
  const long steps = std::lround(std::ceil(seconds / longest_step));
  const double step = seconds / static_cast<double>(std::max(steps, 1L));
  for (long done = 0; done < steps; ++done) {
    if (effort <= 0 && active_ < 1e-9) {
      fatigued_ *= std::exp(-recovery * step * static_cast<double>(steps - done));
      return;
    }
    const double drive = gain * std::min(effort - active_, 1 - active_ - fatigued_);
    fatigued_ += step * (own.fatigue_rate * active_ - recovery * fatigued_);
    active_ += step * (drive - own.fatigue_rate * active_);
  }
}

}  // namespace crewfit
