#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/cli/command_help.h"
#include "kinematics/capture/cut.h"
#include "report/pages/report.h"

namespace crewfit {

enum class Outcome : std::uint8_t { passed, failed };
using CommandResult = Result<Outcome>;

struct ReachArguments {
  std::vector<std::string> volumes;
  std::vector<std::string> strategies;
  std::string limb = "right_hand";
  std::string grip = "fingertip";
  std::optional<int> depth;
  std::vector<double> box;
  std::vector<double> direction;
  double load = 0.0;
  double seconds = 0.0;
  bool without_obstacles = false;
  bool is_quick = false;
  double share = 95.0;
  std::vector<std::string> on;
  std::string points;
  bool as_boxes = false;
  bool shows_effort = false;
  std::string slice;
};

struct FitArguments {
  std::vector<std::string> surveys;
  std::optional<std::uint64_t> seed;
  std::optional<double> women;
  std::optional<double> target;
  std::vector<std::string> filters;
  std::vector<std::string> kit;
  std::string against;
  bool is_asked_for = false;
  bool fix = false;
  bool pdf = false;
};

struct RetargetArguments {
  Cut cut;
  std::string keep = "posture";
  std::string map;
  std::string saved_map;
  std::string figure;
};

struct LiveArguments {
  std::vector<std::string> sources;
  std::optional<double> seconds;
  std::string recording;
  std::string study;
  std::string log;
  std::string address = "127.0.0.1";
  int port = 3883;

  std::string device = "vrpn";
  double t_pose_seconds = 3.0;
  bool has_feet = false;
  double noise = 0.001;
  double delay = 0.0;
  double drop_outs = 0.0;
  double lost_bytes = 0.0;
};

/// The parsed command line. Each command reads only the fields of its own options.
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
  std::string encoding;
  std::string survey;
  std::string subject;
  std::optional<double> percentile;
  std::vector<std::string> settings;
  std::optional<double> boundary;
  std::vector<std::string> dimensions;
  std::size_t sample = 0;
  std::uint64_t seed = 1;

  ReachArguments reach;
  FitArguments fit;
  RetargetArguments retarget;
  LiveArguments live;
  bool vision = false;
  std::string score;
  bool proposes_map = false;
  std::vector<CommandHelp> commands;

  std::vector<Path> asset_folders() const;
  Units units_or(Units fallback) const;
};

CommandResult run_command(const Arguments& arguments);
CommandResult export_command(const Arguments& arguments);
CommandResult reach_command(const Arguments& arguments);
CommandResult fit_command(const Arguments& arguments);
CommandResult sweep_command(const Arguments& arguments);
CommandResult retarget_command(const Arguments& arguments);
CommandResult track_command(const Arguments& arguments);
CommandResult serve_command(const Arguments& arguments);
CommandResult simulate_command(const Arguments& arguments);
CommandResult inspect_command(const Arguments& arguments);
CommandResult inspect_survey(const Arguments& arguments);
CommandResult body_command(const Arguments& arguments);
CommandResult people_command(const Arguments& arguments);
CommandResult population_command(const Arguments& arguments);
CommandResult generate_command(const Arguments& arguments);

/// Opens the window or, with no study and no display, writes the example's report.
CommandResult open_command(const Arguments& arguments);

}  // namespace crewfit
