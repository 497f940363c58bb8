#include "study/fit/sweep.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/base/units.h"
#include "core/io/json_pointer.h"
#include "study/keys/read_study.h"

namespace crewfit {
namespace {

Error too_many_designs() { return {.what = fmt::format("a sweep may have {} designs", design_limit)}; }

Result<std::vector<Json>> range_values(std::string_view text) {
  const std::size_t dots = text.find("..");
  const std::size_t colon = std::min(text.find(':', dots), text.size());
  const std::optional<double> first = parse_number(text.substr(0, dots));
  const std::optional<double> last = parse_number(text.substr(dots + 2, colon - dots - 2));
  const double step = parse_number(text.substr(std::min(colon + 1, text.size()))).value_or(0.0);
  if (!first || !last || step <= 0)
    return Error{.where = "--set",
                 .what = fmt::format("{} is not a range of plain numbers with its step, as 0.3..0.5:0.05 is", text)};
  const double steps = std::floor(std::abs(*last - *first) / step + 1e-9);
  if (steps >= design_limit) return too_many_designs();
  return evenly_spaced(*first, *first + std::copysign(steps * step, *last - *first),
                       static_cast<std::size_t>(steps) + 1);
}

/// Values are JSON with commas between. Plain text needs no quotation marks, which shells take away.
Result<std::vector<Json>> listed_values(std::string_view text) {
  if (const Result<Json> list = parse_json(fmt::format("[{}]", text), "--set"); list || text.find_first_of("[{\"") == 0)
    return list ? Result(list->items) : list.error();
  std::vector<Json> values;
  for (const std::string_view untrimmed : split(text, ',')) {
    const std::string_view item = trimmed(untrimmed);
    if (const std::size_t dots = item.find("..");
        dots != std::string_view::npos && (parse_number(item.substr(0, dots)) || parse_length(item.substr(0, dots)))) {
      const Result<std::vector<Json>> range = range_values(item);
      if (!range) return range;
      values.insert(values.end(), range->begin(), range->end());
    } else if (const std::optional<double> number = parse_number(item)) {
      values.emplace_back(*number);
    } else {
      values.emplace_back(item);
    }
  }
  return values;
}

Result<SweptValue> swept_value(const std::string& setting) {
  const std::size_t equals = std::min(setting.find('='), setting.size());
  const Result<std::vector<Json>> values = listed_values(setting.substr(std::min(equals + 1, setting.size())));
  if (!values) return values.error();
  if (values->empty())
    return Error{.where = "--set",
                 .what = fmt::format("{} has no values; write /objects/0/position/2=0.3,0.4", setting)};
  return SweptValue{setting.substr(0, equals), *values};
}

Result<Study> study_with(StudyText text, std::span<const std::string> pointers, std::span<const Json> values) {
  for (std::size_t i = 0; i < pointers.size(); ++i)
    if (const Result<Json> old = text.set(pointers[i], values[i]); !old) return old.error();
  const Result<Study> study = parse_study(format_json(text.document), text.file, text.assets);
  return study ? study : without_line(study.error());
}

Status check_values(const StudyText& text, const SweptValue& swept) {
  const Result<Json> old = StudyText(text).set(swept.name, {});
  if (!old) return old.error();
  if (swept.values.empty()) return Error{.where = swept.name, .what = "there are no values"};
  for (const Json& value : swept.values) {
    if (value.kind == Json::Kind::number && old->kind == Json::Kind::number) continue;
    if (const Result<Study> study = study_with(text, {&swept.name, 1}, {&value, 1}); !study)
      return Error{study.error().file, fmt::format("{}={}", swept.name, value_text(value)), study.error().what};
  }
  return Done{};
}

}  // namespace

std::size_t Sweep::design_count() const {
  std::size_t count = 1;
  for (const SweptValue& one : swept) count = std::min(count * one.values.size(), design_limit + 1);
  return count;
}

std::vector<Json> Sweep::values_of(std::size_t design) const {
  std::vector<Json> values(swept.size());
  for (std::size_t i = swept.size(); i-- > 0; design /= swept[i].values.size())
    values[i] = swept[i].values[design % swept[i].values.size()];
  return values;
}

std::vector<Json> evenly_spaced(double first, double last, std::size_t count) {
  std::vector<Json> values(count);
  for (std::size_t i = 0; i < count; ++i)
    values[i] =
        rounded(std::lerp(first, last, static_cast<double>(i) / std::max(static_cast<double>(count) - 1, 1.0)), 9);
  return values;
}

Result<Json> StudyText::set(const std::string& pointer, const Json& value) {
  const Result<Json> old = replace_at(document, pointer, value);
  return old ? old : Error{text_of(file), pointer, old.error().what};
}

Error without_line(Error error) {
  if (error.where.starts_with("line ")) error.where.erase(0, error.where.find('/'));
  return error;
}

Result<Sweep> sweep_of(const StudyText& text, std::vector<SweptValue> swept) {
  Sweep sweep{.swept = std::move(swept)};
  if (sweep.design_count() > design_limit) return too_many_designs();
  for (const SweptValue& one : sweep.swept) {
    for (const SweptValue& other : sweep.swept)
      if (&other != &one && (other.name + "/").starts_with(one.name + "/"))
        return Error{.what = fmt::format("{} and {} set the same value", one.name, other.name)};
    if (const Status valid = check_values(text, one); !valid) return valid.error();
  }
  sweep.study_with = [text, pointers = names_of(sweep.swept)](std::span<const Json> values) {
    return study_with(text, pointers, values);
  };
  return sweep;
}

Result<Sweep> sweep_of_file(const Path& file, const AssetFolders& assets, std::span<const std::string> settings) {
  const Result<std::string> bytes = read_file(file, study_size_limit);
  const Result<Study> study = bytes ? parse_study(*bytes, file, assets) : bytes.error();
  if (!study) return study.error();
  std::vector<SweptValue> swept;
  for (const std::string& setting : settings) {
    const Result<SweptValue> one = swept_value(setting);
    if (!one) return one.error();
    swept.push_back(*one);
  }
  Result<Sweep> sweep = sweep_of({file, assets, *parse_json(*bytes, text_of(file))}, std::move(swept));
  if (sweep) sweep->title = study->title.empty() ? text_of(file.stem()) : study->title;
  return sweep;
}

std::string value_text(const Json& value) {
  return value.kind == Json::Kind::text ? value.text : fmt::to_string(fmt::join(words(format_json(value)), " "));
}

}  // namespace crewfit
