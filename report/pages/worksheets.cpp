#include "report/pages/worksheets.h"

#include <fmt/format.h>

#include "analysis/scores/tables.h"
#include "core/io/colour_text.h"
#include "report/wording/score_wording.h"
#include "report/wording/wording.h"

namespace crewfit {
namespace {

using enum ScoredPart;

bool has_inferred_mark(const Json& values) {
  return values.text.find("†") != std::string::npos || std::ranges::any_of(values.items, has_inferred_mark);
}

/// `note` names the footnote that the template puts under the tables, and `facts` fill it.
Json sheet_values(std::vector<Json> sheet_tables, std::string_view note = "", const Json& facts = true) {
  Json sheet = Json::object({{"is_sheet", true}, {"tables", Json::array(std::move(sheet_tables))}});
  if (!note.empty()) sheet.add(note, facts);
  return sheet;
}

Json with_inferred_note(Json sheet) {
  sheet.add("has_inferred", has_inferred_mark(sheet));
  return sheet;
}

Json bold_cell(const Json& text) { return cell_values({.bold = text}); }

Json final_score_cell(ScoreMethod method, int score) {
  return level_cell(method, score, {.bold = score, .text = fmt::format(": {}", level_text(method, score))});
}

std::string angle_text(double radians_turned) { return fmt::format("{}°", std::lround(degrees(radians_turned))); }

std::string_view inferred_mark(const Situation& situation, ScoredPart part, Side side) {
  return situation.known[side][index_of(part)] ? "" : "†";
}

std::string adjustment_text(ScoreAdjustment adjustment, ScoredPart part, const BodyAngles& angles, Side side) {
  const BodyAngles::Arm& arm = angles.arms[side];
  const BodyAngles::Bend& bend = part == neck ? angles.neck : angles.trunk;
  const auto size = [](double angle) { return angle_text(std::abs(angle)); };
  const std::array<std::string, score_adjustment_count> texts{
      "+1 raised " + size(arm.shrug),
      "+1 abducted " + size(arm.abduction),
      "−1 supported",
      arm.crosses_midline ? "+1 across the midline" : "+1 out to the side",
      "+1 deviated " + size(arm.ulnar_deviation),
      "+1 twisted " + size(bend.twist),
      "+1 side-bent " + size(bend.side_bend),
      fmt::format("+1 twisted or side-bent ({}, {})", size(bend.twist), size(bend.side_bend)),
      fmt::format("+1 deviated or twisted ({}, {})", size(arm.ulnar_deviation), size(arm.pronation)),
      "+1 knees bent",
      "+2 knees bent"};
  return texts[index_of(adjustment)];
}

Json part_cell(const Situation& situation, const Scores& scores, const PartScore& score, ScoredPart part, Side side) {
  std::string basis = angle_text(score.angle);
  if (part == trunk && situation.backrest) basis += ", on the backrest";
  if (part == legs) basis = fmt::format("{}, knees {}", score.base == 1 ? "even" : "uneven or unsupported", basis);
  std::string text = fmt::format(" ({}{} gives {}", basis, inferred_mark(situation, part, side), score.base);
  for (std::size_t i = 0; i < score_adjustment_count; ++i)
    if (score.adjustments[i])
      text += "; " + adjustment_text(static_cast<ScoreAdjustment>(i), part, scores.angles, side);
  return cell_values({.bold = score.score, .text = text + ")"});
}

Json rula_or_reba_sheet(ScoreMethod method, const Situation& situation, const Scores& scores) {
  const bool is_rula = method == ScoreMethod::rula;
  const PerSide<Worksheet>& sheets = is_rula ? scores.rula : scores.reba;
  std::vector<TableRow> rows;
  const auto add = [&](const Json& label, const auto& cell_of) {
    rows.push_back({label, cell_of(Side::left), cell_of(Side::right)});
  };
  const auto add_parts = [&](std::initializer_list<ScoredPart> parts) {
    for (const ScoredPart part : parts)
      add(spaced(scored_part_names[index_of(part)]),
          [&](Side side) { return part_cell(situation, scores, sheets[side].parts[part], part, side); });
  };
  const auto plus = [](int points) { return fmt::format("+{}", points); };
  const auto add_group = [&](Worksheet::Group Worksheet::* group, char letter) {
    add(fmt::format("table {}", letter), [&](Side side) { return (sheets[side].*group).posture; });
    if (is_rula) add("muscle use", [&](Side side) { return plus((sheets[side].*group).muscle_use); });
    add(!is_rula && letter == 'B' ? "coupling" : "force or load",
        [&](Side side) { return plus((sheets[side].*group).force + (sheets[side].*group).coupling); });
    add(bold_cell(fmt::format("Score {}", letter)),
        [&](Side side) { return bold_cell((sheets[side].*group).score()); });
  };
  is_rula ? add_parts({upper_arm, lower_arm, wrist, wrist_twist}) : add_parts({neck, trunk, legs});
  add_group(is_rula ? &Worksheet::arm : &Worksheet::body, 'A');
  is_rula ? add_parts({neck, trunk, legs}) : add_parts({upper_arm, lower_arm, wrist});
  add_group(is_rula ? &Worksheet::body : &Worksheet::arm, 'B');
  if (!is_rula) add("table C", [&](Side side) { return sheets[side].combined; });
  if (!is_rula) add("activity", [&](Side side) { return plus(sheets[side].activity); });
  add(bold_cell(method_title(method)), [&](Side side) { return final_score_cell(method, sheets[side].score()); });
  return sheet_values({table_values({"", "Left", "Right"}, rows)}, "is_reba", !is_rula);
}

Json owas_sheet(const Situation& situation, const Scores& scores) {
  constexpr std::array<std::string_view, 4> backs{"straight", "bent", "twisted or side-bent", "bent and twisted"};
  constexpr std::array<std::string_view, 3> arms{"both below the shoulder", "one above", "both above"};
  constexpr std::array<std::string_view, 7> stances{"sitting",          "on two straight legs", "on one straight leg",
                                                    "on two bent legs", "on one bent leg",      "kneeling",
                                                    "walking"};
  constexpr std::array<std::string_view, 3> loads{"under 10 kg", "10 to 20 kg", "over 20 kg"};
  const auto coded = [](int code, std::span<const std::string_view> words) {
    return cell_values({.bold = code, .text = fmt::format(" {}", words[static_cast<std::size_t>(code - 1)])});
  };
  const auto both = [&](ScoredPart part, const auto& angle_of) {
    return fmt::format("{}{} left, {}{} right", angle_text(angle_of(Side::left)),
                       inferred_mark(situation, part, Side::left), angle_text(angle_of(Side::right)),
                       inferred_mark(situation, part, Side::right));
  };
  const auto& [back, raised, stance, load, category] = scores.owas;
  const auto& [flexion, side_bend, twist] = scores.angles.trunk;
  const std::vector<TableRow> rows{
      {"back", coded(back, backs),
       fmt::format("bent {}, side-bent {}, twisted {}{}", angle_text(flexion), angle_text(std::abs(side_bend)),
                   angle_text(std::abs(twist)), inferred_mark(situation, trunk, Side::left))},
      {"arms", coded(raised, arms), both(upper_arm, [&](Side side) { return scores.angles.arms[side].elevation(); })},
      {"legs", coded(stance, stances), "knees " + both(legs, [&](Side side) { return scores.angles.legs[side].knee; })},
      {"load", coded(load, loads),
       fmt::format("{:.1f} kg",
                   situation.kilograms_on(LimbId::left_hand) + situation.kilograms_on(LimbId::right_hand))},
      {bold_cell("OWAS"), final_score_cell(ScoreMethod::owas, category), ""}};
  return sheet_values({table_values({"", "Code", "From"}, rows)});
}

Json loads_sheet(const Situation& situation, const Scores& scores) {
  const std::string_view inferred = situation.known[Side::left].all() && situation.known[Side::right].all() ? "" : "†";
  std::vector<TableRow> rows;
  for (std::size_t i = 0; i < loaded_joint_names.size(); ++i) {
    const JointEffort& joint = scores.efforts.items[i];
    const double capable = 100 * joint.capable();
    const double seconds = endurance_of(static_cast<LoadedJoint>(i), joint.effort());
    const std::string lasts = joint.effort() < 0.1 ? "long" : value_text(ScoreMethod::endurance, seconds);
    if (joint.exertion.empty())
      rows.push_back({spaced(loaded_joint_names[i]),
                      cell_values({.text = "not rated: walking, kneeling or off balance", .span = 4})});
    else
      rows.push_back(
          {fmt::format("{} {}", spaced(loaded_joint_names[i]), joint.demand < 0.05 ? "" : joint.exertion),
           fmt::format("{:.1f}{}", joint.demand, inferred), fmt::format("{:.0f}%", 100 * joint.effort()),
           level_cell(ScoreMethod::strength, capable, {.text = fmt::format("{:.0f}%", std::floor(capable + 0.01))}),
           level_cell(ScoreMethod::endurance, seconds, {.text = lasts})});
  }
  const double compression = scores.statics.compression;
  const TableRow back{
      "L5/S1", level_cell(ScoreMethod::back, compression,
                          {.bold = fmt::format("{:.0f} N", compression),
                           .text = fmt::format("{}: {}", inferred, level_text(ScoreMethod::back, compression))})};
  return sheet_values({table_values({"Low back", "Compression"}, {back}),
                       table_values({"Joint", "N·m", "Effort", "Strong enough", "Can be held"}, rows)},
                      "is_loads");
}

Json comfort_sheet(const Situation& situation, const Scores& scores, const ComfortTerms& terms) {
  constexpr PerSeatedAngle<ScoredPart> parts{
      {trunk, legs, legs, legs, upper_arm, lower_arm, neck, neck, neck, upper_arm, wrist, wrist, legs, legs}};
  const ComfortRanges counted = ranges_for(terms);
  std::vector<TableRow> rows;
  for (std::size_t i = 0; i < seated_angle_names.size(); ++i) {
    const auto angle = static_cast<SeatedAngle>(i);
    const std::optional<Range> range = counted[angle] ? counted[angle] : tables().comfort[terms.source][angle];
    if (!range) continue;
    TableRow row{spaced(seated_angle_names[i]), fmt::format("{:g} to {:g}°", range->low, range->high)};
    for (const Side side : both_sides) {
      const double value = seated_angle(scores.angles, angle, side);
      const std::string text = fmt::format("{}°{}", std::lround(value), inferred_mark(situation, parts[angle], side));
      row.push_back(counted[angle] ? level_cell(ScoreMethod::comfort, margin_within(*range, value), {.text = text})
                                   : Json(text));
    }
    rows.push_back(std::move(row));
  }
  return sheet_values({table_values({"Angle", "Range", "Left", "Right"}, rows)}, "comfort",
                      Json::object({{"source", spaced(comfort_source_names[index_of(terms.source)])},
                                    {"is_verified", is_verified(terms.source)}}));
}

/// Lays out a lookup table. Its first `down` axes index the rows, and the rest the columns.
Json grid_values(std::string_view title, const LookupTable& look_up, std::size_t down, const std::vector<int>& scores) {
  const auto label = [&](std::size_t place, std::size_t first, std::size_t end) {
    std::vector<std::size_t> digits;
    for (std::size_t axis = end; axis-- > first; place /= static_cast<std::size_t>(look_up.sizes[axis]))
      digits.insert(digits.begin(), 1 + place % static_cast<std::size_t>(look_up.sizes[axis]));
    return fmt::to_string(fmt::join(digits, "·"));
  };
  std::size_t columns = 1;
  for (const int size : std::span(look_up.sizes).subspan(down)) columns *= static_cast<std::size_t>(size);
  Json headings = Json::array();
  for (std::size_t column = 0; column < columns; ++column)
    headings.items.emplace_back(label(column, down, look_up.sizes.size()));
  Json rows = Json::array();
  for (std::size_t row = 0; row < look_up.cells.size() / columns; ++row) {
    Json cells = Json::array();
    for (std::size_t i = row * columns; i < (row + 1) * columns; ++i)
      cells.items.push_back(Json::object({{"score", look_up.cells[i]}, {"is_chosen", i == look_up.place_of(scores)}}));
    rows.items.push_back(Json::object({{"label", label(row, 0, down)}, {"cells", cells}}));
  }
  return Json::object({{"caption", title}, {"columns", headings}, {"rows", rows}});
}

Json multiplier_table(const Lift& lift, Units units) {
  std::vector<TableRow> rows;
  for (const char* const label : {"horizontal", "vertical", "distance", "asymmetry", "frequency", "coupling",
                                  "recommended weight limit", "lifting index"})
    rows.push_back({label});
  const auto factor = [](double value, const std::string& from) {
    return cell_values({.bold = fmt::format("{:.2f}", value), .text = " for " + from});
  };
  for (std::size_t end = 0; end < 2; ++end) {
    const Multipliers& by = lift.multipliers[end];
    const double index = lift.index_at(end);
    const std::array column{
        factor(by.horizontal, format_length(lift.ends[end].horizontal, units) + "†"),
        factor(by.vertical, format_length(lift.ends[end].vertical, units) + "†"),
        factor(by.distance, format_length(lift.travel(), units) + "†"),
        factor(by.asymmetry, angle_text(lift.ends[end].asymmetry) + "†"),
        factor(by.frequency, lift.per_minute > 0 ? fmt::format("{:.3g} a minute", lift.per_minute) : "a single lift"),
        factor(by.coupling, fmt::format("{} coupling", coupling_names[index_of(lift.coupling)])),
        bold_cell(fmt::format("{:.1f} kg", by.limit())),
        level_cell(ScoreMethod::niosh, index, {.bold = value_text(ScoreMethod::niosh, index)})};
    for (std::size_t i = 0; i < rows.size(); ++i) rows[i].push_back(column[i]);
  }
  return table_values(
      {"Multiplier of 23 kg", "Origin", lift.controls_destination ? "Destination" : "Destination (not counted)"}, rows);
}

}  // namespace

Json level_cell(ScoreMethod method, double value, TableCell cell) {
  Colour pale = severity_colour(severity_of(method, value));
  for (float* const channel : {&pale.red, &pale.green, &pale.blue}) *channel = 0.45F + 0.55F * *channel;
  cell.colour = colour_text(pale);
  return cell_values(cell);
}

Json instant_sheet(ScoreMethod method, const Situation& situation, const Scores& scores, const ComfortTerms& comfort) {
  if (!scores.value(method))
    return sheet_values({}, "inapplicable",
                        Json::object({{"method", method_title(method)},
                                      {"because", method == ScoreMethod::owas ? "lying" : "not seated"}}));
  if (method <= ScoreMethod::reba) return with_inferred_note(rula_or_reba_sheet(method, situation, scores));
  if (method == ScoreMethod::owas) return with_inferred_note(owas_sheet(situation, scores));
  if (method == ScoreMethod::comfort) return with_inferred_note(comfort_sheet(situation, scores, comfort));
  return with_inferred_note(loads_sheet(situation, scores));
}

Json lookup_grids(ScoreMethod method, const Scores& scores) {
  const PerSide<Worksheet>& sheets = method == ScoreMethod::rula ? scores.rula : scores.reba;
  const Side side = sheets[Side::left].score() > sheets[Side::right].score() ? Side::left : Side::right;
  const Worksheet& sheet = sheets[side];
  const auto of = [&](ScoredPart part) { return sheet.parts[part].score; };
  const std::string last = fmt::format("C, {} side: score A by score B", side_names[index_of(side)]);
  const Tables& all = tables();
  if (method == ScoreMethod::rula)
    return items_if_any({grid_values("A: upper·lower arm by wrist·twist", all.rula_a, 2,
                                     {of(upper_arm), of(lower_arm), of(wrist), of(wrist_twist)}),
                         grid_values("B: neck by trunk·legs", all.rula_b, 1, {of(neck), of(trunk), of(legs)}),
                         grid_values(last, all.rula_c, 1, {sheet.arm.score(), sheet.body.score()})});
  return items_if_any(
      {grid_values("A: trunk by neck·legs", all.reba_a, 1, {of(trunk), of(neck), of(legs)}),
       grid_values("B: upper arm by lower arm·wrist", all.reba_b, 1, {of(upper_arm), of(lower_arm), of(wrist)}),
       grid_values(last, all.reba_c, 1, {sheet.body.score(), sheet.arm.score()})});
}

Json lifts_sheet(const World& world, std::span<const Lift> lifts, Units units) {
  const auto lift_values = [&](const Lift& lift) {
    return Json::object(
        {{"object", lift.object ? world.layout->objects[*lift.object].name : "The load"},
         {"when",
          fmt::format("{:.1f} kg", lift.kilograms) +
              (lift.time.high > 0 ? fmt::format(", from {:.1f} to {:.1f} s", lift.time.low, lift.time.high) : "")},
         {"out_of_scope", lift.out_of_scope},
         {"multipliers", lift.out_of_scope.empty() ? multiplier_table(lift, units) : Json()}});
  };
  return sheet_values({}, "lifts", items_if_any(Json::array_of(lifts, lift_values).items));
}

Json fatigue_sheet(const Fatigue& fatigue) {
  std::vector<TableRow> rows;
  for (std::size_t i = 0; i < loaded_joint_names.size(); ++i) {
    const auto& [fatigued, exhausted_at] = fatigue.joints.items[i];
    const std::string text = exhausted_at ? fmt::format("gives out after {:.0f} s", std::ceil(*exhausted_at))
                                          : value_text(ScoreMethod::fatigue, 100 * fatigued);
    rows.push_back({spaced(loaded_joint_names[i]),
                    level_cell(ScoreMethod::fatigue, exhausted_at ? 100.0 : 100 * fatigued, {.text = text})});
  }
  return with_inferred_note(sheet_values({table_values({"Joint", "Most fatigued†"}, rows)}, "is_fatigue"));
}

Json time_use_sheet(const World& world, std::size_t member, const Appraisal& appraisal, Units units) {
  std::vector<TableRow> rows;
  const auto add = [&](const Json& label, const TimeUse& use) {
    TableRow& row = rows.emplace_back(1, label);
    for (const double seconds : {use.seconds, use.walking, use.idle})
      row.emplace_back(fmt::format("{:.2f} s", seconds));
    for (const double metres : {use.walked, use.hand_travel[Side::left], use.hand_travel[Side::right]})
      row.emplace_back(format_length(metres, units));
  };
  for (std::size_t task = 0; task < appraisal.tasks.size(); ++task)
    add(task_text(world, world.crew[member].tasks[task]), appraisal.tasks[task]);
  add(bold_cell("All"), appraisal.whole);
  return sheet_values({table_values({"Task", "Takes", "Walking", "Idle", "Walked", "Left hand", "Right hand"}, rows)},
                      "is_time_use");
}

Json exposure_sheet(const Exposure& exposure) {
  constexpr int most_bands = 7;
  TableRow headings{"Per cent of the time at"};
  for (int band = 1; band <= most_bands; ++band) headings.emplace_back(band);
  headings.emplace_back("Not scored");
  std::vector<TableRow> rows;
  for (std::size_t i = 0; i < exposure_rows.size(); ++i) {
    const auto& [method, part, bands] = exposure_rows[i];
    const auto cell = [&](int band) {
      return Json(exposure.share(i, band) > 0 ? fmt::format("{:.1f}", 100 * exposure.share(i, band)) : "–");
    };
    TableRow& row = rows.emplace_back(
        1, part == "all" ? bold_cell(fmt::format("{} action level", method_title(method)))
                         : Json(fmt::format("{} score of the {}", method_title(method), spaced(part))));
    for (int band = 1; band <= most_bands; ++band) row.push_back(band <= bands ? cell(band) : Json(""));
    row.push_back(cell(0));
  }
  return sheet_values({table_values(headings, rows, "tnnnnnnnn")}, "is_exposure");
}

}  // namespace crewfit
