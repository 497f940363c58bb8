#pragma once

#include <map>

#include "analysis/scores/score_method.h"
#include "study/document/view_spec.h"
#include "world/world.h"

namespace crewfit {

struct VolumePicture;

/// The options that choose what is drawn of one run.
struct ViewOptions {
  std::optional<std::size_t> member;  ///< The member whose results are marked; if empty, everyone.
  bool alone = false;                 ///< Leave the rest of the crew out.
  std::optional<std::size_t> check;   ///< A check whose member is drawn in its resulting posture.
  bool posed = true;                  ///< If false, everyone is in their starting posture.
  std::optional<double> time;         ///< The instant of the timeline to draw, in seconds.
  bool traces = false;                ///< Draw the paths of the pelvis, and of the hands and feet that reach.
  bool envelopes = false;
  bool measures = false;
  bool results = true;        ///< Draw the verdicts' markers and tints.
  bool all_controls = false;  ///< Also mark the controls that have no check.
  bool cut_away = true;
  std::vector<SectionPlane> sections;  ///< If there are any, they replace the cut-away.
  Units units = Units::millimetres;
  bool is_dark = false;
  std::vector<PartId> selected;  ///< Sorted. It may include people's part ids.
  std::vector<PartId> isolated;  ///< Sorted. If there are any, no other part is drawn.

  /// Edits made since the run, which are previewed until the next run finishes.
  std::map<std::string, Transform> objects_moved;
  std::map<std::size_t, Transform> members_moved;
  std::map<std::size_t, Vec2> seat_positions;
  std::map<std::size_t, Posture> postures;
  std::vector<Transform> places;  ///< The movers' transforms, if live operators have moved any.

  std::shared_ptr<const VolumePicture> volumes;
  bool vision = false;               ///< Draw the vision cones and blind zones.
  std::optional<ScoreMethod> score;  ///< The scoring method by which bodies are coloured.
};

}  // namespace crewfit
