#pragma once

#include <fmt/format.h>

#include <stdexcept>

#include "core/io/files.h"

// Readers in core/import throw on a bad file, as the libraries that they call do.

namespace crewfit {

struct SourceFile {
  Path path;
  std::string bytes;
  std::string encoding;  ///< The code page of its names, if the user has stated one.
};

template <typename... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> cause, Arguments&&... arguments) {
  throw std::runtime_error(fmt::format(cause, std::forward<Arguments>(arguments)...));
}

template <typename T>
T value_of(Result<T> result) {
  if (!result) refuse("{}", result.error().what);
  return std::move(*result);
}

}  // namespace crewfit
