#include "app/cli/command_line.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <iostream>

#include "app/cli/commands.h"
#include "app/cli/log.h"
#include "core/base/parallel.h"
#include "core/base/text.h"

namespace crewfit {
namespace {

constexpr const char* population_help = "us_army (the default), us_civilians, a model file or a table";

constexpr int bad_input = 2;

using Command = CommandResult (*)(const Arguments&);

CLI::IsMember one_of(std::span<const std::string_view> names) {
  return CLI::IsMember(std::vector<std::string>(names.begin(), names.end()));
}

void add_study_options(CLI::App& command, Arguments& arguments) {
  command.add_option("--assets", arguments.assets, "A folder to look in for files that are not beside the study")
      ->type_name("DIR")
      ->allow_extra_args(false);
  command.add_option("--threads", arguments.threads, "Use at most this many threads")->check(CLI::Range(1, 4096));
}

void add_reach_options(CLI::App& command, Arguments& arguments) {
  ReachArguments& reach = arguments.reach;
  command.add_option("study", arguments.input, "The study file")->required();
  CLI::Option* const own =
      command.add_option("--volume", reach.volumes, "One of the study's own; may be repeated")->allow_extra_args(false);
  for (CLI::Option* const option :
       {command.add_option("--who", arguments.who, "The crew member"),
        command.add_option("--limb", reach.limb)->check(one_of(volume_limb_names))->capture_default_str(),
        command.add_option("--grip", reach.grip)->check(one_of(std::span(grip_names).first(3)))->capture_default_str(),
        command.add_option("--strategy", reach.strategies, "As in a check, unless given; may be repeated")
            ->allow_extra_args(false),
        command.add_option("--box", reach.box, "Look only between these corners")
            ->type_name("X,Y,Z,X,Y,Z")
            ->delimiter(',')
            ->expected(6),
        command.add_option("--direction", reach.direction, "The hand must point this way")
            ->type_name("X,Y,Z")
            ->delimiter(',')
            ->expected(3),
        command.add_option("--load", reach.load, "Kilograms in the hand")->check(CLI::Range(0.0, 200.0)),
        command.add_option("--seconds", reach.seconds, "How long the reach is held")->check(CLI::Range(0.0, 36'000.0)),
        command.add_flag("--no-obstacles", reach.without_obstacles,
                         "Only the floor and the body itself are in the way"),
        command.add_flag("--quick", reach.is_quick, "Try no other lean or wrist: faster, with larger shadows"),
        command.add_option("--sample", arguments.sample, "Try this many synthetic people in their place")
            ->check(CLI::Range(1, 100'000)),
        command.add_option("--on", reach.on, "Paint these parts, as object/pattern; may be repeated")
            ->allow_extra_args(false)})
    option->excludes(own);
  command.add_option("--share", reach.share, "The per cent of them who must reach")
      ->check(CLI::Range(0.1, 100.0))
      ->capture_default_str()
      ->needs("--sample");
  command.add_option("--sex", arguments.sex)->check(one_of(sex_names))->needs("--sample");
  command.add_option("--seed", arguments.seed)->needs("--sample");
  command.add_option("--depth", reach.depth, "How often the box is halved: 6, or 4 with --sample")
      ->check(CLI::Range(0, 20));
  command.add_option("--points", reach.points, "A table of x, y and z: which are in it?")->type_name("FILE");
  command.add_option("--out", arguments.out, "A .stl, .obj, .glb or .png file to write")->type_name("FILE");
  command.add_option("--view", arguments.view, "Where a picture is taken from, as for export");
  command.add_option("--size", arguments.size, "A picture's size in pixels")->capture_default_str();
  command.add_flag("--boxes", reach.as_boxes, "Picture the tree's boxes");
  command.add_flag("--effort", reach.shows_effort, "Shade a picture by effort");
  command.add_option("--slice", reach.slice, "Picture a slice, such as z=0.9");
}

void add_trial_options(CLI::App& command, Arguments& arguments) {
  FitArguments& fit = arguments.fit;
  command.add_option("study", arguments.input, "The study file")->required();
  command.add_option("--out", arguments.out, "The folder to write to")->type_name("DIR")->required();
  command.add_option("--who", arguments.who, "The crew member whose place they take");
  command.add_option("--survey", fit.surveys, "A table of measured people; may be repeated")
      ->type_name("FILE")
      ->allow_extra_args(false);
  command.add_option("--sample", arguments.sample, "Try this many synthetic people")
      ->check(CLI::Range(1, 500'000))
      ->excludes("--survey");
  command.add_option("--seed", fit.seed, "The same seed draws the same people");
  command.add_option("--sex", arguments.sex, "Try one sex only; rows with none are taken to be of it")
      ->check(one_of(sex_names));
  command.add_option("--women", fit.women, "Their per cent of a sample, and of the figures for all")
      ->check(CLI::Range(0.0, 100.0));
  command
      .add_option("--filter", fit.filters, "Try only those within a range, such as stature=1.6m..1.9m; may be repeated")
      ->allow_extra_args(false);
  command.add_option("--kit", fit.kit, "Instead of the member's, such as helmet=30mm; may be repeated")
      ->allow_extra_args(false);
  command.add_option("--population", arguments.population, population_help)->type_name("NAME");
}

void add_sweep_options(CLI::App& command, Arguments& arguments) {
  add_trial_options(command, arguments);
  command
      .add_option("--set", arguments.settings,
                  "Such as /objects/0/position/2=0.3,0.4 or =0.3..0.5:0.05; may be repeated")
      ->type_name("POINTER=VALUES")
      ->required()
      ->allow_extra_args(false);
  command.add_flag("--fit", arguments.fit.is_asked_for, "Try the people of the study's fit trial, and not its crew");
}

void add_fit_options(CLI::App& command, Arguments& arguments) {
  FitArguments& fit = arguments.fit;
  add_trial_options(command, arguments);
  command.add_option("--target", fit.target, "The per cent of women and of men who must pass")
      ->check(CLI::Range(1.1, 100.0));
  command.add_flag("--fix", fit.fix, "Search the study's changes for the least that meets the target");
  command.add_option("--against", fit.against, "Another design: who gains and who loses in this one?")
      ->type_name("STUDY");
  command.add_flag("--pdf", fit.pdf, "Write report.pdf too");
}

void add_retarget_options(CLI::App& command, Arguments& arguments) {
  RetargetArguments& retarget = arguments.retarget;
  command.add_option("file", arguments.input, "C3D, TRC, MVNX, AMC or BVH, or glTF or FBX with an animation")
      ->required();
  command.add_option("--out", arguments.out, "A .csv, .bvh, .glb, .mp4, .png or .obj file to write")->type_name("FILE");
  command.add_option("--sex", arguments.sex)->check(one_of(sex_names));
  command.add_option("--percentile", arguments.percentile, "Of stature; the performer's size, unless given")
      ->check(CLI::Range(0.1, 99.9))
      ->needs("--sex");
  command.add_option("--keep", retarget.keep, "The joints' angles, or where the hands and feet were")
      ->check(one_of(retarget_mode_names))
      ->capture_default_str();
  command.add_option("--from", retarget.cut.from, "Seconds into the file")->check(CLI::Range(0.0, 1e6));
  command.add_option("--to", retarget.cut.to)->check(CLI::Range(0.0, 1e6));
  command.add_option("--loops", retarget.cut.loops)->check(CLI::Range(1, 1000));
  command.add_option("--map", retarget.map, "A joint map that corrects what is found")->type_name("FILE");
  command.add_option("--save-map", retarget.saved_map, "Write the joints or markers, units and up axis that were used")
      ->type_name("FILE");
  command.add_option("--figure", retarget.figure, "A rigged glTF figure to picture instead of the skin")
      ->type_name("FILE");
  command.add_option("--time", arguments.time, "A still's instant; the end, unless given")
      ->check(CLI::NonNegativeNumber);
  command.add_option("--strip", arguments.strip, "Put this many instants in one picture")->check(CLI::Range(2, 48));
  command.add_option("--view", arguments.view, "Where a picture is taken from, as for export");
  command.add_option("--size", arguments.size, "A picture's size in pixels")->capture_default_str();
}

void add_live_options(CLI::App& track, CLI::App& serve, CLI::App& simulate, Arguments& arguments) {
  LiveArguments& live = arguments.live;
  track.add_option("--source", live.sources, "flock:PORT, polhemus:PORT, vrpn:NAME@HOST:PORT, vmc:PORT or file:FILE")
      ->required()
      ->expected(1);
  track.add_option("--record", live.recording, "Write the sensor table as it comes")->type_name("FILE");
  track.add_option("--out", arguments.out, "Write the joint table of a body that is fitted to the operator")
      ->type_name("FILE");
  track.add_option("--study", live.study, "Drive a member of this study, and list what they reach, miss and bump")
      ->type_name("FILE");
  track.add_option("--log", live.log, "Write that list as a table")->type_name("FILE")->needs("--study");
  serve.add_option("--source", live.sources, "As for track; each is the next of Tracker0, Tracker1 and so on")
      ->required()
      ->allow_extra_args(false);
  serve.add_option("--listen", live.address, "0.0.0.0 lets other machines connect")->capture_default_str();
  serve.add_option("--port", live.port, "0 takes any that is free")->check(CLI::Range(0, 65535))->capture_default_str();
  simulate.add_option("file", arguments.input, "A capture; without one, a short walk and two reaches");
  simulate.add_option("--as", live.device, "flock, polhemus, vrpn:PORT or vmc:PORT")->capture_default_str();
  simulate.add_option("--out", arguments.out, "Write a sensor table instead")->type_name("FILE")->excludes("--as");
  simulate.add_option("--t-pose", live.t_pose_seconds, "How long it opens with one")
      ->check(CLI::Range(0.0, 600.0))
      ->capture_default_str();
  simulate.add_flag("--feet", live.has_feet, "Six sensors, and not four");
  simulate.add_option("--noise", live.noise, "Metres along each axis")
      ->check(CLI::Range(0.0, 0.1))
      ->capture_default_str();
  simulate.add_option("--delay", live.delay, "Seconds")->check(CLI::Range(0.0, 10.0));
  simulate.add_option("--drop-outs", live.drop_outs, "For each sensor and second")->check(CLI::Range(0.0, 100.0));
  simulate.add_option("--lost-bytes", live.lost_bytes, "Their share, on a serial line")->check(CLI::Range(0.0, 1.0));
  simulate.add_option("--seed", arguments.seed);
  simulate.add_option("--study", live.study, "Sit in a member's seat, and work three of their controls")
      ->type_name("FILE")
      ->excludes("file")
      ->excludes("--feet");
  for (CLI::App* const command : {&track, &simulate})
    command->add_option("--who", arguments.who, "Which member; the first, unless given")->needs("--study");
  for (CLI::App* const command : {&track, &serve, &simulate})
    command->add_option("--seconds", live.seconds, "Stop after this long; otherwise at Ctrl+C")
        ->check(CLI::PositiveNumber);
}

std::vector<std::pair<CLI::App*, Command>> add_commands(CLI::App& app, Arguments& arguments) {
  const auto add = [&](const char* name, const char* description) {
    CLI::App* const command = app.add_subcommand(name, description);
    command->add_flag("--json", arguments.json, "Print one JSON object");
    add_study_options(*command, arguments);
    return command;
  };

  CLI::App* const run = add("run", "Run a study's checks, and write results.json and report.html");
  run->add_option("study", arguments.input, "The study file")->required();
  run->add_option("--out", arguments.out, "The folder to write to")->type_name("DIR")->required();
  run->add_flag("--pdf", arguments.fit.pdf, "Write report.pdf too");
  run->add_option("--against", arguments.fit.against, "Another design: write comparison.html too")->type_name("STUDY");

  CLI::App* const exporter =
      add("export", "Write an instant (.png, .obj) or the whole timeline (.csv, .bvh, .glb, .mp4)");
  exporter->add_option("study", arguments.input, "The study file")->required();
  exporter->add_option("--out", arguments.out, "The file to write")->type_name("FILE")->required();
  exporter->add_option("--time", arguments.time, "The instant, in seconds; the end, unless given")
      ->check(CLI::NonNegativeNumber);
  exporter->add_option("--who", arguments.who, "Picture this crew member alone; whose check or .bvh is meant");
  exporter->add_option("--check", arguments.check, "Show this check's reach instead of the starting posture");
  exporter->add_option(
      "--view", arguments.view,
      fmt::format("Where a picture is taken from: {}, or one of the study's views", fmt::join(viewpoint_names, ", ")));
  exporter->add_option("--size", arguments.size, "A picture's size in pixels")->capture_default_str();
  exporter->add_option("--strip", arguments.strip, "Put this many instants of the timeline in one picture")
      ->check(CLI::Range(2, 48));
  exporter->add_flag("--vision", arguments.vision, "Draw vision cones and blind zones in a picture");
  exporter
      ->add_option("--score", arguments.score,
                   "Colour a picture by this method; without --time, a still is of its worst moment")
      ->check(one_of(method_names));
  exporter->add_flag("--traces", arguments.traces, "Draw the paths of the pelvis, hands and feet");
  exporter->add_flag("--envelopes", arguments.envelopes, "Draw the hands' reach envelopes in a picture");

  CLI::App* const reach = add("reach", "Find all that a hand, a foot or a knee can reach");
  add_reach_options(*reach, arguments);

  CLI::App* const fit = add("fit", "Try a whole population in one member's place");
  add_fit_options(*fit, arguments);

  CLI::App* const sweep = add("sweep", "Run every combination of some values of a study, for its crew or a population");
  add_sweep_options(*sweep, arguments);

  CLI::App* const retarget = add("retarget", "Put captured motion on a body, and clean it up");
  add_retarget_options(*retarget, arguments);

  CLI::App* const track = add("track", "Follow an operator's sensors");
  CLI::App* const serve = add("serve", "Give trackers' latest samples to any VRPN clients");
  CLI::App* const simulate = add("simulate", "Play a motion as a tracker would send it");
  add_live_options(*track, *serve, *simulate, arguments);

  CLI::App* const inspect = add("inspect", "Describe a mesh or CAD file, a capture or a survey");
  inspect->add_option("file", arguments.input, "The file")->required();
  inspect->add_option("--encoding", arguments.encoding, "The code page of a mesh's names, such as cp1251")
      ->type_name("NAME")
      ->check([](const std::string& name) { return is_an_encoding(name) ? "" : "there is no such code page"; });
  inspect->add_flag("--propose-map", arguments.proposes_map,
                    "Write a guess at a survey's own column names and codes beside it");

  CLI::App* const population = add("population", "Fit a population model to surveys or summaries");
  population->add_option("surveys", arguments.inputs, "Tables of measured people, or of means and deviations")
      ->required();
  population->add_option("--out", arguments.out, "The model file to write")->type_name("FILE")->required();
  population->add_option("--sex", arguments.sex, "The sex of those whom the surveys give none")
      ->check(one_of(sex_names));

  CLI::App* const body = add("body", "Print a body's dimensions, their percentiles, and what the manikin measures");
  body->add_option("study", arguments.input, "A study, for one of its crew");
  body->add_option("--who", arguments.who, "Which of its crew");
  body->add_option("--percentile", arguments.percentile, "Of stature");
  body->add_option("--set", arguments.settings, "Any key of a study's body, such as stature=1620mm or weightkg=70")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false);
  body->add_option("--survey", arguments.survey, "A table of measured people")->type_name("FILE");
  body->add_option("--subject", arguments.subject, "One of them");

  CLI::App* const people = add("people", "Write a boundary family or synthetic people as a survey file");
  people->add_option("--boundary", arguments.boundary, "The per cent of each sex that the family spans")
      ->type_name("SHARE");
  people->add_option("--dimensions", arguments.dimensions, "What it spans them on, with commas between")
      ->delimiter(',')
      ->needs("--boundary");
  people->add_option("--sample", arguments.sample, "Draw this many people")
      ->type_name("N")
      ->check(CLI::Range(1, 500'000));
  people->add_option("--seed", arguments.seed, "The same seed draws the same people")->capture_default_str();
  people->add_option("--out", arguments.out, "The .csv file to write")->type_name("FILE")->required();
  for (CLI::App* const command : {body, people}) {
    command->add_option("--sex", arguments.sex)->check(one_of(sex_names));
    command->add_option("--population", arguments.population, population_help)->type_name("NAME");
  }

  CLI::App* const generate =
      app.add_subcommand("generate", "Print a JSON Schema, the manual page or the shell's completion");
  generate->add_option("what", arguments.input)
      ->check(CLI::IsMember({"study-schema", "object-schema", "requirements-schema", "manual-page", "bash-completion"}))
      ->required();
  generate->add_option("--out", arguments.out, "Write it to a file instead")->type_name("FILE");

  for (CLI::App* const command : {run, exporter, body, reach, fit, retarget})
    command->add_option("--units", arguments.units, "For lengths in text and pictures; JSON and tables stay in metres")
        ->check(one_of(units_names));
  return {{run, run_command},         {body, body_command},        {people, people_command},
          {exporter, export_command}, {inspect, inspect_command},  {population, population_command},
          {reach, reach_command},     {fit, fit_command},          {retarget, retarget_command},
          {track, track_command},     {serve, serve_command},      {simulate, simulate_command},
          {sweep, sweep_command},     {generate, generate_command}};
}

CommandHelp help_of(const CLI::App& command) {
  CommandHelp help{command.get_parent() == nullptr ? "" : command.get_name(), command.get_description()};
  for (const CLI::Option* const option : command.get_options()) {
    if (option == command.get_help_ptr()) continue;
    // CLI11 gives the type as, for example, "TEXT:{female,male}".
    const std::string type = option->get_type_name();
    std::string name = option->get_name();
    if (option->get_positional())
      std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::toupper(letter); });
    const bool takes_value = !option->get_positional() && option->get_expected_max() > 0;
    help.options.push_back({name,
                            takes_value ? type.substr(0, type.find(':')) : "",
                            {},
                            option->get_description(),
                            option->get_required()});
    if (const std::size_t open = type.find('{'); open != std::string::npos)
      for (const std::string_view word : split(std::string_view(type).substr(open + 1, type.find('}') - open - 1), ','))
        help.options.back().choices.emplace_back(word);
  }
  return help;
}

/// A first word that is neither a command nor a file is more likely a misspelt command than a missing study.
std::optional<Error> misspelt_command(const CLI::App& app, const std::string& word) {
  std::error_code ignored;
  if (word.empty() || word.find_first_of("./\\") != std::string::npos ||
      std::filesystem::exists(path_from_text(word), ignored))
    return std::nullopt;
  std::vector<std::string> names;
  for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
  return Error{.what = "there is no command \"" + word + "\"" + suggestion(word, names)};
}

/// Finds an output file that cannot be written, so that the command can fail before doing its work.
std::optional<Error> unwritable_output(Command command, const Arguments& arguments) {
  if (arguments.out.empty()) return std::nullopt;
  const Path out = path_from_text(arguments.out);
  std::vector<Path> files{out};
  if (command == run_command)
    files = {out / "results.json", out / "report.html", out / "scores.csv", out / "angles.csv"};
  if (command == fit_command)
    files = {out / "results.json", out / "report.html", out / "people.csv", out / "details.csv"};
  if (command == sweep_command) files = {out / "results.json", out / "report.html", out / "sweep.csv"};
  for (const Path& file : files)
    if (const Status writable = check_writable(file); !writable) return writable.error();
  return std::nullopt;
}

/// Ignores SIGPIPE and SIGXFSZ, so that a failed write is reported as an error and temporary files are removed.
void report_failed_writes() {
#ifndef _WIN32
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
#endif
}

int exit_status(CommandResult result) {
  if (result && !std::cout.flush()) result = Error{"standard output", "", "cannot be written"};
  if (!result) log_error(result.error());
  return result ? static_cast<int>(*result) : bad_input;
}

}  // namespace

std::vector<Path> Arguments::asset_folders() const {
  std::vector<Path> folders;
  std::ranges::transform(assets, std::back_inserter(folders), path_from_text);
  return folders;
}

Units Arguments::units_or(Units fallback) const { return enum_named<Units>(units_names, units).value_or(fallback); }

int run_command_line(int argc, char** argv) {
  start_logging();
  report_failed_writes();
  Arguments arguments;
  CLI::App app("Crewfit: who can work in this space, who cannot, and why.", "crewfit");
  app.set_version_flag("--version", "Crewfit " CREWFIT_VERSION);
  app.footer(
      "Exit status: 0 all passed, 1 a check or task failed, someone does not fit or a trial missed its target, "
      "2 bad input, usage or output.");
  app.add_option("study", arguments.input, "A study or mesh to open in the window");
  add_study_options(app, arguments);
  app.require_subcommand(0, 1);
  const auto commands = add_commands(app, arguments);

  std::optional<CLI::ParseError> misuse;
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& asked) {
    const int status = app.exit(asked);
    return exit_status(static_cast<Outcome>(status));
  } catch (const CLI::ParseError& error) {
    misuse = error;
  }
  std::optional<Error> refusal = app.get_subcommands().empty() ? misspelt_command(app, arguments.input) : std::nullopt;
  if (!refusal && misuse) refusal = Error{.what = std::string(misuse->what()) + "; see --help"};

  Command chosen = open_command;
  for (const auto& [subcommand, command] : commands)
    if (subcommand->parsed()) chosen = command;
  if (chosen == generate_command) {
    arguments.commands.push_back(help_of(app));
    for (const auto& [subcommand, command] : commands) arguments.commands.push_back(help_of(*subcommand));
  }
  if (!refusal) refusal = unwritable_output(chosen, arguments);
  CommandResult result = refusal.value_or(Error{});
  try {
    if (!refusal) with_threads(arguments.threads, [&] { result = chosen(arguments); });
  } catch (const std::bad_alloc&) {
    result = Error{arguments.input, "", "there is not enough memory"};
  }
  return exit_status(result);
}

}  // namespace crewfit
