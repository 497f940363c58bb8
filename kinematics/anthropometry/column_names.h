#pragma once

#include <optional>
#include <string_view>

#include "core/io/files.h"
#include "kinematics/anthropometry/dimensions.h"

namespace crewfit {

/// Without a leading number, as in "D01_Stature", and with a code of NHANES written out.
std::string_view plain_column_name(std::string_view name);

std::optional<std::size_t> dimension_of_column(std::string_view name);

/// The columns that are no dimension.
enum class SurveyColumn : std::uint8_t { subject, sex, sample_weight, age };
std::optional<SurveyColumn> other_column(std::string_view name);

/// From "F", "women" and the like.
std::optional<Sex> sex_from_word(std::string_view word);

/// From such a word in the name of the sheet, or else of the file.
std::optional<Sex> sex_of_table(const Path& file, const std::string& sheet);

/// Of "34", or of a band such as "10-14". It is 0 where there is none, or the band has no end.
double oldest_age_in(std::string_view cell);

/// An empty cell, "NA" and the like.
bool means_missing(std::string_view cell);

}  // namespace crewfit
