#include "study/compile/compile_body.h"

#include <fmt/format.h>

#include "kinematics/anthropometry/plausibility.h"

namespace crewfit {
namespace {

Result<Subject> find_subject(const Study& study, const BodySpec& spec, Assets& assets) {
  const Result<Path> file = assets.find(study, *spec.survey);
  if (!file) return file.error();
  const Result<std::shared_ptr<const Survey>> survey = assets.survey(*file);
  if (!survey) return error_at(study, spec.survey->origin, survey.error().message());
  const std::vector<Subject>& subjects = (*survey)->subjects;
  const std::ptrdiff_t count = std::ranges::count(subjects, spec.subject.text, &Subject::id);
  if (count != 1)
    return error_at(study, spec.subject.origin,
                    fmt::format(R"({} has {} subject "{}")", spec.survey->text, count == 0 ? "no" : "more than one",
                                spec.subject.text));
  Subject subject = *std::ranges::find(subjects, spec.subject.text, &Subject::id);
  if (subject.sex && spec.sex && subject.sex != spec.sex)
    return error_at(study, spec.origin,
                    fmt::format("the survey has this subject as {}", sex_names[index_of(*subject.sex)]));
  if (!subject.sex) subject.sex = spec.sex;
  if (!subject.sex) return error_at(study, spec.origin, R"(the survey does not give this subject's sex; add "sex")");
  return subject;
}

std::shared_ptr<const Population> borrowed(const Population& shipped) { return {std::shared_ptr<void>(), &shipped}; }

Result<std::shared_ptr<const Population>> find_population(const Study& study, const Reference& name, Sex sex,
                                                          Assets& assets) {
  if (name.text == population_names[0]) return borrowed(shipped_population());
  if (name.text == population_names[1]) return borrowed(civilian_population());
  const Result<Path> file = assets.find(study, name);
  if (!file)
    return error_at(
        study, name.origin,
        fmt::format(R"({}; those that ship are "{}")", file.error().what, fmt::join(population_names, "\" and \"")));
  Result<std::shared_ptr<const Population>> population = assets.population(*file);
  if (!population) return error_at(study, name.origin, population.error().message());
  if ((*population)->of(sex).people == 0)
    return error_at(study, name.origin, fmt::format("{} has no {} people", name.text, sex_names[index_of(sex)]));
  return population;
}

/// Sets the dimensions of a boundary manikin or a synthetic person, and returns text for the body's description.
Result<std::string> draw_person(const Study& study, const BodySpec& spec, const Population& population, Sex sex,
                                Dimensions& dimensions) {
  if (spec.synthetic) {
    dimensions = PersonSampler(population, sex).draw(spec.synthetic->seed, spec.synthetic->number);
    return fmt::format(", synthetic person {}", spec.synthetic->number);
  }
  if (!spec.boundary) return std::string();
  const BoundaryFamily family = boundary_family(population, sex, spec.boundary->dimensions, spec.boundary->share / 100);
  if (spec.boundary->member > family.members.size())
    return error_at(study, spec.origin, fmt::format("this boundary family has {} members", family.members.size()));
  dimensions = family.members[spec.boundary->member - 1];
  return fmt::format(", boundary manikin {} of {} for {:g}%", spec.boundary->member, family.members.size(),
                     spec.boundary->share);
}

Status check_plausibility(const Study& study, const BodySpec& spec, Sex sex, CompiledBody& compiled) {
  // A measured or sampled person may have unusual proportions, so their dimensions are checked only one by one.
  const std::vector<Outlier> outliers = spec.survey || spec.synthetic || spec.boundary
                                            ? find_univariate_outliers(compiled.given, sex)
                                            : find_outliers(compiled.given, sex);
  for (const Outlier& outlier : outliers) {
    if (outlier.impossible) return error_at(study, spec.origin, outlier.reason);
    if (spec.survey || spec.dimensions.knows(outlier.dimension))
      compiled.warnings.push_back(error_at(study, spec.origin, outlier.reason));
  }
  if (const std::string_view beyond = extrapolation_in(compiled.given, sex);
      !beyond.empty() && (outliers.empty() || beyond == "heavier"))
    compiled.warnings.push_back(error_at(
        study, spec.origin,
        fmt::format(
            "this person is {} than anyone in ANSUR II, so their shape and estimated dimensions are extrapolated",
            beyond)));
  return Done{};
}

/// "5th", "2.5th", "1st".
std::string ordinal(double number) {
  const int whole = static_cast<int>(number);
  const bool is_regular = whole != number || whole % 10 > 3 || whole % 100 / 10 == 1;
  return fmt::format("{:g}{}", number,
                     std::array{"th", "st", "nd", "rd"}[is_regular ? 0 : static_cast<std::size_t>(whole % 10)]);
}

}  // namespace

double CompiledBody::percentile_of(std::size_t dimension) const {
  return origin->of(body->sex).percentile_of(dimension, body->dimensions.values[dimension]);
}

Result<CompiledBody> compile_body(const Study& study, const MemberSpec& member, Assets& assets) {
  const BodySpec& spec = member.body;
  Result<Subject> person =
      spec.survey ? find_subject(study, spec, assets) : Subject{.sex = spec.sex, .dimensions = spec.dimensions};
  if (!person) return person.error();
  const Sex sex = *person->sex;
  CompiledBody compiled{.description = sex == Sex::female ? "woman" : "man"};
  if (spec.population) {
    const Result<std::shared_ptr<const Population>> own = find_population(study, *spec.population, sex, assets);
    if (!own) return own.error();
    compiled.population = *own;
  }
  const Population& population = compiled.population ? *compiled.population : shipped_population();
  const Distribution& distribution = population.of(sex);
  compiled.origin = compiled.population ? assets.extended_population(compiled.population) : borrowed(population);
  if (spec.survey && !spec.population)
    if (const auto own = assets.population_of_survey(*assets.find(study, *spec.survey)); own && own->of(sex).people > 0)
      compiled.origin = assets.extended_population(own);
  if (spec.percentile) {
    person->dimensions["stature"] = distribution.value_at(Dimension("stature").index, *spec.percentile);
    compiled.description += fmt::format(", {} percentile", ordinal(*spec.percentile));
    if (*spec.percentile < 1)
      compiled.warnings.push_back(error_at(
          study, spec.origin,
          fmt::format("a percentile is out of 100, so {:g} is smaller than 99 people in 100", *spec.percentile)));
  }
  if (spec.survey) compiled.description += ", subject " + spec.subject.text;
  const Result<std::string> drawn = draw_person(study, spec, population, sex, person->dimensions);
  if (!drawn) return drawn.error();
  compiled.description += *drawn + (spec.population && !spec.survey ? ", of " + population.title() : "") +
                          (member.mobility == Mobility{} ? "" : ", restricted joints");
  compiled.given = person->dimensions;

  if (const Status judged = check_plausibility(study, spec, sex, compiled); !judged) return judged.error();
  compiled.body = std::make_shared<const Body>(
      make_body(sex, distribution.complete(compiled.given), member.kit, member.mobility, spec.age));
  return compiled;
}

}  // namespace crewfit
