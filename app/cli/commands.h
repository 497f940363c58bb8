#pragma once

#include <optional>
#include <string>
#include <vector>

#include "study/output/report.h"

namespace crewfit {

enum class Outcome : std::uint8_t { passed, failed };
using CommandResult = Result<Outcome>;

/// What the command line gave. Each command reads the fields that it offers.
struct Arguments {
  std::string input;
  std::vector<std::string> inputs;
  std::string out;
  std::vector<std::string> assets;
  bool json = false;
  int threads = 0;
  std::string units;

  std::optional<double> time;
  int strip = 0;
  bool traces = false;
  std::string view = "oblique";
  std::string who;
  std::string check;
  std::string size = "1280x800";
  bool envelopes = false;

  std::string sex;
  std::string population;
  std::string survey;
  std::string subject;
  std::optional<double> percentile;
  std::vector<std::string> settings;
  std::optional<double> boundary;
  std::vector<std::string> dimensions;
  std::size_t sample = 0;
  std::uint64_t seed = 1;

  std::vector<Path> asset_folders() const;
  Units units_or(Units fallback) const;
};

CommandResult run_command(const Arguments& arguments);
CommandResult export_command(const Arguments& arguments);
CommandResult inspect_command(const Arguments& arguments);
CommandResult body_command(const Arguments& arguments);
CommandResult people_command(const Arguments& arguments);
CommandResult population_command(const Arguments& arguments);

/// Opens the window or, with no study and no display, writes the example's report.
CommandResult open_command(const Arguments& arguments);

}  // namespace crewfit
