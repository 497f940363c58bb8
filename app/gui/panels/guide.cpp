#include "app/gui/panels/guide.h"

#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QShowEvent>

#include "app/gui/widgets/form.h"
#include "study/edit/additions.h"

namespace crewfit {
namespace {

struct GuideStep {
  QString button;
  QString text;
  std::function<void()> begin;
  bool (*is_done)(const Study&);
  bool ends_by_itself = true;  ///< If not, there may be more to do, and the user says when to go on.
};

class Guide final : public QFrame {
 public:
  Guide(Session& session, Viewport& viewport, std::vector<GuideStep> steps)
      : session_(session), viewport_(viewport), steps_(std::move(steps)) {
    setObjectName("guide");
    setProperty("role", "news");
    text_->setObjectName("guide_text");
    auto* const grid = new QGridLayout(this);
    grid->setContentsMargins(10, 3, 4, 3);
    grid->addWidget(text_, 0, 0, 1, 5);
    grid->setColumnStretch(1, 1);
    begin_ = add_button(*grid, "Begin the step", 1, 0, [this] { steps_[step_].begin(); });
    back_ = add_button(*grid, "Back", 1, 2, [this] { go_to(step_ - 1); });
    next_ = add_button(*grid, "Next", 1, 3, [this] { go_to(step_ + 1); });
    add_button(*grid, "Close the guide", 1, 4, [this] { hide(); });
    hide();
    session.watch(this, [this] { refresh(); });
  }

 protected:
  void showEvent(QShowEvent* event) override {
    if (event->spontaneous()) return;
    const auto first =
        std::ranges::find_if_not(steps_, [&](const GuideStep& step) { return step.is_done(session_.study()); });
    step_ = static_cast<std::size_t>(first - steps_.begin());
    show_step();
  }

 private:
  void go_to(std::size_t step) {
    step_ = step;
    viewport_.use(ToolKind::select);
    show_step();
  }

  void show_step() {
    const GuideStep& step = steps_[step_];
    were_done_.clear();
    for (const GuideStep& one : steps_) were_done_.push_back(one.is_done(session_.study()));
    text_->setText(QString("Step %1 of %2. %3").arg(step_ + 1).arg(steps_.size()).arg(step.text));
    begin_->setText(step.button);
    back_->setEnabled(step_ > 0);
    next_->setEnabled(step_ + 1 < steps_.size());
    next_->setText(were_done_[step_] ? "Next" : "Skip");
  }

  void refresh() {
    const Study& study = session_.study();
    const bool is_opened = std::exchange(opening_seen_, session_.open_count()) != session_.open_count();
    const bool was_empty = std::exchange(is_empty_, study.objects.empty() && study.crew.empty());
    if (is_opened) hide();
    if (!is_opened && was_empty && !study.objects.empty() && study.objects[0].mesh) show();
    if (isHidden()) return;
    // The user may work ahead of the guide, which then follows.
    for (std::size_t step = steps_.size() - 1; step + 1 > step_; --step) {
      if (were_done_[step] || !steps_[step].is_done(study)) continue;
      step_ = step;
      if (steps_[step].ends_by_itself) go_to(step + 1);
      break;
    }
    show_step();
  }

  Session& session_;
  Viewport& viewport_;
  std::vector<GuideStep> steps_;
  std::size_t step_ = 0;
  std::vector<bool> were_done_ = std::vector<bool>(steps_.size());
  bool is_empty_ = true;
  int opening_seen_ = session_.open_count();
  QLabel* text_ = plain_label();
  QPushButton* begin_ = nullptr;
  QPushButton* back_ = nullptr;
  QPushButton* next_ = nullptr;
};

bool holds_something(const MemberSpec& member) { return member.holding != HoldingSpec{}; }

}  // namespace

QWidget* make_guide(Session& session, const Actions& actions, Viewport& viewport, std::function<void()> show_trial) {
  const auto tool = [&viewport](ToolKind kind) { return [&viewport, kind] { viewport.use(kind); }; };
  return new Guide(
      session, viewport,
      {{"Import a file…",
        "Import the cockpit or workplace. You will see it beside a person, to confirm its unit and axes.",
        trigger(actions.import), [](const Study& study) { return !study.objects.empty(); }},
       {"Make a seat",
        "Click the seat's pan, and then its back. To see inside, click a wall and press H, or press X for a section.",
        tool(ToolKind::seat), [](const Study& study) { return !seat_names(study).empty(); }},
       {"Mark controls", "Click each control where the hand or foot goes.", tool(ToolKind::control),
        [](const Study& study) { return !site_names(study).empty(); }, false},
       {"Add a person…", "Seat someone. The trial will put a whole population in their place.",
        trigger(actions.add_people), [](const Study& study) { return !study.crew.empty(); }},
       {"Pose them", "Hold Ctrl, and drag each hand and foot onto the control that it usually holds.",
        tool(ToolKind::pose), [](const Study& study) { return std::ranges::any_of(study.crew, holds_something); },
        false},
       {"Add checks…", "Say which controls must be reached. The Add menu has checks of sight and clearance too.",
        trigger(actions.add_checks), [](const Study& study) { return !study.checks.empty(); }},
       {"Show the trial",
        "See who fits. With nothing selected, Properties has the people and the target. Then save the report.",
        std::move(show_trial), [](const Study&) { return false; }}});
}

}  // namespace crewfit
