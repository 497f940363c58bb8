#pragma once

#include <map>

#include "app/render/staging/cut_away.h"
#include "app/render/staging/score_picture.h"
#include "app/render/staging/view_options.h"
#include "report/pages/report.h"

namespace crewfit {

/// Builds draw lists and cameras for one run. It caches the meshes that it makes, and is not thread-safe.
class DrawListBuilder {
 public:
  explicit DrawListBuilder(std::shared_ptr<const StudyRun> run) : run_(std::move(run)) {}

  const StudyRun& run() const { return *run_; }
  const std::shared_ptr<const StudyRun>& shared_run() const { return run_; }

  DrawList describe(const ViewOptions& asked, const Camera& camera);
  Camera camera_for(const ViewOptions& asked, Viewpoint viewpoint, double aspect);

  /// The study's reach volumes, computed on first use.
  const Volumes& volumes(Progress* progress = nullptr);

  /// Puts `options.member`, and any load, where a task of theirs was stopped at `options.time`.
  void show_stop(const PlanFailure& failure, ViewOptions& options) const;

  Posture posture_of(std::size_t member, const ViewOptions& options) const;
  Situation situation_of(std::size_t member, const ViewOptions& options) const;

 private:
  /// Identifies a cached figure's posture: the check, if any, and whether it is posed rather than the starting one.
  using PostureKey = std::pair<std::optional<std::size_t>, bool>;

  std::vector<std::size_t> members_shown(const ViewOptions& options) const;
  std::vector<std::size_t> members_marked(const ViewOptions& options) const;
  std::optional<std::size_t> check_shown_for(std::size_t member, const ViewOptions& options) const;
  CrewSpace space_of(const ViewOptions& options) const;
  Frame frame_of(const ViewOptions& options) const;
  std::vector<Vec3> points_of_interest(const ViewOptions& options, const Camera& camera);
  DrawList::Item figure(std::size_t member, const ViewOptions& options);
  DrawList::Item moving_figure(std::size_t member, const ViewOptions& options);
  const DrawList::Item& envelope(std::size_t member, Side side);
  void add_scene(const ViewOptions& options, DrawList& list) const;
  void tint_controls(const ViewOptions& options, DrawList& list) const;
  void add_placeholders(const ViewOptions& options, DrawList& list) const;
  void add_crew(const ViewOptions& options, DrawList& list);
  void colour_by_score(std::size_t member, const ViewOptions& options, DrawList& list);
  void add_vision(const ViewOptions& options, DrawList& list);

  std::shared_ptr<const StudyRun> run_;
  std::map<std::pair<std::size_t, PostureKey>, DrawList::Item> figures_;
  std::map<std::pair<std::size_t, Side>, DrawList::Item> envelopes_;
  std::map<std::size_t, std::pair<Posture, DrawList::Item>> moving_figures_;
  std::map<std::size_t, DrawList::Lines> traces_;
  std::map<std::size_t, DrawList> visions_;
  std::map<std::size_t, ScoredFigure> scored_figures_;
  SectionLines section_lines_;
  Volumes volumes_;
};

}  // namespace crewfit
