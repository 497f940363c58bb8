#pragma once

#include "study/run/run_study.h"

namespace crewfit {

/// One person's fit, check or task, whose result differs between two designs.
struct Difference {
  enum class Kind : std::uint8_t { loses, gains, only_in_one, margin };
  static constexpr std::array<std::string_view, 4> words{"loses", "gains", "only in one", "same verdict"};

  struct Side {
    std::optional<Verdict> verdict;  ///< Empty if this design lacks it.
    std::string text;
    std::optional<std::size_t> member;
    std::optional<std::size_t> check;
  };

  Kind kind = Kind::only_in_one;
  std::string who;
  std::string what;
  std::array<Side, 2> sides;  ///< Before, and after.
};

/// People and checks are matched by name. Losses come first.
std::vector<Difference> differences_between(const StudyRun& before, const StudyRun& after, Units units);

/// Who gains and who loses, in two sentences.
std::string differences_text(std::span<const Difference> differences);

}  // namespace crewfit
