#pragma once

#include "core/import/model_builder.h"

namespace crewfit {

/// By the file's extension. They may abort or hang on a damaged file: call them only in the importer program.
Model read_mesh_file(SourceFile source);

Model read_3mf(const SourceFile& source);
Model read_3dxml(const SourceFile& source);
Model read_amf(const SourceFile& source);

/// Nothing for version 1, which assimp reads.
std::optional<Model> read_gltf(const SourceFile& source);

/// Of a unit as 3MF and AMF name it. Their default is the millimetre.
double metres_per_printing_unit(std::string_view unit);

/// Twelve numbers: where the x, y and z axes go, and then the origin. With none, nothing moves.
Affine affine_from_columns(std::span<const double> numbers);

}  // namespace crewfit
