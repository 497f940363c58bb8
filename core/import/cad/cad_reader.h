#pragma once

#include "core/import/model_builder.h"

namespace crewfit {

/// Picks a reader by the extension. These may abort or hang on a damaged file: call them only in the importer program.
Model read_cad(SourceFile source);

void read_step(const SourceFile& source, ModelBuilder& builder);
void read_iges(const SourceFile& source, ModelBuilder& builder);
void read_vrml(const SourceFile& source, ModelBuilder& builder);

/// A folder for libraries that can read only from disk. The destructor removes it and its contents.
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
