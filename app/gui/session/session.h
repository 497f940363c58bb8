#pragma once

#include <QPointer>
#include <QTimer>

#include "app/gui/session/solver_thread.h"
#include "study/edit/element.h"
#include "study/edit/history.h"

namespace crewfit {

/// The window's view settings. They are not saved with the study, and are not undone.
struct ViewState {
  std::string person;  ///< The "shown person": the crew member whose results are displayed.
  bool alone = false;
  bool envelopes = true;
  bool measures = true;
  bool results = true;
  bool cut_away = true;
  std::vector<SectionPlane> sections;
  std::vector<Element> isolated;
  std::optional<LimbId> limb_posed = LimbId::right_hand;  ///< The posture panel's limb; empty for the trunk.
  std::optional<Posture> dragged;                         ///< The shown person's posture during a drag.
  std::optional<double> time;  ///< The playhead, in seconds. If empty, the starting state is shown.
  bool traces = true;
  Verb verb = Verb::reach;                        ///< The kind of task that a click adds.
  std::string touch_up_joint = "right_shoulder";  ///< The joint whose sliders a touch-up shows.
  Units units = Units::millimetres;
  bool is_dark = false;
  bool snaps = true;
  double snap_length = 0.01;
  double snap_angle = radians(5);
  std::vector<std::string> volumes;  ///< The volumes last selected. If empty, the shown person's hands are used.
  VolumeLook look;
  bool vision = false;
  ScoreMethod method = ScoreMethod::rula;  ///< The scoring method for the worksheet, colours and curve.
  bool scores = false;                     ///< Whether bodies are coloured by score.

  std::map<std::string, Posture> live_postures;  ///< The postures of the tracked crew, by name.
  std::vector<Transform> live_places;
  std::vector<PartId> live_contacts;           ///< The parts that the tracked crew collide with.
  std::vector<DrawList::Item> live_envelopes;  ///< The reach envelopes of the shown person's arms.

  DrawList ghosts;  ///< The items and dimension lines that show where a proposed fix would put things.
};

/// The open study, its undo history and its results. An edit takes effect at once and is solved in the background; if
/// edits come faster than results, only the last is run. An edit that does not compile is rolled back.
///
/// Searching for the best seat positions is slow, so the first result leaves the seats where they were. It is marked as
/// provisional until the search, which starts when the edits pause, has ended.
class Session : public QObject {
 public:
  Session(std::vector<Path> asset_folders, int threads);

  /// Calls `refresh` soon after any change, for as long as `owner` lives. Changes in quick succession give one call.
  void watch(QObject* owner, std::function<void()> refresh);
  void notify() { notification_.start(); }

  /// Opens a study in the background. The current one stays until the new one has compiled.
  void open(Study study, bool is_unsaved = false);
  Status save(const Path& file);

  /// Each returns whether the edit was accepted. If not, `refusal()` gives the reason.
  bool try_edit(const std::string& label, const std::function<Status(Study&)>& change, std::uint64_t gesture = 0);
  bool edit(const std::string& label, const std::function<void(Study&)>& change, std::uint64_t gesture = 0);
  /// Makes an edit that adds an element, and selects that element.
  bool add(const std::string& label, const std::function<Result<Element>(Study&)>& change);
  std::uint64_t new_gesture() { return ++gestures_; }
  void undo();
  void redo();

  /// Makes the next run use `model` as the contents of `file`.
  void adopt(const Path& file, std::shared_ptr<const Model> model);
  void run_again();
  void cancel();
  /// Starts the seat search now, if one is needed, without waiting for the edits to pause.
  void finalise_now();

  const History& history() const { return history_; }
  const Study& study() const { return history_.study(); }
  /// The study that `run()` was computed from. It lags behind `study()` during edits.
  const Study& solved_study() const { return compiled_.study(); }
  DrawListBuilder& builder() const { return *builder_; }
  const StudyRun& run() const { return builder_->run(); }
  const Layout& layout() const { return *run().world().layout; }

  bool is_modified() const { return history_.text() != saved_text_; }
  bool is_opening() const { return opening_.has_value(); }
  /// Whether `run()` reflects every edit so far.
  bool is_current() const { return !needs_run_ && !opening_ && (!solver_.is_running() || is_searching_); }
  bool is_final() const { return is_current() && !is_provisional_; }
  bool is_working() const { return solver_.is_running() || pause_.isActive(); }
  bool is_settled() const { return !is_working() && !notification_.isActive(); }
  Progress::State progress() const { return solver_.state(); }
  AssetFolders asset_folders() const { return {asset_folders_}; }
  int threads() const { return solver_.threads(); }
  /// How many times a study has been opened. Watchers compare it to detect a new study.
  int open_count() const { return open_count_; }

  const Element& selection() const { return selection_; }
  /// Every element of a multiple selection. Only hiding, excluding, isolating and deleting act on them all.
  std::vector<Element> all_selected() const;
  void select(Element element, std::vector<Element> others = {});
  /// A person's index in the run's crew. Empty if they were not in the last run.
  std::optional<std::size_t> member_index(const std::string& name) const;
  std::optional<std::size_t> shown_member() const { return member_index(view.person); }

  const std::string& refusal() const { return refusal_; }
  void refuse(std::string why);

  ViewState view;
  Volumes volumes_shown;  ///< The reach volumes computed so far; null for one that has no result yet.
  bool are_volumes_final = false;
  std::function<void(const Error&)> opening_failed;

 private:
  struct Opening {
    Study study;
    bool is_unsaved = false;
  };

  std::shared_ptr<Assets> new_assets() const;
  void start_next();
  void start_opening();
  void start_run(bool searches_seats);
  void take(const History& history, std::shared_ptr<DrawListBuilder> builder, bool searched_seats);
  void prune_selection();

  std::vector<Path> asset_folders_;
  std::shared_ptr<Assets> assets_;
  std::vector<std::pair<Path, std::shared_ptr<const Model>>> adopted_;
  History history_;
  History compiled_;
  std::string saved_text_;
  std::shared_ptr<DrawListBuilder> builder_;
  std::optional<Opening> opening_;
  bool needs_run_ = false;
  bool is_searching_ = false;
  bool is_provisional_ = false;
  std::string searched_for_;  ///< The `seat_search_key` of the last seat search.
  std::map<std::string, Vec2> best_seats_;
  std::uint64_t gestures_ = 0;
  int open_count_ = 0;
  Element selection_;
  std::vector<Element> also_selected_;
  std::string refusal_;
  std::vector<std::pair<QPointer<QObject>, std::function<void()>>> watchers_;
  QTimer notification_;
  QTimer pause_;
  SolverThread solver_;
};

}  // namespace crewfit
