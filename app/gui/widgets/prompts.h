#pragma once

#include <QDialogButtonBox>
#include <QMessageBox>

#include "app/gui/session/session.h"

// Modal dialogs.
namespace crewfit {

/// A dialog's OK and Cancel buttons. `ok_text` replaces "OK", and `accept` is called instead of closing the dialog.
QDialogButtonBox* ok_cancel_box(QDialog& dialog, const QString& ok_text = {}, std::function<void()> accept = {});

void show_error(QWidget* parent, const Error& error);

QMessageBox::StandardButton ask(QWidget* parent, const std::string& question, QMessageBox::StandardButtons answers,
                                QMessageBox::StandardButton usual);

/// Each returns an empty value if the user cancels.
Path ask_for_file(QWidget* parent, const QString& title, const Path& folder, const QString& filters);
Path ask_where_to_save(QWidget* parent, const QString& title, const Path& suggested, const QString& filters);
/// Asks for a file, and returns a reference to it, relative to the study if that has been saved.
std::optional<Reference> ask_for_asset(QWidget* window, const Session& session, const QString& title,
                                       const QString& filters);
std::string ask_for_name(QWidget* parent, const QString& title, const std::string& suggested);

/// Runs `work` on another thread, under a progress bar with a Cancel button. Returns whether it completed.
bool run_with_progress(QWidget* parent, const QString& title, const std::function<void(Progress&)>& work);

/// Waits until the edits have been run and, with `final`, the seat search has ended. Returns false if cancelled.
bool wait_for_results(QWidget* parent, Session& session, bool final);

}  // namespace crewfit
