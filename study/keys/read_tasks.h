#pragma once

#include "core/io/json_reader.h"
#include "study/document/study.h"

namespace crewfit {

constexpr std::size_t task_limit = 2000;
constexpr double longest_wait = 3600.0;

std::vector<TaskSpec> read_tasks(const JsonReader& in);

}  // namespace crewfit
