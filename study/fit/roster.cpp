#include "study/fit/roster.h"

#include <fmt/format.h>

#include <map>

#include "kinematics/anthropometry/plausibility.h"
#include "kinematics/anthropometry/sampling.h"

namespace crewfit {
namespace {

bool passes_filters(const FitSpec& fit, const Participant& person) {
  if (fit.sex && person.sex != fit.sex) return false;
  if (fit.filters.empty()) return true;
  const Dimensions whole = shipped_population().of(person.sex).complete(person.dimensions);
  return std::ranges::all_of(fit.filters, [&](const FitSpec::Filter& filter) {
    return filter.range.contains(whole.values[filter.dimension], 1e-9);
  });
}

void enrol(const FitSpec& fit, Participant person, Roster& roster) {
  if (!passes_filters(fit, person)) {
    ++roster.filtered;
    return;
  }
  if (!extrapolation_in(person.dimensions, person.sex).empty()) ++roster.extrapolated;
  roster.people.push_back(std::move(person));
}

/// Why a survey row cannot be tried, or empty if it can.
std::string rejection_reason(const Subject& subject) {
  if (!subject.fault.empty()) return subject.fault;
  if (!subject.sex) return "no sex is given";
  if (!subject.has_weight()) return "the sample weight is not a number above zero";
  const Dimensions& known = subject.dimensions;
  const auto count = std::ranges::count_if(known.values, [](double value) { return !std::isnan(value); });
  if (std::isnan(known["stature"]) && count < 3)
    return "stature is missing, and too little else is known to estimate it";
  if (const std::optional<Outlier> outlier = impossibility_in(known, *subject.sex)) return outlier->reason;
  if (const double ratio = known["sittingheight"] / known["stature"]; ratio < 0.42 || ratio > 0.64)
    return fmt::format("sittingheight is {:.0f}% of stature, which is no adult's", 100 * ratio);
  return "";
}

void add_survey(const FitSpec& fit, Survey survey, Roster& roster) {
  Roster::Source& source = roster.sources.back();
  const std::string file = text_of(source.file.filename());
  for (std::size_t i = 0; i < dimension_count; ++i)
    if (std::ranges::none_of(survey.subjects, [&](const Subject& subject) { return subject.dimensions.knows(i); }))
      source.missing_columns.push_back(i);
  source.unused_columns = survey.unused_columns;
  source.hidden_rows = survey.hidden_rows;
  roster.children += survey.children;
  std::map<std::string, int> id_counts;
  for (Subject& subject : survey.subjects) {
    if (++id_counts[subject.id] == 2) source.repeated_ids.push_back(subject.id);
    if (!subject.sex) subject.sex = fit.sex;
    if (const std::string reason = rejection_reason(subject); !reason.empty()) {
      roster.refused.push_back({file, subject.line, subject.id, subject.sex, reason});
      continue;
    }
    const std::size_t before = roster.people.size();
    enrol(fit, {subject.id, *subject.sex, subject.dimensions, subject.weight}, roster);
    std::vector<std::string_view> missing;
    for (std::size_t i = 0; i < dimension_count; ++i)
      if (!subject.dimensions.knows(i) && !std::ranges::binary_search(source.missing_columns, i))
        missing.push_back(dimension_names[i]);
    if (!missing.empty() && roster.people.size() > before)
      roster.estimated.push_back({file, subject.line, subject.id, subject.sex,
                                  fmt::format("{} missing, or not above zero", fmt::join(missing, ", "))});
  }
  source.end = roster.people.size();
}

Status draw_sample(const Study& study, const FitSpec& fit, const Population& population, Roster& roster) {
  const double women = fit.sex ? static_cast<double>(fit.sex == Sex::female) : fit.women.value_or(0.5);
  roster.population = population.title();
  EnumArray<Sex, std::optional<PersonSampler>, 2> samplers;
  for (std::size_t number = 1; number <= fit.sample; ++number) {
    const auto women_among = [&](std::size_t count) { return std::floor(static_cast<double>(count) * women + 0.5); };
    const Sex sex = women_among(number) > women_among(number - 1) ? Sex::female : Sex::male;
    if (population.of(sex).people == 0)
      return Error{text_of(study.file), "",
                   fmt::format("the member's population has no {} people", sex_names[index_of(sex)])};
    if (!samplers[sex]) samplers[sex].emplace(population, sex);
    enrol(fit, {std::to_string(number), sex, samplers[sex]->draw(fit.seed, number)}, roster);
  }
  return Done{};
}

}  // namespace

Result<Roster> make_roster(const Study& study, const FitSpec& fit, const Population* population, const Assets& assets) {
  Roster roster;
  for (const Reference& name : fit.surveys) {
    const Result<Path> file = assets.find(study, name);
    if (!file) return file.error();
    std::error_code ignored;
    if (std::ranges::any_of(roster.sources, [&](const Roster::Source& one) {
          return std::filesystem::equivalent(one.file, *file, ignored);
        }))
      return Error{text_of(*file), "", "this survey is given twice"};
    Result<Survey> survey = read_faulty_survey(*file);
    if (!survey) return survey.error();
    roster.sources.push_back({name, *file});
    add_survey(fit, std::move(*survey), roster);
  }
  if (fit.surveys.empty())
    if (const Status drawn = draw_sample(study, fit, population ? *population : shipped_population(), roster); !drawn)
      return drawn.error();
  if (!roster.people.empty()) return roster;
  if (roster.filtered > 0 || roster.refused.empty())
    return Error{text_of(study.file), "", "the filters leave nobody to try"};
  const Roster::Note& first = roster.refused.front();
  return Error{first.file, fmt::format("line {}", first.line),
               first.reason + (first.sex ? "" : " (--sex gives one to such rows)") + "; no row can be tried"};
}

BodySpec body_spec_of(const Roster& roster, const FitSpec& fit, std::size_t person) {
  const Participant& who = roster.people[person];
  for (const Roster::Source& source : roster.sources)
    if (person < source.end) return {.sex = who.sex, .survey = source.name, .subject = {who.id}};
  return {.sex = who.sex, .synthetic = SyntheticSpec{fit.seed, std::stoull(who.id)}};
}

double Roster::share_tried(Sex sex) const {
  const auto tried = static_cast<double>(std::ranges::count(people, sex, &Participant::sex));
  const auto rejected = static_cast<double>(
      std::ranges::count_if(refused, [&](const Note& note) { return note.sex.value_or(sex) == sex; }));
  return tried > 0 ? tried / (tried + rejected) : 1.0;
}

std::vector<std::size_t> main_dimensions() {
  std::vector<std::size_t> dimensions{Dimension("stature").index, Dimension("weightkg").index};
  dimensions.insert(dimensions.end(), cockpit_dimensions.begin(), cockpit_dimensions.end());
  return dimensions;
}

}  // namespace crewfit
