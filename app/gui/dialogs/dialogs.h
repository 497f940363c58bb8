#pragma once

#include <QDialog>

#include "app/gui/session/session.h"

// Dialogs. Unless stated, each is modal and makes at most one edit.
namespace crewfit {

/// Previews a model beside a person, so that the user can confirm its unit and axes. Returns whether it was added.
bool confirm_import(QWidget* parent, Session& session, const Path& file, const std::shared_ptr<const Model>& model);

/// A person who is given no seat stands at `spot`.
void ask_to_add_people(QWidget* parent, Session& session, const Vec3& spot);

void ask_to_add_checks(QWidget* parent, Session& session);

/// Returns the file stem of the chosen library object, or "" if the user cancels. It makes no edit.
std::string ask_for_library_object(QWidget* parent);

/// A modeless table of the shown person's body dimensions. Each value typed is applied at once.
QDialog* make_dimensions_dialog(QWidget* parent, Session& session);

}  // namespace crewfit
