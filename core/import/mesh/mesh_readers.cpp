#include "core/import/mesh/mesh_readers.h"

#include "core/base/units.h"
#include "core/import/mesh/assimp_reader.h"

namespace crewfit {

Model read_mesh_file(SourceFile source) {
  const std::string extension = extension_of(source.path);
  if (extension == ".3mf") return read_3mf(source);
  if (extension == ".3dxml") return read_3dxml(source);
  if (extension == ".amf") return read_amf(source);
  if (extension == ".gltf" || extension == ".glb" || extension == ".vrm")
    if (std::optional<Model> model = read_gltf(source)) return std::move(*model);
  return read_with_assimp(std::move(source));
}

double metres_per_printing_unit(std::string_view unit) {
  if (unit == "micron") return 1e-6;
  const std::optional<double> metres = metres_per(unit.empty() ? "mm" : unit);
  if (!metres) refuse(R"(its unit, "{}", is not one that the format has)", unit);
  return *metres;
}

std::vector<Vec3f> as_vectors(std::span<const double> numbers) {
  if (numbers.size() % 3 != 0) refuse("a list of points has {} numbers, which is no multiple of 3", numbers.size());
  std::vector<Vec3f> vectors;
  vectors.reserve(numbers.size() / 3);
  for (std::size_t i = 0; i < numbers.size(); i += 3) vectors.emplace_back(Vec3(&numbers[i]).cast<float>());
  return vectors;
}

Affine affine_from_columns(std::span<const double> numbers) {
  Affine affine = Affine::Identity();
  if (numbers.empty()) return affine;
  if (numbers.size() != 12) refuse("a placement has {} numbers, and must have 12", numbers.size());
  affine.affine() = Eigen::Map<const Eigen::Matrix<double, 3, 4>>(numbers.data());
  return affine;
}

}  // namespace crewfit
