#pragma once

#include <TDocStd_Document.hxx>

#include "core/scene/model.h"

namespace crewfit {

/// Meshes a document in millimetres, and adds its tree to the model in the model's unit: a part for each solid of each
/// instance. `fallback_name` is for what the file leaves unnamed.
void add_assembly(const Handle(TDocStd_Document) & document, const std::string& fallback_name, Model& model);

}  // namespace crewfit
