#pragma once

#include <TDocStd_Document.hxx>
#include <TopoDS_Shape.hxx>

#include "core/import/model_builder.h"
#include "core/import/step_rewriting.h"

namespace crewfit {

/// A STEP item that OpenCASCADE cannot read, with the shape that it made from the item's marker (see `step_marker`).
struct MarkedItem {
  TopoDS_Shape marker;
  std::string name;
  const StepItem* item = nullptr;
};

Handle(TDocStd_Document) new_document();

/// Tessellates a document that is in millimetres, and adds its tree to the model in the model's unit. Each solid or
/// marked item of each instance becomes a part.
void add_assembly(const Handle(TDocStd_Document) & document, std::span<const MarkedItem> marked, ModelBuilder& builder);

}  // namespace crewfit
