#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"

namespace crewfit {

using Path = std::filesystem::path;

constexpr std::uintmax_t megabyte = std::uintmax_t{1} << 20U;

/// Paths are UTF-8 with forward slashes wherever they are text. Backslashes are read as slashes.
Path path_from_text(std::string_view text);
std::string text_of(const Path& path);

/// The extension in lower case, with its dot.
std::string extension_of(const Path& path);

/// The size of a regular file that is within the limit.
Result<std::uintmax_t> checked_size(const Path& file, std::uintmax_t size_limit);
Result<std::string> read_file(const Path& file, std::uintmax_t size_limit);

/// Writes a file atomically, even across a power failure, and creates its folder if need be. An existing file keeps its
/// permissions; a read-only one is refused.
Status write_file(const Path& file, std::string_view bytes);

/// As `write_file`, but streamed. `next` returns each piece, and then an empty one.
Status write_pieces(const Path& file, const std::function<std::string_view()>& next);

/// Pairs of a file name and its contents.
using NamedFiles = std::vector<std::pair<std::string, std::string>>;

/// Writes all the files or none: each is on disk before any older one is replaced. Older files named in `stale` are
/// removed. The last file marks the set as complete, so it is absent while the others are being replaced.
Status write_files(const Path& folder, const NamedFiles& files, std::span<const std::string> stale = {});

/// Checks that the file could be written, before long work starts. It leaves nothing behind.
Status check_writable(const Path& file);

/// The folder of the running program.
Path program_folder();

/// For a library that another program loads: says where Crewfit's own programs are. Call it before anything else.
void set_program_folder(Path folder);

/// Finds a helper program or data folder that ships with Crewfit: beside the executable in a build tree, or relative to
/// it in an installed tree.
Path shipped_path(std::string_view name);

}  // namespace crewfit
