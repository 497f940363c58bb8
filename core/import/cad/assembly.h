#pragma once

#include <TDocStd_Document.hxx>
#include <TopoDS_Shape.hxx>

#include "core/import/model_builder.h"
#include "core/import/step_rewriting.h"

namespace crewfit {

/// The shape that OpenCASCADE has made of an item's marker.
struct MarkedItem {
  TopoDS_Shape marker;
  std::string name;
  const StepItem* item = nullptr;
};

Handle(TDocStd_Document) new_document();

/// Meshes a document in millimetres, and adds its tree to the model in the model's unit: a part for each solid or
/// marked item of each instance.
void add_assembly(const Handle(TDocStd_Document) & document, std::span<const MarkedItem> marked, ModelBuilder& builder);

}  // namespace crewfit
