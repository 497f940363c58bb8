#pragma once

#include <QPointer>
#include <QTimer>

#include "app/gui/session/solver_thread.h"
#include "study/edit/element.h"
#include "study/edit/history.h"

namespace crewfit {

/// How the user is looking at the study. None of it is saved with it, or undone.
struct ViewState {
  std::string person;  ///< Whose results are shown.
  bool alone = false;
  bool envelopes = true;
  bool measures = true;
  bool results = true;
  bool cut_away = true;
  std::vector<SectionPlane> sections;
  std::vector<Element> isolated;
  std::optional<LimbId> limb_posed = LimbId::right_hand;  ///< None for the trunk.
  std::optional<Posture> dragged;                         ///< That person's posture, while a handle is held.
  std::optional<double> time;  ///< On the timeline. With none, the study is shown as it starts.
  bool traces = true;
  Verb verb = Verb::reach;                       ///< Of the task that a click adds.
  std::string joint_touched = "right_shoulder";  ///< Whose sliders a touch-up shows.
  Units units = Units::millimetres;
  bool is_dark = false;
  bool snaps = true;
  double snap_length = 0.01;
  double snap_angle = radians(5);
  std::vector<std::string> volumes;  ///< Those last selected. With none, the shown person's hands' are drawn.
  VolumeLook look;
  bool vision = false;
  CheckKind method = CheckKind::rula;  ///< Whose worksheet, colours and curve are shown.
  bool scores = false;                 ///< Bodies are coloured by it.

  std::map<std::string, Posture> live_postures;  ///< Of those whom operators drive.
  std::vector<Transform> live_places;
  std::vector<PartId> live_meetings;           ///< What they are in.
  std::vector<DrawList::Item> live_envelopes;  ///< Of the shown person's arms.
};

/// The open study, its history and its answers. An edit takes effect at once and is answered later; if edits come
/// faster than answers, only the last is run. One that turns out not to compile is taken back.
///
/// Searching for the best seat positions is slow, so a first answer leaves the seats where they were. It is marked as
/// provisional until the search, which starts when the edits pause, has ended.
class Session : public QObject {
 public:
  Session(std::vector<Path> asset_folders, int threads);

  /// `refresh` is called soon after anything changes, once for many changes, for as long as `owner` lives.
  void watch(QObject* owner, std::function<void()> refresh);
  void notify() { notification_.start(); }

  /// The study in hand stays until this one has compiled.
  void open(Study study, bool is_unsaved = false);
  Status save(const Path& file);

  /// Each returns whether the edit was taken, and otherwise says why in `refusal()`.
  bool try_edit(const std::string& label, const std::function<Status(Study&)>& change, std::uint64_t gesture = 0);
  bool edit(const std::string& label, const std::function<void(Study&)>& change, std::uint64_t gesture = 0);
  /// Selects what was added.
  bool add(const std::string& label, const std::function<Result<Element>(Study&)>& change);
  std::uint64_t new_gesture() { return ++gestures_; }
  void undo();
  void redo();

  /// Has the next run take this as what the file holds.
  void adopt(const Path& file, std::shared_ptr<const Model> model);
  void run_again();
  void cancel();
  /// Starts at once whatever is still needed for a final answer.
  void hasten();

  const History& history() const { return history_; }
  const Study& study() const { return history_.study(); }
  /// The study that the stage answers: a little behind, while edits come.
  const Study& answered() const { return compiled_.study(); }
  Stage& stage() const { return *stage_; }
  const StudyRun& run() const { return stage_->run(); }
  const Layout& layout() const { return *run().world().layout; }

  bool is_modified() const { return history_.text() != saved_text_; }
  bool is_opening() const { return opening_.has_value(); }
  /// Whether the stage is of the study as it now stands.
  bool is_current() const { return !needs_run_ && !opening_ && (!solver_.is_running() || is_searching_); }
  bool is_final() const { return is_current() && !is_provisional_; }
  bool is_working() const { return solver_.is_running() || pause_.isActive(); }
  bool is_settled() const { return !is_working() && !notification_.isActive(); }
  Progress::State progress() const { return solver_.state(); }
  AssetFolders asset_folders() const { return {asset_folders_}; }
  int threads() const { return solver_.threads(); }
  /// Goes up each time that a study is opened.
  int openings() const { return openings_; }

  const Element& selection() const { return selection_; }
  /// The selection and whatever was picked with it. Only hiding, excluding, isolating and deleting act on them all.
  std::vector<Element> all_selected() const;
  void select(Element element, std::vector<Element> others = {});
  /// The place in the run of the person whose results are shown.
  std::optional<std::size_t> shown_member() const;

  const std::string& refusal() const { return refusal_; }
  void refuse(std::string why);

  ViewState view;
  Volumes volumes_shown;  ///< As far as the view has got with them; null where it has not begun.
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
  void take(const History& history, std::shared_ptr<Stage> stage, bool searched_seats);
  void mend_selection();

  std::vector<Path> asset_folders_;
  std::shared_ptr<Assets> assets_;
  std::vector<std::pair<Path, std::shared_ptr<const Model>>> adopted_;
  History history_;
  History compiled_;
  std::string saved_text_;
  std::shared_ptr<Stage> stage_;
  std::optional<Opening> opening_;
  bool needs_run_ = false;
  bool is_searching_ = false;
  bool is_provisional_ = false;
  std::string searched_for_;  ///< All of the study that the last search depended on.
  std::map<std::string, Vec2> best_seats_;
  std::uint64_t gestures_ = 0;
  int openings_ = 0;
  Element selection_;
  std::vector<Element> also_selected_;
  std::string refusal_;
  std::vector<std::pair<QPointer<QObject>, std::function<void()>>> watchers_;
  QTimer notification_;
  QTimer pause_;
  SolverThread solver_;
};

}  // namespace crewfit
