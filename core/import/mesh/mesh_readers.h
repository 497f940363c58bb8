#pragma once

#include <cstring>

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

/// The little-endian number at this offset, or zero if the bytes end first.
template <typename T>
double stored_value(std::string_view bytes, std::size_t at) {
  T value = 0;
  if (bytes.size() >= at + sizeof value) std::memcpy(&value, &bytes[at], sizeof value);
  return static_cast<double>(value);
}

/// Groups numbers in threes, and refuses a list that has any left over.
std::vector<Vec3f> as_vectors(std::span<const double> numbers);

/// A transform from twelve numbers: the x, y and z axes, then the origin. An empty list gives the identity.
Affine affine_from_columns(std::span<const double> numbers);

}  // namespace crewfit
