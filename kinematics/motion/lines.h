#pragma once

#include <algorithm>

#include "core/base/text.h"

namespace crewfit {

/// A text file's bytes as UTF-8 in which every line ends with a line feed, as those of old Macs do not.
inline std::string text_in_lines(std::string_view bytes) {
  std::string text = decode_text(bytes);
  if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
  return text;
}

}  // namespace crewfit
