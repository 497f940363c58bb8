#include "kinematics/formats/marker_trial.h"

#include <fmt/format.h>

#include <fstream>
#include <sstream>

#include "kinematics/motion/lines.h"

namespace crewfit {

Result<MarkerTrial> read_markers(const Path& file, const LabelFilter& is_wanted) {
  constexpr std::uintmax_t size_limit = 16'384 * megabyte;
  // No editor or spreadsheet saves a longer one, so it is as its system wrote it.
  constexpr std::uintmax_t longest_edited = 128 * megabyte;
  const Result<std::uintmax_t> size = checked_size(file, size_limit);
  if (!size) return size.error();
  const bool is_c3d = extension_of(file) == ".c3d";
  if (is_c3d || *size > longest_edited) {
    std::ifstream stream(file, std::ios::binary);
    if (!stream) return Error{text_of(file), "", "cannot be opened"};
    return (is_c3d ? parse_c3d : parse_trc)(stream, text_of(file), is_wanted);
  }
  const Result<std::string> bytes = read_file(file, longest_edited);
  if (!bytes) return bytes.error();
  std::istringstream stream(text_in_lines(*bytes));
  return parse_trc(stream, text_of(file), is_wanted);
}

Result<std::vector<std::size_t>> take_labels(std::span<const std::string> labels, const LabelFilter& is_wanted,
                                             const std::string& file, MarkerTrial& trial) {
  if (labels.size() > marker_limit) return Error{file, "", fmt::format("there are more than {} markers", marker_limit)};
  std::vector<std::size_t> wanted;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (labels[i].empty()) continue;
    const bool is_kept = is_wanted(labels[i]);
    (is_kept ? trial.labels : trial.other_labels).push_back(labels[i]);
    if (is_kept) wanted.push_back(i);
  }
  if (wanted.size() > kept_marker_limit)
    return Error{file, "", fmt::format("more than {} markers are on the body", kept_marker_limit)};
  return wanted;
}

Vec3f measured_point(const Vec3f& point) {
  constexpr float furthest = 9e5F;
  return point.allFinite() && !point.isZero(0) && point.cwiseAbs().maxCoeff() < furthest ? point : unseen_point();
}

}  // namespace crewfit
