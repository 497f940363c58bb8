#include "core/import/cad/cad_reader.h"

#include <fmt/ostream.h>

#include <Standard_Failure.hxx>
#include <random>

namespace crewfit {

TemporaryFolder::TemporaryFolder()
    : path(std::filesystem::absolute(std::filesystem::temp_directory_path()) /
           fmt::format("crewfit-{:x}", std::random_device()())) {}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
}

Path TemporaryFolder::write(const std::string& name, std::string_view bytes) const {
  value_of(write_file(path / name, bytes));
  return path / name;
}

Model read_cad(SourceFile source) {
  const std::string extension = extension_of(source.path);
  const bool is_iges = extension.starts_with(".ig");
  ModelBuilder builder(source.path);
  source.bytes = builder.decoded(source.bytes, source.encoding);
  try {
    if (extension == ".wrl" || extension == ".vrml")
      read_vrml(source, builder);
    else
      (is_iges ? read_iges : read_step)(source, builder);
  } catch (const Standard_Failure& failure) {
    refuse("cannot be read as {}; it may be damaged: {}", is_iges ? "IGES" : "STEP", fmt::streamed(failure));
  }
  return std::move(builder.model);
}

}  // namespace crewfit
