#pragma once

#include <QWidget>

#include "core/io/files.h"

namespace crewfit {

/// Asks for a survey file, and proposes a column map if it needs one and has none. Empty if the user cancels.
Path ask_for_survey(QWidget* parent, const QString& title, const Path& folder);

}  // namespace crewfit
