#pragma once

#include <iosfwd>

#include "core/geometry/transform.h"
#include "core/io/files.h"

namespace crewfit {

/// The paths of a capture's markers or joint centres, in the file's own unit and axes.
struct MarkerTrial {
  std::vector<std::string> labels;
  std::vector<std::vector<Vec3f>> frames;  ///< A point for each label. It is NaN where the marker was not seen.
  std::vector<std::string> other_labels;   ///< Markers whose paths were not asked for.
  double frame_seconds = 0.0;
  std::size_t stride = 1;  ///< A very long capture keeps only every `stride`th frame of its file.
  std::optional<double> metres_per_unit;
  std::optional<Error> shortfall;  ///< Set if the file is cut off. Its whole frames are kept.
};

constexpr std::size_t marker_limit = 4096;
constexpr std::size_t kept_marker_limit = 200;

using LabelFilter = std::function<bool(std::string_view)>;

/// Reads C3D from any of the three processor types, as integers or floats. Points that the file declares to be angles,
/// forces or other results of a model are left out.
Result<MarkerTrial> parse_c3d(std::istream& bytes, const std::string& file, const LabelFilter& is_wanted);

/// Reads the TRC of Motion Analysis and OpenSim, from text in UTF-8.
Result<MarkerTrial> parse_trc(std::istream& text, const std::string& file, const LabelFilter& is_wanted);

/// Reads either, by the file's extension, without holding a long file in memory.
Result<MarkerTrial> read_markers(const Path& file, const LabelFilter& is_wanted);

/// For readers: sorts a file's labels into the trial's two lists, and gives the indices of those that are wanted. An
/// empty label is no marker.
Result<std::vector<std::size_t>> take_labels(std::span<const std::string> labels, const LabelFilter& is_wanted,
                                             const std::string& file, MarkerTrial& trial);

/// For readers: the point, or NaN if it is one of the values that stand for a marker that was not seen.
Vec3f measured_point(const Vec3f& point);

inline Vec3f unseen_point() { return Vec3f::Constant(std::numeric_limits<float>::quiet_NaN()); }

}  // namespace crewfit
