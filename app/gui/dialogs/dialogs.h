#pragma once

#include <QDialog>

#include "app/gui/session/session.h"

// Each of these asks, and then makes one edit or none.
namespace crewfit {

/// Shows a model beside a person, for its unit and axes to be confirmed. Returns whether it was added.
bool confirm_import(QWidget* parent, Session& session, const Path& file, const std::shared_ptr<const Model>& model);

/// Someone who gets no seat stands at `spot`.
void ask_to_add_people(QWidget* parent, Session& session, const Vec3& spot);

void ask_to_add_checks(QWidget* parent, Session& session);

/// The file's stem, or nothing if the user cancels. It makes no edit.
std::string ask_for_library_object(QWidget* parent);

/// The shown person's dimensions, which stays open. Each that is typed in is set at once.
QDialog* make_dimensions_dialog(QWidget* parent, Session& session);

}  // namespace crewfit
