#pragma once

#include "core/import/model_builder.h"

namespace crewfit {

/// By the file's extension. They may abort or hang on a damaged file: call them only in the importer program.
Model read_cad(SourceFile source);

void read_step(const SourceFile& source, ModelBuilder& builder);
void read_iges(const SourceFile& source, ModelBuilder& builder);
void read_vrml(const SourceFile& source, ModelBuilder& builder);

/// For the libraries that read only files. It is removed with all that it holds.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  Path write(const std::string& name, std::string_view bytes) const;

  const Path path;
};

}  // namespace crewfit
