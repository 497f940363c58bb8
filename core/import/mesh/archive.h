#pragma once

#include <memory>

#include "core/import/source_file.h"

struct zip;

namespace crewfit {

constexpr std::uintmax_t unpacked_size_limit = 2048 * megabyte;

bool is_zipped(std::string_view bytes);

/// Reads a zip file from bytes that must outlive it. An archive that would unpack beyond the size limit, or that has
/// paths outside itself, is refused before anything is unpacked.
class Archive {
 public:
  explicit Archive(std::string_view bytes, std::uintmax_t size_limit = unpacked_size_limit);

  /// Unpacks one file. `name` is relative to the archive's root, and case-insensitive.
  std::string read(std::string_view name) const;
  bool has(std::string_view name) const;

  /// Throws if any file is damaged.
  void verify() const;

  /// The name of the one file with this extension.
  std::string only_file(std::string_view extension) const;

 private:
  std::int64_t index_of(std::string_view name) const;

  std::unique_ptr<zip, void (*)(zip*)> zip_;
  std::vector<std::string> names_;
};

}  // namespace crewfit
