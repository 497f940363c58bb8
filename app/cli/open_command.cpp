#include <QApplication>

#include "app/cli/commands.h"
#include "app/cli/log.h"
#include "app/gui/main_window.h"
#include "app/gui/panels/start_page.h"

namespace crewfit {
namespace {

bool has_display() {
#ifdef __linux__
  return qgetenv("QT_QPA_PLATFORM") != "offscreen" &&
         !(qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY"));
#else
  return true;
#endif
}

/// Logs Qt's messages. Qt aborts when it cannot reach the display; this turns that into an error exit.
void report_qt_message(QtMsgType type, const QMessageLogContext& /*context*/, const QString& text) {
  if (type == QtWarningMsg) log_warning({.what = text.toStdString()});
  if (type == QtCriticalMsg) log_error({.what = text.toStdString()});
  if (type != QtFatalMsg) return;
  log_error({.what = "the window cannot open: " + text.toStdString()});
  std::_Exit(2);
}

}  // namespace

CommandResult open_command(const Arguments& arguments) {
  const Path file = arguments.input.empty() ? example_study() : path_from_text(arguments.input);
  if (!has_display()) {
    if (!arguments.input.empty())
      return Error{arguments.input, "", "there is no display to open this on; try: crewfit run STUDY --out DIR"};
    // An installed program must not write to its own folder, so it uses the working directory.
    const Path folder = examples_folder().parent_path() == program_folder() ? program_folder() : Path();
    const CommandResult ran = run_command({.input = text_of(file), .out = text_of(folder / "example-report")});
    return ran ? Outcome::passed : ran;
  }

  qInstallMessageHandler(report_qt_message);
  prepare_application();
  std::string name = "crewfit";
  int count = 1;
  std::array<char*, 2> words{name.data(), nullptr};
  const QApplication application(count, words.data());
  MainWindow window(arguments.asset_folders(), arguments.threads);
  window.show();
  QTimer::singleShot(0, &window, [&] { window.start_with(file); });
  QApplication::exec();
  return Outcome::passed;
}

}  // namespace crewfit
