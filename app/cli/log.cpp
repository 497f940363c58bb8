#include "app/cli/log.h"

#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <iostream>

namespace crewfit {

void start_logging() {
  auto logger = std::make_shared<spdlog::logger>("crewfit", std::make_shared<spdlog::sinks::stderr_color_sink_mt>());
  logger->set_pattern("%^%l%$: %v");
  spdlog::set_default_logger(std::move(logger));
}

void log_error(const Error& error) { spdlog::error("{}", error.message()); }
void log_warning(const Error& warning) { spdlog::warn("{}", warning.message()); }
void print(std::string_view text) { std::cout << text << std::flush; }

}  // namespace crewfit
