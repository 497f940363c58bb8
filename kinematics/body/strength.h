#pragma once

#include "core/base/enum_array.h"
#include "kinematics/anthropometry/dimensions.h"
#include "kinematics/skeleton/strength_curve.h"

namespace crewfit {

enum class Exertion : std::uint8_t {
  shoulder_abduction,
  shoulder_adduction,
  elbow_flexion,
  elbow_extension,
  wrist_flexion,
  wrist_extension,
  hip_flexion,
  hip_extension,
  knee_flexion,
  knee_extension,
  ankle_dorsiflexion,
  ankle_plantarflexion
};
constexpr std::array<std::string_view, 12> exertion_names{
    "shoulder_abduction", "shoulder_adduction", "elbow_flexion",      "elbow_extension",
    "wrist_flexion",      "wrist_extension",    "hip_flexion",        "hip_extension",
    "knee_flexion",       "knee_extension",     "ankle_dorsiflexion", "ankle_plantarflexion"};

using Strength = EnumArray<Exertion, StrengthCurve, exertion_names.size()>;

/// The mean strength for people of this sex, age, stature and weight, from data/body/strength.json.
Strength strength_of(Sex sex, double age, const Dimensions& dimensions);

/// The coefficient of variation of strength among people of one sex.
double strength_spread(Sex sex, Exertion exertion);

}  // namespace crewfit
