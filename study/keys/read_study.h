#pragma once

#include "study/document/study.h"

namespace crewfit {

constexpr std::uintmax_t study_size_limit = 32 * megabyte;

/// Checks each value by itself. What names refer to is checked when the study is compiled.
Result<Study> read_study(const Path& file, const AssetFolders& assets = {});
Result<Study> parse_study(std::string_view bytes, const Path& file, const AssetFolders& assets = {});

}  // namespace crewfit
