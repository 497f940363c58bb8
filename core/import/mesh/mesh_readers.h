#pragma once

#include "core/import/model_builder.h"

namespace crewfit {

/// Picks a reader by the extension. These may abort or hang on a damaged file: call them only in the importer program.
Model read_mesh_file(SourceFile source);

Model read_3mf(const SourceFile& source);
Model read_3dxml(const SourceFile& source);
Model read_amf(const SourceFile& source);

/// Returns nullopt for glTF 1, which assimp reads.
std::optional<Model> read_gltf(const SourceFile& source);

/// Metres in a unit as 3MF and AMF name it. Their default is the millimetre.
double metres_per_printing_unit(std::string_view unit);

/// Groups numbers in threes, and refuses a list that has any left over.
std::vector<Vec3f> as_vectors(std::span<const double> numbers);

/// A transform from twelve numbers: the x, y and z axes, then the origin. An empty list gives the identity.
Affine affine_from_columns(std::span<const double> numbers);

}  // namespace crewfit
