#pragma once

#include "app/gui/widgets/number_field.h"

namespace crewfit {

/// Asks for a range of one number of the study, sweeps it into a folder, and says what came of it.
void ask_to_sweep(QWidget* parent, Session& session, const std::string& name, Quantity quantity, double now,
                  const std::function<void(Study&, double)>& set);

}  // namespace crewfit
