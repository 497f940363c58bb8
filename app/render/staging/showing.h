#pragma once

#include <map>

#include "analysis/scores/check_terms.h"
#include "study/document/view_spec.h"
#include "world/world.h"

namespace crewfit {

struct VolumePicture;

/// What the user has chosen to see of one run.
struct Showing {
  std::optional<std::size_t> member;  ///< Whose results are marked; otherwise everyone's.
  bool alone = false;                 ///< Leave the rest of the crew out.
  std::optional<std::size_t> check;   ///< That member holds this reach.
  bool posed = true;                  ///< Otherwise everyone is in their starting posture.
  std::optional<double> time;         ///< Everyone is as they are at that instant of the timeline.
  bool traces = false;                ///< The paths of the pelvis, and of the hands and feet that reach.
  bool envelopes = false;
  bool measures = false;
  bool results = true;        ///< Markers and tints.
  bool all_controls = false;  ///< Mark those that are not checked too.
  bool cut_away = true;
  std::vector<SectionPlane> sections;  ///< If there are any, they take the place of the cut-away.
  Units units = Units::millimetres;
  bool is_dark = false;
  std::vector<PartId> selected;  ///< In order. People count.
  std::vector<PartId> isolated;  ///< In order. If there are any, no other part is drawn.

  /// What has been done since the run, and is shown ahead of its answer.
  std::map<std::string, Transform> objects_moved;
  std::map<std::size_t, Transform> members_moved;
  std::map<std::size_t, Vec2> seat_positions;
  std::map<std::size_t, Posture> postures;
  std::vector<Transform> places;  ///< Of the movers, if live operators have moved any.

  std::shared_ptr<const VolumePicture> volumes;
  bool vision = false;             ///< Cones and blind zones.
  std::optional<CheckKind> score;  ///< The method by which bodies are coloured.
};

}  // namespace crewfit
