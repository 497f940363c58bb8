#pragma once

#include <optional>
#include <string_view>

#include "core/io/files.h"
#include "kinematics/anthropometry/dimensions.h"

namespace crewfit {

/// Strips a leading number, as in "D01_Stature", and expands an NHANES variable code.
std::string_view plain_column_name(std::string_view name);

std::optional<std::size_t> dimension_of_column(std::string_view name);

/// The columns that are not body dimensions.
enum class SurveyColumn : std::uint8_t { subject, sex, sample_weight, age };
std::optional<SurveyColumn> other_column(std::string_view name);

/// Parses "F", "women" and the like.
std::optional<Sex> sex_from_word(std::string_view word);

/// The sex that a word in the sheet's name gives, or else one in the file's name.
std::optional<Sex> sex_of_table(const Path& file, const std::string& sheet);

/// The age in "34", or the top of a band such as "10-14". Returns 0 for no age, or for an open-ended band.
double oldest_age_in(std::string_view cell);

/// An empty cell, "NA" and the like.
bool means_missing(std::string_view cell);

}  // namespace crewfit
