#include <fmt/format.h>

#include "app/cli/commands.h"
#include "app/cli/log.h"
#include "core/base/text.h"
#include "kinematics/anthropometry/sampling.h"
#include "report/results/body_sheet.h"
#include "study/keys/declarations.h"
#include "study/keys/read_study.h"

// Flags are turned into the keys of a study's "body" and read as those are, so that the two cannot differ.

namespace crewfit {
namespace {

Json number_or_text(std::string_view text) {
  const std::optional<double> number = parse_number(text);
  return number ? Json(*number) : Json(text);
}

Json body_keys(const Arguments& arguments) {
  Json body = Json::object();
  for (const auto& [key, text] : {std::pair{"sex", &arguments.sex},
                                  {"survey", &arguments.survey},
                                  {"subject", &arguments.subject},
                                  {"population", &arguments.population}})
    if (!text->empty()) body.add(key, *text);
  if (arguments.percentile) body.add("percentile", *arguments.percentile);
  return body;
}

Result<MemberSpec> member_with(const Json& body) {
  std::optional<Error> error;
  const Json keys = Json::object({{"name", "someone"}, {"body", body}});
  MemberSpec member;
  Keys::read(JsonReader(keys, error), keys_of(member, member_keys));
  if (error) return Error{.where = error->where.substr(error->where.find('/') + 1), .what = error->what};
  for (Origin* origin : {&member.body.origin, &member.body.subject.origin}) *origin = {};
  for (std::optional<Reference>* file : {&member.body.survey, &member.body.population})
    if (*file) (*file)->origin = {};
  return member;
}

Result<CompiledBody> body_from_flags(const Arguments& arguments, Assets& assets) {
  Json body = body_keys(arguments);
  for (const std::string& setting : arguments.settings) {
    const std::vector<std::string_view> halves = split(setting, '=');
    if (halves.size() != 2 || body.find(halves[0]) != nullptr)
      return Error{.where = "--set " + setting, .what = "expected NAME=VALUE, once for each name"};
    body.add(halves[0], number_or_text(halves[1]));
  }
  const Result<MemberSpec> member = member_with(body);
  return member ? compile_body({}, *member, assets) : member.error();
}

Result<CompiledBody> body_from_study(const Arguments& arguments, Assets& assets) {
  if (!body_keys(arguments).items.empty() || !arguments.settings.empty())
    return Error{.what = "give a study and --who, or a body's flags, but not both"};
  const Result<Study> study = read_study(path_from_text(arguments.input), {arguments.asset_folders()});
  if (!study) return study.error();
  std::vector<std::string> names;
  for (const MemberSpec& member : study->crew) {
    if (member.name == arguments.who || (arguments.who.empty() && study->crew.size() == 1))
      return compile_body(*study, member, assets);
    names.push_back(member.name);
  }
  return Error{arguments.input, "--who", fmt::format("name one of the crew: {}", fmt::join(names, ", "))};
}

struct GeneratedPeople {
  std::vector<Subject> people;
  Json families = Json::array();
  std::string notes;
};

Status add_people(const Arguments& arguments, Sex sex, Assets& assets, GeneratedPeople& cohort) {
  const std::string_view name = sex_names[index_of(sex)];
  Json body = body_keys({.sex = std::string(name), .population = arguments.population});
  if (arguments.boundary) {
    Json boundary = Json::object({{"share", *arguments.boundary}, {"member", 1}});
    if (!arguments.dimensions.empty())
      boundary.add("dimensions", Json::array_of(arguments.dimensions, std::identity{}));
    body.add("boundary", boundary);
  }
  const Result<MemberSpec> member = member_with(body);
  const Result<CompiledBody> first = member ? compile_body({}, *member, assets) : member.error();
  if (!first) return first.error();
  const Population& population = first->population ? *first->population : shipped_population();

  if (!member->body.boundary) {
    const std::size_t half = (arguments.sample + (sex == Sex::female ? 1 : 0)) / 2;
    const PersonSampler sampler(population, sex);
    for (std::size_t i = 0; i < (arguments.sex.empty() ? half : arguments.sample); ++i)
      cohort.people.push_back({.sex = sex, .dimensions = sampler.draw(arguments.seed, cohort.people.size() + 1)});
    return Done{};
  }
  const BoundaryFamily family =
      boundary_family(population, sex, member->body.boundary->dimensions, member->body.boundary->share / 100);
  for (const Dimensions& dimensions : family.members)
    cohort.people.push_back({.sex = sex, .dimensions = population.of(sex).complete(dimensions)});
  const auto components = static_cast<int>(family.scores_from_dimensions.rows());
  cohort.families.items.push_back(Json::object({{"sex", name},
                                                {"members", family.members.size()},
                                                {"components", components},
                                                {"variance_explained", rounded(family.variance_explained, 4)}}));
  cohort.notes += fmt::format("{}: {} members on {} components, which explain {:.0f}% of the variance\n", name,
                              family.members.size(), components, 100 * family.variance_explained);
  return Done{};
}

}  // namespace

CommandResult body_command(const Arguments& arguments) {
  Assets assets(arguments.asset_folders());
  const Result<CompiledBody> body =
      arguments.input.empty() ? body_from_flags(arguments, assets) : body_from_study(arguments, assets);
  if (!body) return body.error();
  for (const Error& warning : body->warnings) log_warning(warning);
  print(arguments.json ? format_body_json(*body) : format_body_text(*body, arguments.units_or(Units::millimetres)));
  return Outcome::passed;
}

CommandResult people_command(const Arguments& arguments) {
  if (arguments.boundary.has_value() == (arguments.sample > 0))
    return Error{.what = "give either --sample N or --boundary SHARE"};
  Assets assets(arguments.asset_folders());
  GeneratedPeople cohort;
  for (const Sex sex : both_sexes) {
    if (!arguments.sex.empty() && arguments.sex != sex_names[index_of(sex)]) continue;
    if (const Status added = add_people(arguments, sex, assets, cohort); !added) return added.error();
  }
  if (const Status written = write_file(path_from_text(arguments.out), format_people(cohort.people)); !written)
    return written.error();
  print(arguments.json
            ? format_json(Json::object(
                  {{"file", arguments.out}, {"people", cohort.people.size()}, {"families", cohort.families}}))
            : fmt::format("{}Wrote {} people to {}\n", cohort.notes, cohort.people.size(), arguments.out));
  return Outcome::passed;
}

}  // namespace crewfit
