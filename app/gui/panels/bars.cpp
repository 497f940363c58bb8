#include "app/gui/panels/bars.h"

#include <QComboBox>
#include <QProgressBar>
#include <QPushButton>
#include <QSlider>
#include <QToolButton>

#include "app/gui/widgets/form.h"
#include "app/gui/widgets/icons.h"
#include "app/render/qt_support.h"

namespace crewfit {
namespace {

QToolButton* icon_button(std::string_view name, const QString& tip, const std::function<void()>& action) {
  auto* const button = new QToolButton;
  button->setIcon(icon(name));
  button->setObjectName(tip);
  button->setToolTip(tip);
  QObject::connect(button, &QToolButton::clicked, button, action);
  return button;
}

std::string first_few(const std::vector<Error>& errors) {
  std::string text;
  for (std::size_t i = 0; i < std::min<std::size_t>(errors.size(), 2); ++i)
    text += (i > 0 ? "\n" : "") + errors[i].what;
  return errors.size() > 2 ? text + "\n… and " + std::to_string(errors.size() - 2) + " more." : text;
}

/// Adds a notice that shows while `text` is not empty. Once closed, it returns only when the text changes.
void add_notice(QWidget& banner, Session& session, const char* name, const char* role,
                const std::function<std::string()>& text, QAction* remedy = nullptr) {
  auto* const frame = new QFrame;
  QLabel* const label = plain_label();
  auto* const row = new QHBoxLayout(frame);
  frame->setProperty("role", role);
  label->setObjectName(name);
  label->setTextInteractionFlags(Qt::TextSelectableByMouse);
  label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  row->setContentsMargins(10, 3, 4, 3);
  row->addWidget(label, 1);
  if (remedy) {
    auto* const button = new QPushButton(remedy->text());
    button->setObjectName(QString(name) + " remedy");
    QObject::connect(button, &QPushButton::clicked, remedy, &QAction::trigger, Qt::QueuedConnection);
    row->addWidget(button);
  }
  row->addWidget(icon_button("close", "Close", [frame, &session] {
    frame->hide();
    session.refuse("");
  }));
  frame->hide();
  banner.layout()->addWidget(frame);
  session.watch(frame, [frame, label, text] {
    const QString now = to_qt(text());
    if (now == label->text()) return;
    label->setText(now);
    frame->setVisible(!now.isEmpty());
  });
}

/// The scene's extent along one axis, widened to include `at`.
Range extent_along(const Session& session, Axis axis, double at) {
  Box bounds(Vec3::Constant(at - 0.1), Vec3::Constant(at + 0.1));
  for (const Scene::Part& part : session.layout().scene.parts) bounds.extend(part.bounds);
  const auto index = static_cast<Eigen::Index>(index_of(axis) / 2);
  return {bounds.min()[index], bounds.max()[index]};
}

QWidget* make_section_row(Session& session, std::size_t index) {
  const auto change = [&session, index](const std::function<void(SectionPlane&)>& how) {
    if (index < session.view.sections.size()) how(session.view.sections[index]);
    session.notify();
  };
  auto* const frame = new QFrame;
  auto* const axis = new QComboBox;
  auto* const slider = new QSlider(Qt::Horizontal);
  auto* const field = new NumberField(session, Quantity::length(), "Section at");
  axis->addItems({"x (fore and aft)", "y (side to side)", "z (height)"});
  QObject::connect(axis, &QComboBox::activated, frame, [change, &session](int option) {
    const auto chosen = static_cast<Axis>(2 * option);
    change([&](SectionPlane& section) {
      section = {chosen, std::round(extent_along(session, chosen, 0).middle() * 1000) / 1000};
    });
  });
  QObject::connect(slider, &QSlider::valueChanged, frame, [change](int millimetres) {
    change([&](SectionPlane& section) { section.at = millimetres / 1000.0; });
  });
  field->entered = [change](double at) {
    change([&](SectionPlane& section) { section.at = std::clamp(at, -1e4, 1e4); });
  };
  slider->setSingleStep(5);
  slider->setPageStep(50);
  auto* const row = new QHBoxLayout(frame);
  row->setContentsMargins(10, 3, 4, 3);
  row->addWidget(new QLabel("Section"));
  row->addWidget(axis);
  row->addWidget(slider, 1);
  row->addWidget(field);
  row->addWidget(icon_button("flip", "Keep the other side", [change] {
    change([](SectionPlane& section) { section.remove = static_cast<Axis>(index_of(section.remove) ^ 1U); });
  }));
  row->addWidget(icon_button("close", "Remove this section", [&session, change, index] {
    change([&](SectionPlane&) {
      session.view.sections.erase(session.view.sections.begin() + static_cast<std::ptrdiff_t>(index));
    });
  }));
  frame->hide();
  session.watch(frame, [=, &session] {
    frame->setVisible(index < session.view.sections.size());
    if (index >= session.view.sections.size()) return;
    const SectionPlane& section = session.view.sections[index];
    axis->setCurrentIndex(static_cast<int>(index_of(section.remove) / 2));
    field->show_value(section.at);
    if (slider->isSliderDown()) return;
    const QSignalBlocker quiet(slider);
    const Range extent = extent_along(session, section.remove, section.at);
    const auto millimetres = [](double metres) {
      return static_cast<int>(std::lround(std::clamp(metres, -1e4, 1e4) * 1000));
    };
    slider->setRange(millimetres(extent.low), millimetres(extent.high));
    slider->setValue(millimetres(section.at));
  });
  return frame;
}

void add_activity(QStatusBar& bar, Session& session) {
  auto* const step = new QLabel;
  auto* const meter = new QProgressBar;
  auto* const poll = new QTimer(meter);
  QToolButton* const cancel = icon_button("close", "Cancel", [&session] { session.cancel(); });
  step->setTextFormat(Qt::PlainText);
  meter->setFixedSize(90, 10);
  meter->setTextVisible(false);
  const std::array<QWidget*, 3> widgets{step, meter, cancel};
  for (QWidget* const widget : widgets) {
    bar.addPermanentWidget(widget);
    widget->hide();
  }
  // Work that finishes before the first poll shows no progress bar.
  QObject::connect(poll, &QTimer::timeout, meter, [=, &session] {
    const Progress::State state = session.progress();
    step->setText(to_qt(state.step));
    meter->setMaximum(state.share < 0 ? 0 : 100);
    meter->setValue(static_cast<int>(state.share * 100));
    for (QWidget* const widget : widgets) widget->show();
  });
  session.watch(meter, [=, &session] {
    if (session.is_working() && !poll->isActive()) poll->start(450);
    if (session.is_working()) return;
    poll->stop();
    meter->setMaximum(100);
    for (QWidget* const widget : widgets) widget->hide();
  });
}

void add_snap_steps(QStatusBar& bar, Session& session, const Viewport& viewport) {
  for (const auto& [quantity, tool, step] : {std::tuple{Quantity::length(), ToolKind::move, &ViewState::snap_length},
                                             {Quantity::angle(), ToolKind::turn, &ViewState::snap_angle}}) {
    auto* const label = new QLabel("Snap to");
    auto* const field = new NumberField(session, quantity, tool == ToolKind::move ? "Snap length" : "Snap angle");
    field->setFixedWidth(76);
    field->setToolTip("Hold Ctrl while dragging to move freely.");
    field->entered = [&session, which = step](double value) {
      if (value >= 1e-5) session.view.*which = value;
      session.refuse(value >= 1e-5 ? "" : "A snapping step must be above zero.");
    };
    bar.addPermanentWidget(label);
    bar.addPermanentWidget(field);
    session.watch(field, [&session, &viewport, label, field, kind = tool, which = step] {
      for (QWidget* const widget : std::array<QWidget*, 2>{label, field})
        widget->setVisible(session.view.snaps && viewport.tool_kind() == kind);
      field->show_value(session.view.*which);
    });
  }
}

}  // namespace

QWidget* make_banner(Session& session, const Actions& actions, std::function<std::vector<Path>()> changed_meshes) {
  auto* const banner = new QWidget;
  tight_column(banner);
  add_notice(*banner, session, "refusal", "refusal", [&session] { return session.refusal(); });
  add_notice(
      *banner, session, "gaps", "refusal",
      [&session] {
        const CompiledStudy& compiled = session.run().compiled;
        const std::string omissions = compiled.unit_ambiguities.empty() ? first_few(compiled.omissions) : "";
        return omissions.empty() ? omissions : "No check is judged while part of the scene is missing: " + omissions;
      },
      actions.relink);
  add_notice(
      *banner, session, "units", "refusal",
      [&session] {
        const std::vector<UnitAmbiguity>& questions = session.run().compiled.unit_ambiguities;
        return questions.empty() ? "" : "No check is judged until the unit of " + questions[0].object + " is stated.";
      },
      actions.state_units);
  add_notice(
      *banner, session, "changed", "news",
      [changed = std::move(changed_meshes)] {
        std::string names;
        for (const Path& file : changed()) names += (names.empty() ? "" : ", ") + text_of(file.filename());
        return names.empty() ? names : "Changed on disk: " + names + ". The results are still of the old shape.";
      },
      actions.reload);
  add_notice(*banner, session, "warnings", "caution",
             [&session] { return first_few(session.run().compiled.warnings); });
  return banner;
}

QWidget* make_section_bar(Session& session) {
  auto* const bar = new QWidget;
  tight_column(bar);
  for (std::size_t i = 0; i < section_limit; ++i) bar->layout()->addWidget(make_section_row(session, i));
  return bar;
}

void add_section(Session& session, const Camera& camera) {
  Vec3 towards = camera.towards_camera();
  std::vector<SectionPlane>& sections = session.view.sections;
  Vec3 preference = towards.cwiseAbs();
  for (const SectionPlane& section : sections) preference -= 2 * direction_of(section.remove).cwiseAbs();
  Eigen::Index axis = 0;
  preference.maxCoeff(&axis);
  if (sections.size() < section_limit)
    sections.push_back(
        {static_cast<Axis>(2 * axis + (towards[axis] < 0 ? 1 : 0)), std::round(camera.target[axis] * 1000) / 1000});
  session.notify();
}

void fill_status_bar(QStatusBar& bar, Session& session, const Viewport& viewport) {
  QLabel* const hint = plain_label();
  hint->setObjectName("hint");
  hint->setWordWrap(false);
  hint->setIndent(8);
  hint->setMinimumHeight(26);
  hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  bar.setSizeGripEnabled(false);
  bar.addWidget(hint, 1);
  session.watch(hint, [hint, &viewport] { hint->setText(to_qt(viewport.hint())); });
  add_activity(bar, session);
  add_snap_steps(bar, session, viewport);
}

}  // namespace crewfit
