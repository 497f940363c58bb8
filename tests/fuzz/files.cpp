// A libFuzzer target for the reader that CREWFIT_PARSER names. scripts/fuzz builds and runs it.

#include <cstdlib>
#include <sstream>

#include "core/io/point_table.h"
#include "devices/protocols/sensor_table.h"
#include "kinematics/anthropometry/map_proposal.h"
#include "kinematics/anthropometry/summary.h"
#include "kinematics/anthropometry/survey.h"
#include "kinematics/formats/acclaim.h"
#include "kinematics/formats/marker_trial.h"
#include "kinematics/formats/mvnx.h"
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

bool has_sound_frames(const Bvh& bvh) {
  return bvh.frames.empty() || bvh.pose_at(bvh.frames.size() - 1).size() == bvh.joints.size();
}

bool bvh_is_sound(std::string_view bytes) {
  const Result<Bvh> bvh = parse_bvh(bytes, "motion.bvh");
  return !bvh || has_sound_frames(*bvh);
}

bool markers_are_sound(decltype(&parse_c3d) parse, std::string_view bytes) {
  std::istringstream stream{std::string(bytes)};
  const Result<MarkerTrial> trial = parse(stream, "trial", [](std::string_view /*label*/) { return true; });
  return !trial || trial->frames.back().size() == trial->labels.size();
}

bool mvnx_is_sound(std::string_view bytes) {
  std::istringstream stream{std::string(bytes)};
  const Result<Mvnx> read = parse_mvnx(stream, "motion.mvnx");
  return !read || has_sound_frames(read->motion);
}

/// A form feed parts the skeleton from the motion.
bool acclaim_is_sound(std::string_view bytes) {
  const Result<Acclaim> read =
      parse_acclaim(bytes.substr(0, bytes.find('\f')), "a.asf", bytes.substr(bytes.find('\f') + 1), "a.amc");
  return !read || has_sound_frames(read->motion);
}

}  // namespace
}  // namespace crewfit

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const name = std::getenv("CREWFIT_PARSER");
  const std::string_view reader = name == nullptr ? "" : name;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  const bool is_sound =
      (reader == "study" && crewfit::study_is_sound(bytes)) ||
      (reader == "table" && crewfit::tables_are_sound(bytes)) || (reader == "bvh" && crewfit::bvh_is_sound(bytes)) ||
      (reader == "c3d" && crewfit::markers_are_sound(crewfit::parse_c3d, bytes)) ||
      (reader == "trc" && crewfit::markers_are_sound(crewfit::parse_trc, bytes)) ||
      (reader == "mvnx" && crewfit::mvnx_is_sound(bytes)) || (reader == "amc" && crewfit::acclaim_is_sound(bytes));
  if (!is_sound) std::abort();
  return 0;
}
