#include "study/keys/fit_fields.h"

#include <fmt/format.h>

#include "study/document/find_file.h"
#include "study/keys/check_fields.h"
#include "study/keys/read_study.h"
#include "study/keys/write_fields.h"

namespace crewfit {
namespace {

using namespace writing;

constexpr std::array<std::string_view, 2> group_names{"women", "men"};
constexpr std::size_t change_limit = 24;

FitTarget read_fit_target(const JsonReader& in) {
  const auto share = [](const JsonReader& value) -> std::optional<double> {
    if (!value) return std::nullopt;
    // A target of 0.95 per cent would pass nearly any design.
    if (value.number() <= 1) value.fail("a target is in per cent, such as 95");
    return value.number_in({1, 100}) / 100;
  };
  if (!in.is(Json::Kind::object)) return {share(in), share(in)};
  in.allow_keys({"women", "men"});
  return {share(in["women"]), share(in["men"])};
}

std::vector<FitSpec::Filter> read_filters(const JsonReader& in) {
  in.allow_keys({dimension_names.begin(), dimension_names.end()});
  std::vector<FitSpec::Filter> filters;
  for (const JsonReader& filter : in.members()) {
    const std::size_t dimension = find_dimension(filter.key()).value_or(0);
    filters.push_back({dimension, read_lengths_range(filter)});
    if (!is_weight(dimension) && filters.back().range.high > 10)
      filter.fail("are these millimetres? Lengths are in metres");
  }
  return filters;
}

ChangeSpec read_change(const JsonReader& in, std::set<std::string>& taken) {
  ChangeSpec change{.name = read_new_name(in, taken), .cost = in["cost"].number_in({0.001, 1000}, 1)};
  if (in["travel"]) {
    in.allow_keys({"name", "travel", "end", "by", "cost"});
    change.seat = read_reference(in["travel"]);
    change.end = in.required("end").choice(travel_end_names, std::size_t{0});
  } else {
    in.allow_keys({"name", "move", "along", "by", "cost", "travel"});
    change.move = read_references(in.required("move"));
    if (change.move.empty()) in["move"].fail("name what may be moved");
    change.along = read_direction(in.required("along"));
  }
  const JsonReader by = in.required("by");
  change.range =
      by.is(Json::Kind::array) ? read_lengths_range(by) : Range{std::min(by.length(), 0.0), std::max(by.length(), 0.0)};
  if (!change.range.contains(0)) by.fail("this must hold 0, which is the design as it stands");
  if (change.range.width() > 2) by.fail("a change spans at most 2 m; is this in millimetres?");
  if (in["travel"] && change.range.low < 0) by.fail("travel can only be added");
  return change;
}

Json change_json(const ChangeSpec& change) {
  Json out = Json::object({{"name", change.name}});
  if (change.move.empty()) {
    out.add("travel", change.seat.text);
    out.add("end", travel_end_names[change.end]);
  } else {
    add_references(out, "move", change.move);
    out.add("along", list(change.along));
  }
  out.add("by", range_json(change.range));
  if (change.cost != 1) out.add("cost", number(change.cost));
  return out;
}

/// So that an error in what the check names tells the way to it.
void set_origins(CheckSpec& check, const std::string& way) {
  const auto set = [&](Origin& origin) { origin.place = way + ": " + origin.place; };
  const auto set_target = [&](TargetSpec& target) {
    if (auto* const site = std::get_if<Reference>(&target)) set(site->origin);
  };
  set(check.origin);
  set_target(check.reach);
  if (check.seeing) set_target(*check.seeing);
  for (std::size_t i = 0; check.holding && i < all_limbs.size(); ++i)
    if (std::optional<TargetSpec>& held = (*check.holding)[i]) set_target(*held);
  for (std::vector<Reference>* const references : {&check.who, &check.mirror, &check.only, &check.but})
    for (Reference& reference : *references) set(reference.origin);
}

Status add_requirements(const Reference& name, Study& study) {
  const Result<Path> file = find_file(study, name, {shipped_path("requirements")});
  if (!file) return Error{.what = file.error().what};
  const Result<std::string> bytes = read_file(*file, study_size_limit);
  const Result<Json> json = bytes ? parse_json(*bytes, text_of(*file)) : bytes.error();
  if (!json) return json.error();
  std::optional<Error> error;
  const JsonReader in(*json, error);
  read_version(in);
  in.allow_keys({"crewfit", "title", "checks", "target", "$schema"});
  for (const JsonReader& entry : in["checks"].elements()) {
    CheckSpec& check = study.checks.emplace_back(read_check(entry));
    check.shared_from = name.text;
    set_origins(check, fmt::format("{}, in {}", name.origin.place, name.text));
  }
  const FitTarget target = read_fit_target(in["target"]);
  for (std::size_t i = 0; i < target.size(); ++i)
    study.required_target[i] = std::max(study.required_target[i], target[i]);
  if (error) return Error{text_of(*file), error->where, error->what};
  return Done{};
}

}  // namespace

FitSpec read_fit(const JsonReader& in) {
  in.allow_keys({"who", "surveys", "sample", "seed", "sex", "women", "filters", "target", "changes"});
  FitSpec fit{.surveys = read_references(in["surveys"]),
              .sample = read_whole_number(in["sample"], {0, fit_sample_limit}, 0),
              .seed = read_whole_number(in["seed"], {0, 1e15}, 1),
              .sex = read_choice<Sex>(in["sex"], sex_names),
              .filters = read_filters(in["filters"]),
              .target = read_fit_target(in["target"]),
              .changes = read_named(in["changes"], read_change)};
  if (in["who"]) fit.who = read_reference(in["who"]);
  if (in["women"]) fit.women = in["women"].number_in({0, 100}) / 100;
  if (in["surveys"] && in["sample"]) in["sample"].fail(R"(give "surveys" or a "sample", not both)");
  if (fit.changes.size() > change_limit) in["changes"].fail(fmt::format("there are at most {} changes", change_limit));
  return fit;
}

Json fit_json(const FitSpec& fit) {
  Json out = Json::object();
  add_text(out, "who", fit.who.text);
  add_references(out, "surveys", fit.surveys);
  if (fit.sample > 0) out.add("sample", fit.sample);
  if (fit.seed != 1) out.add("seed", static_cast<double>(fit.seed));
  add_choice(out, "sex", fit.sex, sex_names);
  if (fit.women) out.add("women", number(100 * *fit.women));
  Json filters = Json::object();
  for (const auto& [dimension, range] : fit.filters) filters.add(dimension_names[dimension], range_json(range));
  if (!fit.filters.empty()) out.add("filters", filters);
  Json target = Json::object();
  for (std::size_t i = 0; i < group_names.size(); ++i)
    if (fit.target[i]) target.add(group_names[i], number(100 * *fit.target[i]));
  if (!target.items.empty()) out.add("target", target);
  if (!fit.changes.empty()) out.add("changes", Json::array_of(fit.changes, change_json));
  return out;
}

void read_requirements(const JsonReader& in, Study& study) {
  study.requirements = read_references(in);
  if (study.requirements.size() > 100) in.fail("a study has at most 100 files of requirements");
  for (const Reference& name :
       std::span(study.requirements).first(std::min<std::size_t>(study.requirements.size(), 100)))
    if (const Status added = add_requirements(name, study); !added) in.fail(added.error().message());
}

}  // namespace crewfit
