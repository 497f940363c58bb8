#pragma once

#include <map>

#include "app/render/cut_away.h"
#include "study/output/report.h"

namespace crewfit {

/// What the user has chosen to see.
struct Showing {
  std::optional<std::size_t> member;  ///< Whose results are marked; otherwise everyone's.
  bool alone = false;                 ///< Leave the rest of the crew out.
  std::optional<std::size_t> check;   ///< That member holds this reach.
  bool envelopes = false;
  bool cut_away = true;
  PartId selected = no_part;
};

/// Turns one run into draw lists. It keeps the meshes that it makes.
class Stage {
 public:
  explicit Stage(std::shared_ptr<const StudyRun> run) : run_(std::move(run)) {}

  const StudyRun& run() const { return *run_; }

  DrawList describe(const Showing& showing, const Camera& camera);
  Camera camera_for(const Showing& showing, Viewpoint viewpoint, double aspect);

  /// Makes the slow meshes now, so that another thread need not.
  void prepare(const Showing& showing);

 private:
  std::vector<std::size_t> members_shown(const Showing& showing) const;
  std::vector<std::size_t> members_marked(const Showing& showing) const;
  std::optional<std::size_t> check_held_by(std::size_t member, const Showing& showing) const;
  const Posture& posture_of(std::size_t member, std::optional<std::size_t> check) const;
  CrewSpace space_of(const Showing& showing) const;
  const DrawList::Item& figure(std::size_t member, std::optional<std::size_t> check);
  const DrawList::Item& envelope(std::size_t member, Side side);
  void add_scene(const Showing& showing, DrawList& list) const;
  void add_markers(const Showing& showing, DrawList& list) const;

  std::shared_ptr<const StudyRun> run_;
  std::map<std::pair<std::size_t, std::optional<std::size_t>>, DrawList::Item> figures_;
  std::map<std::pair<std::size_t, Side>, DrawList::Item> envelopes_;
};

Colour colour_of(Verdict verdict);

}  // namespace crewfit
