#include "core/io/files.h"

#include <fmt/format.h>
#include <uv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>

#include "core/base/text.h"

namespace crewfit {

Path path_from_text(std::string_view text) {
  std::u8string letters(text.begin(), text.end());
  std::ranges::replace(letters, u8'\\', u8'/');
  return letters;
}

std::string text_of(const Path& path) {
  const std::u8string letters = path.generic_u8string();
  return {letters.begin(), letters.end()};
}

std::string extension_of(const Path& path) { return lower_case(text_of(path.extension())); }

Result<std::uintmax_t> checked_size(const Path& file, std::uintmax_t size_limit) {
  std::error_code failure;
  if (!std::filesystem::exists(file, failure)) return Error{text_of(file), "", "no such file"};
  if (!std::filesystem::is_regular_file(file, failure)) return Error{text_of(file), "", "this is not a file"};
  const std::uintmax_t size = std::filesystem::file_size(file, failure);
  if (failure) return Error{text_of(file), "", failure.message()};
  if (size > size_limit)
    return Error{text_of(file), "", fmt::format("the file is over the limit of {} MB", size_limit / megabyte)};
  return size;
}

Result<std::string> read_file(const Path& file, std::uintmax_t size_limit) {
  const Result<std::uintmax_t> size = checked_size(file, size_limit);
  if (!size) return size.error();
  std::string bytes(*size, '\0');
  std::ifstream in(file, std::ios::binary);
  if (!in.read(bytes.data(), static_cast<std::streamsize>(bytes.size())))
    return Error{text_of(file), "", "cannot be read: " + std::generic_category().message(errno)};
  return bytes;
}

Status write_file(const Path& file, std::string_view bytes) {
  const auto refusal = [&](const std::string& cause) {
    return Error{text_of(file), "", "cannot be written: " + cause};
  };
  std::error_code failure;
  if (file.has_parent_path()) std::filesystem::create_directories(file.parent_path(), failure);
  if (failure) return refusal(failure.message());
  Path target = file;
  if (std::filesystem::exists(file, failure)) {
    if (!std::filesystem::is_regular_file(file, failure)) return refusal("it is not a file");
    target = std::filesystem::canonical(file, failure);
  }

  Path draft = target;
  draft += fmt::format(".{}.part", uv_os_getpid());
  std::ofstream out(draft, std::ios::binary);
  out.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  out.close();
  if (out)
    std::filesystem::rename(draft, target, failure);
  else
    failure = std::error_code(errno != 0 ? errno : EIO, std::generic_category());
  if (!failure) return Done{};
  const std::string cause = failure.message();
  std::filesystem::remove(draft, failure);
  return refusal(cause);
}

Path program_folder() {
  std::array<char, 4096> buffer{};
  std::size_t size = buffer.size();
  if (uv_exepath(buffer.data(), &size) != 0) return ".";
  return path_from_text({buffer.data(), size}).parent_path();
}

}  // namespace crewfit
