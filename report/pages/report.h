#pragma once

#include <functional>

#include "core/io/json.h"
#include "study/fit/crew_fix.h"
#include "study/run/run_study.h"

namespace crewfit {

enum class Viewpoint : std::uint8_t { oblique, side, front, top, right, rear, eyes };
constexpr std::array<std::string_view, 7> viewpoint_names{"oblique", "side", "front", "top", "right", "rear", "eyes"};

struct VolumeLook {
  bool as_boxes = false;
  bool shows_effort = false;
  std::optional<std::pair<int, double>> slice;  ///< A cross-section: the normal axis, and the position on it.

  bool operator==(const VolumeLook&) const = default;
};

/// What a request gives as its data URL: a PNG, the scene as the report's 3D view reads it, or the study's logo.
enum class PictureForm : std::uint8_t { image, model, logo };

/// Describes a picture for a report or an export. The caller's `PictureMaker` renders it.
struct PictureRequest {
  Viewpoint viewpoint = Viewpoint::oblique;
  std::optional<std::size_t> member;     ///< If empty, the whole crew.
  std::optional<std::size_t> check;      ///< Shows that reach instead of the starting posture.
  const ViewSpec* saved_view = nullptr;  ///< Overrides `viewpoint`.
  bool posed = true;                     ///< If false, everyone is in their starting posture.
  std::optional<double> time;            ///< Shows that instant of the timeline instead.
  bool traces = false;
  bool envelopes = false;
  int width = 640;
  int height = 560;
  bool has_legend = true;
  Volumes volumes;
  VolumeLook look;
  bool vision = false;                   ///< Draws vision cones and blind zones.
  std::optional<ScoreMethod> score;      ///< The method by which bodies are coloured.
  const PlanFailure* stopped = nullptr;  ///< Shows `member` in its posture, with its load.
  PictureForm form = PictureForm::image;
};

/// Gives the picture as a `data:` URL.
using PictureMaker = std::function<Result<std::string>(const PictureRequest&)>;

/// The values of report.html. A picture that cannot be drawn is replaced by the reason.
Json report_values(const StudyRun& run, Units units, const PictureMaker& make_picture, const Volumes& volumes = {},
                   const CrewFix& fix = {});

}  // namespace crewfit
