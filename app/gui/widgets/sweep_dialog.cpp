#include "app/gui/widgets/sweep_dialog.h"

#include <fmt/format.h>

#include <QComboBox>
#include <QDesktopServices>
#include <QDialog>
#include <QFileDialog>
#include <QFormLayout>
#include <QSpinBox>
#include <QUrl>

#include "app/gui/widgets/prompts.h"
#include "app/render/output/sweep_files.h"
#include "app/render/qt_support.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "study/edit/fit_edits.h"
#include "study/fit/fit_run.h"
#include "study/keys/read_study.h"
#include "study/keys/write_study.h"

namespace crewfit {
namespace {

void run_and_show(QWidget* parent, const Session& session, const Sweep& sweep) {
  const Path folder = path_of(QFileDialog::getExistingDirectory(parent, "A folder for the report and its table",
                                                                to_qt(text_of(session.study().file.parent_path()))));
  if (folder.empty()) return;
  Assets assets(session.asset_folders().folders);
  Result<SweepResults> results = Error{};
  if (!run_with_progress(parent, "Sweeping", [&](Progress& progress) {
        with_threads(session.threads(), [&] { results = sweep_into(folder, sweep, assets, progress); });
      }))
    return;
  if (!results)
    show_error(parent, results.error());
  else if (ask(parent, sweep_verdict_text(sweep, *results) + ".\n\nOpen the report?",
               QMessageBox::Open | QMessageBox::Close, QMessageBox::Open) == QMessageBox::Open)
    QDesktopServices::openUrl(QUrl::fromLocalFile(to_qt(text_of(folder / "report.html"))));
}

}  // namespace

void ask_to_sweep(QWidget* parent, Session& session, const std::string& name, Quantity quantity, double now,
                  const std::function<void(Study&, double)>& set) {
  const DisplayUnit unit = display_unit_for(quantity, session.view.units);
  const Study study = session.study();
  QDialog dialog(parent);
  dialog.setWindowTitle(to_qt("Sweep " + name));
  auto* const form = new QFormLayout(&dialog);
  std::array<NumberField*, 2> ends{};
  for (const std::size_t end : {0U, 1U}) {
    ends[end] = new NumberField(session, {quantity.kind}, end == 0 ? "From" : "To");
    ends[end]->show_value((std::isnan(now) ? 0.0 : now) + (end == 0 ? -10 : 10) * unit.step * unit.size);
    form->addRow(ends[end]->objectName(), ends[end]);
  }
  auto* const count = new QSpinBox;
  count->setRange(2, static_cast<int>(design_limit));
  count->setValue(11);
  auto* const who = new QComboBox;
  who->addItem("the study's own crew");
  for (const MemberSpec& member : study.crew) who->addItem(to_qt("the fit trial's people, in place of " + member.name));
  for (const auto& [label, widget] : {std::pair<const char*, QWidget*>{"Designs", count}, {"Try", who}}) {
    widget->setObjectName(label);
    form->addRow(label, widget);
  }
  form->addRow(ok_cancel_box(dialog, "Sweep"));
  if (dialog.exec() != QDialog::Accepted) return;

  const auto chosen = static_cast<std::size_t>(who->currentIndex());
  const auto study_with = [&](std::span<const Json> values) {
    Study design = study;
    set(design, values[0].number * unit.size);
    if (chosen > 0) design.fit.who = {study.crew[chosen - 1].name};
    if (chosen > 0 && design.fit.surveys.empty() && design.fit.sample == 0) design.fit.sample = default_sample_size;
    // Reading it back refuses a value that is out of its range.
    return parse_study(format_study(design), design.file, design.assets);
  };
  const std::string heading = unit.suffix.empty() ? name : fmt::format("{} ({})", name, trimmed(unit.suffix));
  run_and_show(parent, session,
               {study.title.empty() ? "Sweep of " + name : study.title,
                {{heading, evenly_spaced(ends[0]->value() / unit.size, ends[1]->value() / unit.size,
                                         static_cast<std::size_t>(count->value()))}},
                study_with,
                chosen > 0});
}

}  // namespace crewfit
