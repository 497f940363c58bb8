#include "app/cli/study_commands.h"

#include <QGuiApplication>

#include "app/cli/log.h"
#include "study/document/read_study.h"

namespace crewfit {

Result<std::shared_ptr<const StudyRun>> run_named_study(const Arguments& arguments) {
  const Result<Study> study = read_study(path_from_text(arguments.input), {arguments.asset_folders()});
  if (!study) return study.error();
  Assets assets(arguments.asset_folders());
  Result<StudyRun> run = run_study(*study, assets);
  if (!run) return run.error();
  for (const Error& warning : run->compiled.warnings) log_warning(warning);
  return std::make_shared<const StudyRun>(std::move(*run));
}

Outcome outcome_of(const StudyRun& run) { return all_is_well(run) ? Outcome::passed : Outcome::failed; }

std::unique_ptr<QGuiApplication> start_qt_for_pictures() {
#ifdef __linux__
  qputenv("QT_QPA_PLATFORM", "offscreen");
  qunsetenv("QT_QPA_PLATFORMTHEME");
#endif
  qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString& text) {
    if (type == QtCriticalMsg || type == QtFatalMsg) log_error({.what = text.toStdString()});
  });
  // Qt keeps a reference to these.
  static int count = 0;
  return std::make_unique<QGuiApplication>(count, nullptr);
}

}  // namespace crewfit
