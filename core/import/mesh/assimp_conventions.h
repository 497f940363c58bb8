#pragma once

#include <assimp/scene.h>

#include "core/import/model_builder.h"

namespace crewfit {

/// Notes the unit and up axis that the file states. Returns whether assimp has put its own conversion on the root.
bool read_conventions(std::string_view extension, std::string_view bytes, const aiScene& scene, Model& model);

/// assimp's IFC reader turns the root to y up, and scales it to metres. This notes both, and gives the inverse.
Affine undo_ifc_conversion(const aiScene& scene, Model& model);

}  // namespace crewfit
