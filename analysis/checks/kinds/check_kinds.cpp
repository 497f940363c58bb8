#include <vector>

#include "analysis/checks/check_kind.h"

// A row for each kind of check. The assessment methods follow them.
#define CREWFIT_CHECK_KINDS(ROW) \
  ROW(reach_kind)                \
  ROW(see_kind)                  \
  ROW(over_nose_kind)            \
  ROW(clear_view_kind)           \
  ROW(eye_distance_kind)         \
  ROW(clear_kind)

#define CREWFIT_DECLARE(kind) extern const CheckKind kind;
#define CREWFIT_ADDRESS(kind) &(kind),

namespace crewfit {

CREWFIT_CHECK_KINDS(CREWFIT_DECLARE)

std::span<const CheckKind* const> check_kinds() {
  static const std::vector<const CheckKind*> all = [] {
    std::vector<const CheckKind*> kinds{CREWFIT_CHECK_KINDS(CREWFIT_ADDRESS)};
    for (const ScoreMethod method : all_methods) kinds.push_back(&score_kind(method));
    return kinds;
  }();
  return all;
}

}  // namespace crewfit
