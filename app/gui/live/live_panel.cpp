#include "app/gui/live/live_panel.h"

#include <fmt/format.h>

#include <QApplication>
#include <QCheckBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>

#include <fmt/ranges.h>
#include <QComboBox>
#include "app/gui/live/operators.h"
#include "app/gui/widgets/form.h"
#include "app/gui/widgets/prompts.h"
#include "app/render/qt_support.h"
#include "report/wording/session_wording.h"
#include "report/wording/wording.h"
#include "study/edit/placement.h"

namespace crewfit {
namespace {

std::string sensor_lines(const FeedHealth& health) {
  std::string text;
  for (std::size_t i = 0; i < health.sensors.size(); ++i) {
    const auto& [rate, last] = health.sensors[i];
    const double age = steady_seconds() - last;
    text += last == 0 ? fmt::format("Sensor {}: never heard\n", i + 1)
                      : fmt::format("Sensor {}: {:.0f} Hz, {:.0f} ms old, {}\n", i + 1, rate * std::exp(-age),
                                    1000 * age, age < 0.25 ? "well" : "lost");
  }
  return text + fmt::format("Bad records: {}\n", health.faults);
}

std::string operator_text(const Session& session, const Operators::Operator* one) {
  if (one == nullptr)
    return "Give a source and start, or try the demonstration. The operator drives the person who is shown.\n\n"
           "Strap the sensors on at any angle, and say above where they are.";
  const LiveSession::State& state = one->state;
  std::string text = one->source + "\n\n";
  if (!state.health.error.empty()) text += "Waiting: " + state.health.error + "\n\n";
  if (state.recording_failure) text += state.recording_failure->message() + "\n\n";
  if (!state.t_pose)
    return text +
           "Stand upright on the spot that is to be the person's, with the arms straight out and the palms down, and "
           "keep still.\n\nNot yet: " +
           state.wait_reason + ".\n\n" + sensor_lines(state.health);
  text += fmt::format("Following an operator of {}.\n",
                      format_length(state.t_pose->places[Sensor::head]->translation.z(), session.view.units));
  if (!std::ranges::is_sorted(state.t_pose->source_sensor))
    text += "The sensors were not in their order, and have been sorted.\n";
  text += fmt::format("\n{}Latency: {:.2f} ms\n", sensor_lines(state.health), 1000 * state.latency);
  text += one->in_reach.empty() ? "\nNo control is in reach."
                                : fmt::format("\nIn reach: {}", fmt::join(one->in_reach, ", "));
  for (const PartId part : one->met) text += "\nIn " + session.run().world().name_of(part);
  return text;
}

class LivePanel : public QWidget {
 public:
  LivePanel(Session& session, Viewport& viewport) : session_(session), viewport_(viewport), operators_(session) {
    source_->setObjectName("Source");
    source_->setPlaceholderText("vrpn:Tracker0@localhost");
    status_->setObjectName("live status");
    status_->setAlignment(Qt::AlignTop);
    sounds_->setChecked(true);
    grid_->setContentsMargins(6, 0, 6, 0);
    grid_->addWidget(source_, 0, 0, 1, 3);
    const auto typed = [this] {
      return with_mounts(
          (source_->text().isEmpty() ? source_->placeholderText() : source_->text().trimmed()).toStdString());
    };
    add_button(*grid_, "Start", 1, 0, [=, this] { start(typed()); });
    add_button(*grid_, "Demonstration", 1, 1, [this] { start(""); });
    stop_ = add_button(*grid_, "End", 1, 2, [this] {
      operators_.stop(session_.view.person);
      session_.notify();
    });
    posing_ = {add_button(*grid_, "Keep posture", 2, 0, [this] { keep_posture(); }),
               add_button(*grid_, "Fit the body", 2, 1, [this] { fit_body(); })};
    save_log_ = add_button(*grid_, "Save the log…", 2, 2, [this] { save_log(); });
    for (int column = 0; QCheckBox* const box : {records_, eyes_, sounds_}) {
      box->setObjectName(box->text());
      grid_->addWidget(box, 3, column++);
    }
    for (std::size_t i = 0; i < mounts_.size(); ++i) {
      QComboBox* const box = mounts_[i] = new QComboBox;
      box->setObjectName(to_qt(fmt::format("{} mount", mount_options[i])));
      box->setToolTip(to_qt(fmt::format("Where the sensor on the {} is worn", mount_options[i])));
      for (const Mount& mount : known_mounts)
        if (mount.option == mount_options[i]) box->addItem(to_qt(mount.name));
      grid_->addWidget(box, 4, static_cast<int>(i));
    }
    auto* const scroller = new QScrollArea;
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setWidget(status_);
    grid_->addWidget(scroller, 5, 0, 1, 3);
    grid_->setRowStretch(5, 1);
    connect(&timer_, &QTimer::timeout, this, &LivePanel::tick);
    session.watch(this, [this] { refresh(); });
  }

