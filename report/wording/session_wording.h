#pragma once

#include "behaviors/live/session_log.h"
#include "core/base/units.h"
#include "core/io/json.h"

namespace crewfit {

/// What was reached, missed and bumped, under a heading each. Only the last `most` of each are listed.
std::string session_text(const SessionLog& log, Units units,
                         std::size_t most = std::numeric_limits<std::size_t>::max());

/// As CSV, with the columns `event,time,what,with,nearest`.
std::string format_session_table(const SessionLog& log);

/// Adds the lists `reached`, `missed` and `bumped`.
void add_session(Json& out, const SessionLog& log);

}  // namespace crewfit
