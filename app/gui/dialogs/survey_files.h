#pragma once

#include <QWidget>

#include "core/io/files.h"

namespace crewfit {

/// If it has columns or codes of its own and no map, one is proposed first. Empty if the user cancels.
Path ask_for_survey(QWidget* parent, const QString& title, const Path& folder);

}  // namespace crewfit
