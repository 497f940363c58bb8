// A libFuzzer target for the reader that CREWFIT_PARSER names. scripts/fuzz builds and runs it.

#include <cstdlib>

#include "core/io/point_table.h"
#include "devices/protocols/sensor_table.h"
#include "kinematics/anthropometry/map_proposal.h"
#include "kinematics/anthropometry/summary.h"
#include "kinematics/anthropometry/survey.h"
#include "kinematics/motion/bvh.h"
#include "study/keys/read_study.h"
#include "study/keys/write_study.h"

namespace crewfit {
namespace {

/// Whatever opens must open again once it is saved.
bool study_is_sound(std::string_view bytes) {
  const Result<Study> study = parse_study(bytes, "study.json");
  return !study || parse_study(format_study(*study), "study.json");
}

bool tables_are_sound(std::string_view bytes) {
  std::ignore = parse_sensor_table(bytes, "table.csv");
  std::ignore = parse_summary(bytes, "table.csv");
  const Result<ColumnMap> map = propose_column_map(bytes, "table.csv");
  std::ignore = parse_survey(bytes, "table.csv", map ? *map : ColumnMap{});
  const Result<std::vector<Vec3>> points = parse_points(bytes, "table.csv");
  return !points || std::ranges::all_of(*points, [](const Vec3& point) { return point.allFinite(); });
}

bool bvh_is_sound(std::string_view bytes) {
  const Result<Bvh> bvh = parse_bvh(bytes, "motion.bvh");
  return !bvh || bvh->frames.empty() || bvh->pose_at(bvh->frames.size() - 1).size() == bvh->joints.size();
}

}  // namespace
}  // namespace crewfit

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const name = std::getenv("CREWFIT_PARSER");
  const std::string_view reader = name == nullptr ? "" : name;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  const bool is_sound = (reader == "study" && crewfit::study_is_sound(bytes)) ||
                        (reader == "table" && crewfit::tables_are_sound(bytes)) ||
                        (reader == "bvh" && crewfit::bvh_is_sound(bytes));
  if (!is_sound) std::abort();
  return 0;
}
