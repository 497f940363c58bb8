#include "core/import/mesh/archive.h"

#include <zip.h>

#include <algorithm>

#include "core/base/text.h"

namespace crewfit {
namespace {

zip* open_archive(std::string_view bytes) {
  zip_error_t error;
  zip_error_init(&error);
  zip_source_t* const source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, &error);
  zip* const archive = zip_open_from_source(source, ZIP_RDONLY, &error);
  const std::string cause = zip_error_strerror(&error);
  zip_error_fini(&error);
  if (archive != nullptr) return archive;
  zip_source_free(source);
  refuse("cannot be read as a zip archive; it may be damaged, cut off or locked with a password ({})", cause);
}

std::string inner_path(std::string_view name) {
  const std::string path = text_of(path_from_text(name).lexically_normal());
  if (path.starts_with("..") || path.find(':') == 1) refuse(R"(it names "{}", which is outside the archive)", name);
  return lower_case(path.starts_with('/') ? path.substr(1) : path);
}

}  // namespace

bool is_zipped(std::string_view bytes) { return bytes.starts_with("PK"); }

Archive::Archive(std::string_view bytes, std::uintmax_t size_limit) : zip_(open_archive(bytes), zip_discard) {
  std::uintmax_t size = 0;
  for (zip_stat_t entry; zip_stat_index(zip_.get(), names_.size(), 0, &entry) == 0;) {
    if (entry.name[0] == '/') refuse(R"(it names "{}", which is outside the archive)", entry.name);
    names_.push_back(inner_path(entry.name));
    if (entry.size > size_limit - size) refuse("it unpacks to more than the limit of {} MB", size_limit / megabyte);
    size += entry.size;
  }
}

std::int64_t Archive::index_of(std::string_view name) const {
  const auto found = std::ranges::find(names_, inner_path(name));
  return found == names_.end() ? -1 : found - names_.begin();
}

bool Archive::has(std::string_view name) const { return index_of(name) >= 0; }

std::string Archive::read(std::string_view name) const {
  if (!has(name)) refuse(R"(the archive lacks "{}")", name);
  const auto index = static_cast<zip_uint64_t>(index_of(name));
  zip_stat_t entry;
  zip_stat_index(zip_.get(), index, 0, &entry);
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(zip_.get(), index, 0), zip_fclose);
  if (!file) refuse(R"("{}" cannot be unpacked: {})", name, zip_strerror(zip_.get()));
  // Read in chunks, since the size that the archive states may be false.
  std::string bytes;
  std::string piece(1U << 16U, '\0');
  zip_int64_t count = 0;
  while (bytes.size() <= entry.size && (count = zip_fread(file.get(), piece.data(), piece.size())) > 0)
    bytes.append(piece, 0, static_cast<std::size_t>(count));
  if (count != 0 || bytes.size() != entry.size) refuse(R"("{}" in the archive is damaged)", name);
  return bytes;
}

void Archive::verify() const {
  for (const std::string& name : names_) std::ignore = read(name);
}

std::string Archive::only_file(std::string_view extension) const {
  std::vector<std::string> found;
  std::ranges::copy_if(names_, std::back_inserter(found), [&](const std::string& name) {
    return name.ends_with(extension) && !name.starts_with("__macosx/");
  });
  if (found.size() != 1) refuse("the archive holds {} {} files, and must hold one", found.size(), extension);
  return found.front();
}

}  // namespace crewfit
