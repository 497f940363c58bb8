#pragma once

#include <array>
#include <string>

#include "core/base/random.h"
#include "study/run/run_study.h"

namespace crewfit {

/// Of the YCB set, in the shared data, with the masses that it gives.
struct Scanned {
  std::string_view file;
  double mass = 0.0;
};
constexpr std::array<Scanned, 7> scanned_objects{{{"hammer.obj", 0.665},
                                                  {"mug.obj", 0.118},
                                                  {"mustard_bottle.ply", 0.603},
                                                  {"tennis_ball.ply", 0.058},
                                                  {"power_drill.ply", 0.895},
                                                  {"adjustable_wrench.stl", 0.252},
                                                  {"phillips_screwdriver.stl", 0.097}}};

constexpr double table_top = 0.85;

/// Someone stands at a table, and gets the bare mesh from a random place and heading on it. It is the second object.
StudyRun get_from_table(const Scanned& object, std::string_view body, Purpose purpose, Random& random);

}  // namespace crewfit
