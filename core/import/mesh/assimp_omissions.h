#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>

struct aiNode;

namespace crewfit {

/// The name of a part, if it is known, and what it has that is not read.
using Omissions = std::set<std::pair<std::string, std::string>>;

/// The surfaces and solids that assimp passes over, found in the file itself and in assimp's log.
Omissions omissions_of_assimp(std::string_view extension, std::string_view bytes, std::span<const std::string> log,
                              const aiNode& root);

}  // namespace crewfit
