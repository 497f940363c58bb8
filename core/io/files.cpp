#include "core/io/files.h"

#include <fmt/format.h>
#include <uv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>

#include <list>
#include <utility>
#include "core/base/text.h"

namespace crewfit {
namespace {

/// Writes and flushes a file to disk. Returns zero, or a libuv error code.
int write_through(const Path& file, const std::function<std::string_view()>& next) {
  uv_fs_t request;
  const auto finished = [&](int status) {
    uv_fs_req_cleanup(&request);
    return status;
  };
  const int handle = finished(uv_fs_open(nullptr, &request, text_of(file).c_str(),
                                         UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_TRUNC, 0666, nullptr));
  if (handle < 0) return handle;
  int status = 0;
  for (std::string_view bytes = next(); !bytes.empty() && status >= 0;) {
    const auto count = static_cast<unsigned>(std::min<std::size_t>(bytes.size(), 64 * megabyte));
    const uv_buf_t piece = uv_buf_init(const_cast<char*>(bytes.data()), count);
    status = finished(uv_fs_write(nullptr, &request, handle, &piece, 1, -1, nullptr));
    if (status > 0) bytes.remove_prefix(static_cast<std::size_t>(status));
    if (bytes.empty()) bytes = next();
  }
  if (status >= 0) status = finished(uv_fs_fsync(nullptr, &request, handle, nullptr));
  // Some network folders cannot be asked to flush.
  if (status == UV_EINVAL || status == UV_ENOTSUP) status = 0;
  return std::min(status, finished(uv_fs_close(nullptr, &request, handle, nullptr)));
}

/// A temporary file beside its target, which `replace` renames over the target. Otherwise the destructor removes it.
class PendingFile {
 public:
  explicit PendingFile(Path file) : file_(std::move(file)), target_(file_) {}
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile() {
    std::error_code ignored;
    if (!path_.empty()) std::filesystem::remove(path_, ignored);
  }

  /// The file to be replaced, with symbolic links resolved.
  const Path& target() const { return target_; }

  Status write(const std::function<std::string_view()>& next) {
    std::error_code failure;
    if (file_.has_parent_path()) std::filesystem::create_directories(file_.parent_path(), failure);
    if (failure) return refusal(failure.message());

    using std::filesystem::perms;
    std::optional<perms> permissions;
    if (std::filesystem::exists(file_, failure)) {
      if (!std::filesystem::is_regular_file(file_, failure)) return refusal("it is not a file");
      target_ = std::filesystem::canonical(file_, failure);
      permissions = std::filesystem::status(file_, failure).permissions();
      if ((*permissions & (perms::owner_write | perms::group_write | perms::others_write)) == perms::none)
        return refusal("it is read-only");
    }
    path_ = target_;
    path_ += fmt::format(".{}.part", uv_os_getpid());
    if (const int status = write_through(path_, next); status != 0) return refusal(uv_strerror(status));
    if (permissions) std::filesystem::permissions(path_, *permissions, failure);
    return Done{};
  }

  Status replace() {
    std::error_code failure;
    std::filesystem::rename(path_, target_, failure);
    if (failure) return refusal(failure.message());
    path_.clear();
    return Done{};
  }

 private:
  Error refusal(const std::string& cause) const { return {text_of(file_), "", "cannot be written: " + cause}; }

  Path file_;
  Path target_;
  Path path_;
};

Path& stated_program_folder() {
  static Path folder;
  return folder;
}

}  // namespace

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
  return write_pieces(file, [&] { return std::exchange(bytes, {}); });
}

Status write_pieces(const Path& file, const std::function<std::string_view()>& next) {
  PendingFile pending(file);
  const Status written = pending.write(next);
  return written ? pending.replace() : written;
}

Status write_files(const Path& folder, const NamedFiles& files, std::span<const std::string> stale) {
  std::list<PendingFile> pending_files;
  for (const auto& [name, bytes] : files) {
    std::string_view left = bytes;
    if (Status written =
            pending_files.emplace_back(folder / path_from_text(name)).write([&] { return std::exchange(left, {}); });
        !written)
      return written;
  }
  std::error_code ignored;
  if (!pending_files.empty()) std::filesystem::remove(pending_files.back().target(), ignored);
  for (const std::string& name : stale)
    if (std::ranges::count(files, name, &NamedFiles::value_type::first) == 0)
      std::filesystem::remove(folder / path_from_text(name), ignored);
  for (PendingFile& pending : pending_files)
    if (Status replaced = pending.replace(); !replaced) return replaced;
  return Done{};
}

Status check_writable(const Path& file) {
  // Missing folders are not created: a test file is written where the first of them would be.
  std::error_code failure;
  Path tried = file;
  while (tried.has_parent_path() && tried.parent_path() != tried &&
         !std::filesystem::exists(tried.parent_path(), failure))
    tried = tried.parent_path();
  std::string_view bytes = "\n";
  Status written = PendingFile(tried).write([&] { return std::exchange(bytes, {}); });
  return written ? written : Error{text_of(file), "", written.error().what};
}

void set_program_folder(Path folder) { stated_program_folder() = std::move(folder); }

Path program_folder() {
  if (!stated_program_folder().empty()) return stated_program_folder();
  std::array<char, 4096> buffer{};
  std::size_t size = buffer.size();
  if (uv_exepath(buffer.data(), &size) != 0) return ".";
  return path_from_text({buffer.data(), size}).parent_path();
}

Path shipped_path(std::string_view name) {
  const Path beside = program_folder();
  for (const Path& folder : {beside, beside.parent_path() / "share/crewfit", beside.parent_path() / "libexec/crewfit"})
    if (std::error_code ignored; std::filesystem::exists(folder / name, ignored)) return folder / name;
  return beside / name;
}

}  // namespace crewfit
