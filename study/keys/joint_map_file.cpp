#include "study/keys/joint_map_file.h"

#include "study/keys/declarations.h"

namespace crewfit {
namespace {

void map_file_keys(Keys& keys, JointMapSpec& map) {
  version_key(keys, false);
  joint_map_keys(keys, map);
}

}  // namespace

Result<JointMapSpec> read_joint_map(const Path& file) {
  JointMapSpec map;
  const Result<std::string> bytes = read_file(file, megabyte);
  const Status read = bytes ? Keys::read(*bytes, text_of(file), keys_of(map, map_file_keys)) : bytes.error();
  if (!read) return read.error();
  return map;
}

std::string format_joint_map(const JointMapSpec& map) { return format_json(record_json(map, map_file_keys)); }

}  // namespace crewfit
