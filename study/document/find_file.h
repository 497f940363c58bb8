#pragma once

#include <functional>

#include "study/document/study.h"

namespace crewfit {

/// The folder of the built-in smart-object library.
Path library_folder();

/// Searches the study's folder, its asset folders, `more` and the library, in that order. `is_known` lets a cached file
/// be found after it has gone from the disk.
Result<Path> find_file(const Study& study, const Reference& file, const std::vector<Path>& more = {},
                       const std::function<bool(const Path&)>& is_known = {});

/// An error located at `origin` in the study file.
Error error_at(const Study& study, const Origin& origin, std::string what);

/// A file of requirements, which may also be one that ships with Crewfit.
Result<Path> requirements_file(const Study& study, const Reference& name);

}  // namespace crewfit
