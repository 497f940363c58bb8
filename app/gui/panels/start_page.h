#pragma once

#include <QWidget>

#include "app/gui/session/actions.h"
#include "core/io/files.h"

namespace crewfit {

Path examples_folder();
Path example_study();

/// The start page, which offers a new study, the examples and recent studies.
QWidget* make_start_page(const Actions& actions, const std::vector<Path>& recent,
                         const std::function<void(const Path&)>& open);

}  // namespace crewfit
