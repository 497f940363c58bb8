#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>

struct aiNode;

namespace crewfit {

/// Pairs of a part's name (empty if unknown) and a description of its unread geometry.
using Omissions = std::set<std::pair<std::string, std::string>>;

/// Finds the surfaces and solids that assimp skips, by scanning the file and assimp's log.
Omissions omissions_of_assimp(std::string_view extension, std::string_view bytes, std::span<const std::string> log,
                              const aiNode& root);

}  // namespace crewfit
