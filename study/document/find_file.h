#pragma once

#include <functional>

#include "study/document/study.h"

namespace crewfit {

/// The smart objects that ship.
Path library_folder();

/// Beside the study, or else under one of its asset folders or of `more`, or else in the library. `is_known` accepts a
/// file that has been read before, though it is no longer there.
Result<Path> find_file(const Study& study, const Reference& file, const std::vector<Path>& more = {},
                       const std::function<bool(const Path&)>& is_known = {});

/// An error at the place in the study that a reference came from.
Error error_at(const Study& study, const Origin& origin, std::string what);

}  // namespace crewfit
