#pragma once

#include <QWidget>

#include "app/gui/session/actions.h"
#include "core/io/files.h"

namespace crewfit {

Path examples_folder();
Path example_study();

/// Ways to begin: the examples, recent studies, and a new one.
QWidget* make_start_page(const Actions& actions, const std::vector<Path>& recent,
                         const std::function<void(const Path&)>& open);

}  // namespace crewfit
