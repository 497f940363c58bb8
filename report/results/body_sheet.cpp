#include "report/results/body_sheet.h"

#include <fmt/format.h>

#include "core/io/json.h"
#include "kinematics/anthropometry/plausibility.h"
#include "kinematics/skin/measuring.h"
#include "report/results/results.h"
#include "report/wording/wording.h"

namespace crewfit {
namespace {

Vec3 standing_centre_of_mass(const Body& body) {
  return centre_of_mass(body.masses, pose_of(body.skeleton, standing_posture(body)));
}

}  // namespace

std::vector<DimensionRow> dimension_rows(const CompiledBody& body) {
  const Body& person = *body.body;
  const Dimensions measured = measure(person, make_skin(person));
  std::vector<DimensionRow> rows;
  rows.reserve(dimension_count);
  for (std::size_t i = 0; i < dimension_count; ++i) {
    rows.push_back({i, person.dimensions.values[i], body.percentile_of(i), body.given.knows(i),
                    measured.knows(i) ? std::optional(measured.values[i]) : std::nullopt});
  }
  std::ranges::stable_sort(rows, std::greater{}, [](const DimensionRow& row) {
    return std::pair(row.was_given, row.on_manikin.has_value());
  });
  return rows;
}

std::string format_body_text(const CompiledBody& body, Units units) {
  const Body& person = *body.body;
  std::string text =
      fmt::format("{}\nPercentiles are among: {}\n\n{:<31} {:>9} {:>10}  {:<9} {:>14}\n", body.description,
                  body.origin->title(), "dimension", "value", "percentile", "source", "on the manikin");
  for (const DimensionRow& row : dimension_rows(body))
    text += fmt::format(
        "{:<31} {:>9} {:>10.1f}  {}{}\n", dimension_names[row.dimension],
        format_dimension(row.dimension, row.value, units), row.percentile, row.was_given ? "given    " : "estimated",
        row.on_manikin ? fmt::format(" {:>14}", format_dimension(row.dimension, *row.on_manikin, units)) : "");
  text += fmt::format(
      "\nCentre of mass, standing: {} above the floor\n\nMean peak strength at age {:g} (estimated, from "
      "unverified tables)\n",
      format_length(standing_centre_of_mass(person).z(), units), person.age);
  for (std::size_t i = 0; i < exertion_names.size(); ++i)
    text += fmt::format("{:<31} {:>5.0f} N m\n", spaced(exertion_names[i]), person.strength.items[i].peak);
  return text;
}

std::string format_body_json(const CompiledBody& body) {
  const Body& person = *body.body;
  Json dimensions = Json::object();
  for (const DimensionRow& row : dimension_rows(body)) {
    Json entry = Json::object(
        {{"value", stated_length(row.value)}, {"percentile", rounded(row.percentile, 2)}, {"given", row.was_given}});
    if (row.on_manikin) entry.add("measured", stated_length(*row.on_manikin));
    dimensions.add(dimension_names[row.dimension], entry);
  }
  Json strength = Json::object();
  for (std::size_t i = 0; i < exertion_names.size(); ++i)
    strength.add(exertion_names[i], rounded(person.strength.items[i].peak, 1));
  Json joints = Json::object();
  const Pose pose = pose_of(person.skeleton, standing_posture(person));
  for (std::size_t i = 0; i < joint_count; ++i)
    joints.add(joint_names[joint_at(i)],
               Json::object({{"kind", joint_kind_names[index_of(kind_of(joint_at(i)))]},
                             {"position", Json::array_of(pose[joint_at(i)].translation, stated_length)}}));
  return format_json(Json::object({{"sex", sex_names[index_of(person.sex)]},
                                   {"age", person.age},
                                   {"population", body.origin->title()},
                                   {"dimensions", dimensions},
                                   {"centre_of_mass", Json::array_of(standing_centre_of_mass(person), stated_length)},
                                   {"strength", strength},
                                   {"joints", joints}}));
}

std::string format_people(std::span<const Subject> people) {
  std::string text = fmt::format("subjectid,sex,{}\n", fmt::join(dimension_names, ","));
  for (std::size_t row = 0; row < people.size(); ++row) {
    text += fmt::format("{},{}", row + 1, sex_names[index_of(*people[row].sex)]);
    const Dimensions& dimensions = people[row].dimensions;
    for (std::size_t i = 0; i < dimension_count; ++i)
      text += dimensions.knows(i) ? fmt::format(",{:.1f}", dimensions.values[i] * (is_weight(i) ? 1 : 1000)) : ",";
    text += '\n';
  }
  return text;
}

}  // namespace crewfit
