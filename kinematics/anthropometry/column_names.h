#pragma once

#include <optional>
#include <string_view>
#include "kinematics/anthropometry/dimensions.h"

namespace crewfit {

std::optional<std::size_t> dimension_of_column(std::string_view name);

/// The columns that are no dimension.
enum class SurveyColumn : std::uint8_t { subject, sex, sample_weight };
std::optional<SurveyColumn> other_column(std::string_view name);

/// From "F", "women" and the like.
std::optional<Sex> sex_from_word(std::string_view word);

/// An empty cell, "NA" and the like.
bool means_missing(std::string_view cell);

}  // namespace crewfit
