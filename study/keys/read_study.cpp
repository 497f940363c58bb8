#include "study/keys/read_study.h"

#include "study/keys/study_keys.h"

namespace crewfit {

Result<Study> parse_study(std::string_view bytes, const Path& file, const AssetFolders& assets) {
  Study study{.file = file, .assets = assets};
  if (const Status read = Keys::read(bytes, text_of(file), keys_of(study, study_keys)); !read) return read.error();
  return study;
}

Result<Study> read_study(const Path& file, const AssetFolders& assets) {
  const Result<std::string> bytes = read_file(file, study_size_limit);
  if (!bytes) return bytes.error();
  return parse_study(*bytes, file, assets);
}

}  // namespace crewfit
