#include "app/cli/fit_options.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "study/edit/fit_edits.h"
#include "study/keys/read_study.h"

namespace crewfit {
namespace {

/// Parses a mass (kg) or a length (m). A length needs its unit, so that 1600 is not taken for metres.
std::optional<double> read_measure(std::string_view text, bool is_mass) {
  if (is_mass) return parse_number(trimmed(text.ends_with("kg") ? text.substr(0, text.size() - 2) : text));
  return text == "0" ? 0.0 : parse_length(text);
}

Result<FitSpec::Filter> read_filter(const std::string& text) {
  const Error malformed{.where = "--filter",
                        .what = "expected a range with units, such as stature=1.6m..1.9m or weightkg=..90"};
  const std::size_t equals = text.find('=');
  const std::size_t dots = text.find("..");
  if (equals == std::string::npos || dots == std::string::npos || dots < equals) return malformed;
  const std::string name = text.substr(0, equals);
  const std::optional<std::size_t> dimension = find_dimension(name);
  if (!dimension)
    return Error{.where = "--filter",
                 .what = fmt::format(
                     "there is no dimension \"{}\"{}", name,
                     suggestion(name, std::vector<std::string>(dimension_names.begin(), dimension_names.end())))};
  const auto end_at = [&](const std::string& end, double open) {
    return end.empty() ? open : read_measure(end, is_weight(*dimension));
  };
  const std::optional<double> low =
      end_at(text.substr(equals + 1, dots - equals - 1), unfiltered_range(*dimension).low);
  const std::optional<double> high = end_at(text.substr(dots + 2), unfiltered_range(*dimension).high);
  if (!low || !high) return malformed;
  if (*low > *high) return Error{.where = "--filter", .what = "the lower end comes first"};
  return FitSpec::Filter{*dimension, {*low, *high}};
}

Status read_kit_item(const std::string& text, Kit& kit) {
  for (const auto& [name, item, most] : {std::tuple{"helmet=", &Kit::helmet, 0.1},
                                         {"boots=", &Kit::boots, 0.1},
                                         {"gloves=", &Kit::gloves, 0.01},
                                         {"clothing=", &Kit::clothing, 0.05}}) {
    if (!text.starts_with(name)) continue;
    kit.*item = read_measure(std::string_view(text).substr(text.find('=') + 1), false).value_or(-1.0);
    if (Range{0, most}.contains(kit.*item)) return Done{};
    return Error{.where = "--kit",
                 .what = fmt::format("{} is not a thickness with its unit, from 0 to {:g} mm", text, 1000 * most)};
  }
  return Error{.where = "--kit", .what = "expected helmet, boots, gloves or clothing, as in helmet=30mm"};
}

Reference survey_named(const std::string& name) {
  std::error_code ignored;
  const Path here = std::filesystem::absolute(path_from_text(name), ignored);
  return {std::filesystem::exists(here, ignored) ? text_of(here.lexically_normal()) : name, {"--survey"}};
}

Status apply_member_options(const Arguments& arguments, MemberSpec& member) {
  if (!arguments.population.empty())
    member.body.population = {survey_named(arguments.population).text, {"--population"}};
  for (const std::string& text : arguments.fit.kit)
    if (Status dressed = read_kit_item(text, member.kit); !dressed) return dressed;
  return Done{};
}

}  // namespace

Result<Study> with_fit_options(Study study, const Arguments& arguments, const Reference& who) {
  const FitArguments& given = arguments.fit;
  FitSpec& fit = study.fit;
  if (!who.text.empty()) fit.who = who;
  if (!given.surveys.empty() || arguments.sample > 0) {
    fit.sample = arguments.sample;
    fit.surveys.clear();
    std::ranges::transform(given.surveys, std::back_inserter(fit.surveys), survey_named);
  }
  fit.seed = given.seed.value_or(fit.seed);
  if (!arguments.sex.empty()) fit.sex = enum_named<Sex>(sex_names, arguments.sex);
  if (given.women) fit.women = *given.women / 100;
  if (given.target) fit.target.fill(*given.target / 100);
  if (given.target) study.required_target = {};
  for (const std::string& text : given.filters) {
    const Result<FitSpec::Filter> filter = read_filter(text);
    if (!filter) return filter.error();
    std::erase_if(fit.filters, [&](const FitSpec::Filter& old) { return old.dimension == filter->dimension; });
    fit.filters.push_back(*filter);
  }
  if (!arguments.population.empty() && !fit.surveys.empty())
    return Error{.where = "--population", .what = "this is whom a sample is drawn from, so give --sample N too"};
  for (MemberSpec& member : study.crew)
    if (member.name == fit.who.text || fit.who.text.empty())
      if (const Status altered = apply_member_options(arguments, member); !altered) return altered.error();
  return study;
}

Result<Study> read_study_for_fit(const std::string& file, const Arguments& arguments, const Reference& who) {
  const Result<Study> study = read_study(path_from_text(file), {arguments.asset_folders()});
  return study ? with_fit_options(*study, arguments, who) : study;
}

}  // namespace crewfit