 private:
  std::string with_mounts(std::string source) const {
    for (std::size_t i = 0; i < mounts_.size(); ++i)
      if (mounts_[i]->currentIndex() > 0)
        source += fmt::format("{}{}={}", source.find('?') == std::string::npos ? '?' : '&', mount_options[i],
                              mounts_[i]->currentText().toStdString());
    return source;
  }

  void start(const std::string& source) {
    const Path file = records_->isChecked()
                          ? ask_where_to_save(window(), "Record the sensors",
                                              session_.study().file.parent_path() / "session", "Sensor table (*.csv)")
                          : Path();
    if (records_->isChecked() && file.empty()) return;
    if (const Status started = operators_.start(session_.view.person, source, file); !started)
      show_error(window(), started.error());
    session_.view.time.reset();
    timer_.start(16);
    session_.notify();
  }

  void tick() {
    const bool was_live = !session_.view.live_postures.empty();
    if (operators_.refresh() && sounds_->isChecked()) QApplication::beep();
    if (eyes_->isChecked() && session_.view.live_postures.contains(session_.view.person))
      viewport_.look_from(Viewpoint::eyes);
    if (was_live || !session_.view.live_postures.empty()) viewport_.refresh();
    if (operators_.is_empty()) timer_.stop();
    refresh();
  }

  void refresh() {
    const Operators::Operator* const one = operators_.of(session_.view.person);
    const SessionLog* const log = operators_.log_of(session_.view.person);
    std::string text = operator_text(session_, one);
    if (log != nullptr && one == nullptr)
      text = "The session has ended.\n\n" + session_text(*log, session_.view.units, 200);
    if (one != nullptr && one->state.body) text += "\n\n" + session_text(*log, session_.view.units, 4);
    save_log_->setEnabled(log != nullptr);
    for (const std::string& state : operators_.states()) text += "\n" + state;
    status_->setText(to_qt(text));
    stop_->setEnabled(one != nullptr);
    for (QPushButton* const button : posing_) button->setEnabled(one != nullptr && one->state.body != nullptr);
  }

  void save_log() {
    const std::string table = format_session_table(*operators_.log_of(session_.view.person));
    const Path file =
        ask_where_to_save(window(), "Save the log", session_.study().file.parent_path() / "log", "Table (*.csv)");
    if (const Status written = file.empty() ? Done{} : write_file(file, table); !written)
      show_error(window(), written.error());
  }

  void keep_posture() {
    const Posture& start = session_.run().assessment.frame.figures[*session_.shown_member()].posture;
    Posture now = operators_.of(session_.view.person)->state.posture;
    // Move the posture to the person's starting position and heading before saving it.
    now.world_from_root = {heading_of(start) * heading_of(now).conjugate() * now.world_from_root.rotation,
                           {start.world_from_root.translation.x(), start.world_from_root.translation.y(),
                            now.world_from_root.translation.z()}};
    session_.edit("Keep a posture", [&](Study& study) {
      study.postures.push_back({unused_name("live", names_of(study.postures)), state_posture(now, start, {})});
    });
  }

  void fit_body() {
    const std::string person = session_.view.person;
    const Body fitted = body_fitting(*operators_.of(person)->state.t_pose);
    operators_.stop(person);
    session_.edit("Fit a body to the operator", [&](Study& study) {
      BodySpec& body = find_named(study.crew, person)->body = {.sex = fitted.sex};
      for (const Dimension dimension :
           {Dimension("stature"), Dimension("span"), Dimension("acromialheight"), Dimension("sittingheight")})
        body.dimensions[dimension] = std::round(1000 * fitted.dimensions[dimension]) / 1000;
    });
  }

  Session& session_;
  Viewport& viewport_;
  Operators operators_;
  QTimer timer_;
  QGridLayout* grid_ = new QGridLayout(this);
  QLineEdit* source_ = new QLineEdit;
  QCheckBox* records_ = new QCheckBox("Record");
  QCheckBox* eyes_ = new QCheckBox("Their eyes");
  QCheckBox* sounds_ = new QCheckBox("Beep");
  QLabel* status_ = plain_label();
  QPushButton* stop_ = nullptr;
  QPushButton* save_log_ = nullptr;
  std::array<QPushButton*, 2> posing_{};
  std::array<QComboBox*, mount_options.size()> mounts_{};
};

}  // namespace

QWidget* make_live_panel(Session& session, Viewport& viewport) { return new LivePanel(session, viewport); }

}  // namespace crewfit
