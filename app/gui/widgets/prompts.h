#pragma once

#include <QMessageBox>

#include "app/gui/session/session.h"

// Dialogs that hold the user until they are answered.
namespace crewfit {

void show_error(QWidget* parent, const Error& error);

QMessageBox::StandardButton ask(QWidget* parent, const std::string& question, QMessageBox::StandardButtons answers,
                                QMessageBox::StandardButton usual);

/// Each is empty if the user cancels.
Path ask_for_file(QWidget* parent, const QString& title, const Path& folder, const QString& filters);
Path ask_where_to_save(QWidget* parent, const QString& title, const Path& suggested, const QString& filters);
/// A file, as the study would name it.
std::optional<Reference> ask_for_asset(QWidget* window, const Session& session, const QString& title,
                                       const QString& filters);
std::string ask_for_name(QWidget* parent, const QString& title, const std::string& suggested);

/// Runs `work` on another thread, under a progress bar with a Cancel button. Returns whether it ran to its end.
bool run_long(QWidget* parent, const QString& title, const std::function<void(Progress&)>& work);

/// Until the study as it stands has compiled or, with `final`, has its final answer. Returns false if cancelled.
bool wait_for_answer(QWidget* parent, Session& session, bool final);

}  // namespace crewfit
