#include "report/pages/worksheets.h"

#include <fmt/format.h>

#include "analysis/scores/tables.h"
#include "core/io/colour_text.h"
#include "report/pages/report.h"
#include "report/wording/score_wording.h"
#include "report/wording/wording.h"

namespace crewfit {
namespace {

using enum ScoredPart;

constexpr std::string_view inferred_note =
    R"(<p class="quiet">† Inferred by Crewfit: the angle was neither measured nor stated.</p>)";

std::string cell(std::string_view text) { return fmt::format("<td>{}</td>", text); }

std::string row(std::string_view label, std::string_view cells) {
  return fmt::format("<tr><td>{}</td>{}</tr>\n", label, cells);
}

std::string table(const std::vector<std::string_view>& headings, std::string_view rows) {
  return fmt::format(
      R"(<table class="sheet" width="100%" cellspacing="0" cellpadding="3"><tr><th align="left">{}</th></tr>{}</table>)",
      fmt::join(headings, R"(</th><th align="left">)"), rows);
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

std::string part_text(const Situation& situation, const Scores& scores, const PartScore& score, ScoredPart part,
                      Side side) {
  std::string basis = angle_text(score.angle);
  if (part == trunk && situation.backrest) basis += ", on the backrest";
  if (part == legs) basis = fmt::format("{}, knees {}", score.base == 1 ? "even" : "uneven or unsupported", basis);
  std::string text =
      fmt::format("<b>{}</b> ({}{} gives {}", score.score, basis, inferred_mark(situation, part, side), score.base);
  for (std::size_t i = 0; i < score_adjustment_count; ++i)
    if (score.adjustments[i])
      text += "; " + adjustment_text(static_cast<ScoreAdjustment>(i), part, scores.angles, side);
  return text + ")";
}

std::string sheet_html(ScoreMethod method, const Situation& situation, const Scores& scores) {
  const bool is_rula = method == ScoreMethod::rula;
  const PerSide<Worksheet>& sheets = is_rula ? scores.rula : scores.reba;
  std::string rows;
  const auto add_parts = [&](std::initializer_list<ScoredPart> parts) {
    for (const ScoredPart part : parts) {
      std::string cells;
      for (const Side side : both_sides)
        cells += cell(part_text(situation, scores, sheets[side].parts[part], part, side));
      rows += row(spaced(scored_part_names[index_of(part)]), cells);
    }
  };
  const auto add = [&](std::string_view label, std::string_view format, const auto& figure) {
    rows += row(label, cell(fmt::format(fmt::runtime(format), figure(sheets[Side::left]))) +
                           cell(fmt::format(fmt::runtime(format), figure(sheets[Side::right]))));
  };
  const auto add_group = [&](Worksheet::Group Worksheet::* group, char letter) {
    add(fmt::format("table {}", letter), "{}", [&](const Worksheet& sheet) { return (sheet.*group).posture; });
    if (is_rula) add("muscle use", "+{}", [&](const Worksheet& sheet) { return (sheet.*group).muscle_use; });
    add(!is_rula && letter == 'B' ? "coupling" : "force or load", "+{}",
        [&](const Worksheet& sheet) { return (sheet.*group).force + (sheet.*group).coupling; });
    add(fmt::format("<b>Score {}</b>", letter), "<b>{}</b>",
        [&](const Worksheet& sheet) { return (sheet.*group).score(); });
  };
  is_rula ? add_parts({upper_arm, lower_arm, wrist, wrist_twist}) : add_parts({neck, trunk, legs});
  add_group(is_rula ? &Worksheet::arm : &Worksheet::body, 'A');
  is_rula ? add_parts({neck, trunk, legs}) : add_parts({upper_arm, lower_arm, wrist});
  add_group(is_rula ? &Worksheet::body : &Worksheet::arm, 'B');
  if (!is_rula) add("table C", "{}", [](const Worksheet& sheet) { return sheet.combined; });
  if (!is_rula) add("activity", "+{}", [](const Worksheet& sheet) { return sheet.activity; });
  std::string finals;
  for (const Worksheet& sheet : sheets)
    finals += level_cell(method, sheet.score(),
                         fmt::format("<b>{}</b>: {}", sheet.score(), level_text(method, sheet.score())));
  rows += row(fmt::format("<b>{}</b>", method_title(method)), finals);
  return table({"", "Left", "Right"}, rows) +
         (is_rula
              ? ""
              : R"(<p class="quiet">Unverified: the bands of a trunk that leans back, the point for a shock, and that knees add nothing when seated.</p>)");
}

std::string owas_html(const Situation& situation, const Scores& scores) {
  constexpr std::array<std::string_view, 4> backs{"straight", "bent", "twisted or side-bent", "bent and twisted"};
  constexpr std::array<std::string_view, 3> arms{"both below the shoulder", "one above", "both above"};
  constexpr std::array<std::string_view, 7> stances{"sitting",          "on two straight legs", "on one straight leg",
                                                    "on two bent legs", "on one bent leg",      "kneeling",
                                                    "walking"};
  constexpr std::array<std::string_view, 3> loads{"under 10 kg", "10 to 20 kg", "over 20 kg"};
  const auto coded = [](int code, std::span<const std::string_view> words, const std::string& basis) {
    return cell(fmt::format("<b>{}</b> {}", code, words[static_cast<std::size_t>(code - 1)])) + cell(basis);
  };
  const auto both = [&](ScoredPart part, const auto& angle_of) {
    return fmt::format("{}{} left, {}{} right", angle_text(angle_of(Side::left)),
                       inferred_mark(situation, part, Side::left), angle_text(angle_of(Side::right)),
                       inferred_mark(situation, part, Side::right));
  };
  const auto& [back, raised, stance, load, category] = scores.owas;
  const auto& [flexion, side_bend, twist] = scores.angles.trunk;
  return table(
      {"", "Code", "From"},
      row("back",
          coded(back, backs,
                fmt::format("bent {}, side-bent {}, twisted {}{}", angle_text(flexion), angle_text(std::abs(side_bend)),
                            angle_text(std::abs(twist)), inferred_mark(situation, trunk, Side::left)))) +
          row("arms",
              coded(raised, arms, both(upper_arm, [&](Side side) { return scores.angles.arms[side].elevation(); }))) +
          row("legs",
              coded(stance, stances, "knees " + both(legs, [&](Side side) { return scores.angles.legs[side].knee; }))) +
          row("load", coded(load, loads,
                            fmt::format("{:.1f} kg", situation.kilograms_on(LimbId::left_hand) +
                                                         situation.kilograms_on(LimbId::right_hand)))) +
          row("<b>OWAS</b>",
              level_cell(ScoreMethod::owas, category,
                         fmt::format("<b>{}</b>: {}", category, level_text(ScoreMethod::owas, category))) +
                  cell("")));
}

std::string loads_html(const Situation& situation, const Scores& scores) {
  const std::string_view inferred = situation.known[Side::left].all() && situation.known[Side::right].all() ? "" : "†";
  std::string rows;
  for (std::size_t i = 0; i < loaded_joint_names.size(); ++i) {
    const JointEffort& joint = scores.efforts.items[i];
    const double capable = 100 * joint.capable();
    const double seconds = endurance_of(static_cast<LoadedJoint>(i), joint.effort());
    const std::string lasts = joint.effort() < 0.1 ? "long" : value_text(ScoreMethod::endurance, seconds);
    rows +=
        joint.exertion.empty()
            ? row(spaced(loaded_joint_names[i]), R"(<td colspan="4">not rated: walking, kneeling or off balance</td>)")
            : row(fmt::format("{} {}", spaced(loaded_joint_names[i]), joint.demand < 0.05 ? "" : joint.exertion),
                  cell(fmt::format("{:.1f}{}", joint.demand, inferred)) +
                      cell(fmt::format("{:.0f}%", 100 * joint.effort())) +
                      level_cell(ScoreMethod::strength, capable, fmt::format("{:.0f}%", std::floor(capable + 0.01))) +
                      level_cell(ScoreMethod::endurance, seconds, lasts));
  }
  const double compression = scores.statics.compression;
  return table({"Low back", "Compression"},
               row("L5/S1", level_cell(ScoreMethod::back, compression,
                                       fmt::format("<b>{:.0f} N</b>{}: {}", compression, inferred,
                                                   level_text(ScoreMethod::back, compression))))) +
         table({"Joint", "N·m", "Effort", "Strong enough", "Can be held"}, rows) +
         R"(<p class="quiet">Static loads, against the strength of people of this sex, age and size. The strength of the back, and of the wrist sideways, is an unverified estimate.</p>)";
}

std::string comfort_html(const Situation& situation, const Scores& scores, const ComfortTerms& terms) {
  constexpr PerSeatedAngle<ScoredPart> parts{
      {trunk, legs, legs, legs, upper_arm, lower_arm, neck, neck, neck, upper_arm, wrist, wrist, legs, legs}};
  const ComfortRanges counted = ranges_for(terms);
  std::string rows;
  for (std::size_t i = 0; i < seated_angle_names.size(); ++i) {
    const auto angle = static_cast<SeatedAngle>(i);
    const std::optional<Range> range = counted[angle] ? counted[angle] : tables().comfort[terms.source][angle];
    if (!range) continue;
    std::string cells = cell(fmt::format("{:g} to {:g}°", range->low, range->high));
    for (const Side side : both_sides) {
      const double value = seated_angle(scores.angles, angle, side);
      const std::string text = fmt::format("{}°{}", std::lround(value), inferred_mark(situation, parts[angle], side));
      cells += counted[angle] ? level_cell(ScoreMethod::comfort, margin_within(*range, value), text) : cell(text);
    }
    rows += row(spaced(seated_angle_names[i]), cells);
  }
  return table({"Angle", "Range", "Left", "Right"}, rows) +
         fmt::format(R"(<p class="quiet">The {} ranges{}, which are for driving. Only the coloured rows count.</p>)",
                     spaced(comfort_source_names[index_of(terms.source)]),
                     is_verified(terms.source) ? "" : " (unverified)");
}

/// Draws a lookup table. Its first `down` axes index the rows, and the rest the columns.
std::string grid_html(std::string_view title, const LookupTable& look_up, std::size_t down,
                      const std::vector<int>& scores) {
  const auto label = [&](std::size_t place, std::size_t first, std::size_t end) {
    std::vector<std::size_t> digits;
    for (std::size_t axis = end; axis-- > first; place /= static_cast<std::size_t>(look_up.sizes[axis]))
      digits.insert(digits.begin(), 1 + place % static_cast<std::size_t>(look_up.sizes[axis]));
    return fmt::format("<th>{}</th>", fmt::join(digits, "·"));
  };
  std::size_t columns = 1;
  for (const int size : std::span(look_up.sizes).subspan(down)) columns *= static_cast<std::size_t>(size);
  std::string html = fmt::format(R"(<table class="grid"><caption>{}</caption><tr><th></th>)", title);
  for (std::size_t column = 0; column < columns; ++column) html += label(column, down, look_up.sizes.size());
  for (std::size_t i = 0; i < look_up.cells.size(); ++i) {
    if (i % columns == 0) html += "</tr><tr>" + label(i / columns, 0, down);
    html += fmt::format("<td{}>{}</td>", i == look_up.place_of(scores) ? R"( class="chosen")" : "", look_up.cells[i]);
  }
  return html + "</tr></table>";
}

}  // namespace

std::string level_cell(ScoreMethod method, double value, const std::string& text) {
  Colour pale = severity_colour(severity_of(method, value));
  for (float* const channel : {&pale.red, &pale.green, &pale.blue}) *channel = 0.45F + 0.55F * *channel;
  return fmt::format(R"(<td style="background-color: {}; color: #1d2530">{}</td>)", colour_text(pale), text);
}

std::string worksheet_html(ScoreMethod method, const Situation& situation, const Scores& scores,
                           const ComfortTerms& comfort) {
  if (!scores.value(method))
    return fmt::format("<p>{} does not apply: the person is {}.</p>", method_title(method),
                       situation.is_lying ? "on the ground" : "not seated");
  std::string html;
  if (method <= ScoreMethod::reba)
    html = sheet_html(method, situation, scores);
  else if (method == ScoreMethod::owas)
    html = owas_html(situation, scores);
  else
    html = method == ScoreMethod::comfort ? comfort_html(situation, scores, comfort) : loads_html(situation, scores);
  return html.find("†") == std::string::npos ? html : html.append(inferred_note);
}

std::string lookup_tables_html(ScoreMethod method, const Scores& scores) {
  const PerSide<Worksheet>& sheets = method == ScoreMethod::rula ? scores.rula : scores.reba;
  const Side side = sheets[Side::left].score() > sheets[Side::right].score() ? Side::left : Side::right;
  const Worksheet& sheet = sheets[side];
  const auto of = [&](ScoredPart part) { return sheet.parts[part].score; };
  const std::string last = fmt::format("C, {} side: score A by score B", side_names[index_of(side)]);
  const Tables& all = tables();
  if (method == ScoreMethod::rula)
    return grid_html("A: upper·lower arm by wrist·twist", all.rula_a, 2,
                     {of(upper_arm), of(lower_arm), of(wrist), of(wrist_twist)}) +
           grid_html("B: neck by trunk·legs", all.rula_b, 1, {of(neck), of(trunk), of(legs)}) +
           grid_html(last, all.rula_c, 1, {sheet.arm.score(), sheet.body.score()});
  return grid_html("A: trunk by neck·legs", all.reba_a, 1, {of(trunk), of(neck), of(legs)}) +
         grid_html("B: upper arm by lower arm·wrist", all.reba_b, 1, {of(upper_arm), of(lower_arm), of(wrist)}) +
         grid_html(last, all.reba_c, 1, {sheet.body.score(), sheet.arm.score()});
}

std::string lifts_html(const World& world, std::span<const Lift> lifts, Units units) {
  std::string html;
  for (const Lift& lift : lifts) {
    html += fmt::format("<p><b>{}</b>, {:.1f} kg, from {:.1f} to {:.1f} s",
                        html_escaped(world.layout->objects[lift.object].name), lift.kilograms, lift.time.low,
                        lift.time.high);
    if (!lift.out_of_scope.empty()) {
      html += fmt::format(": the equation does not apply, since {}.</p>", lift.out_of_scope);
      continue;
    }
    std::array<std::string, 8> cells;
    for (std::size_t end = 0; end < 2; ++end) {
      const Multipliers& by = lift.multipliers[end];
      const auto factor = [](double value, const std::string& from) {
        return cell(fmt::format("<b>{:.2f}</b> {}", value, from));
      };
      const double index = lift.index_at(end);
      const std::array column{
          factor(by.horizontal, format_length(lift.ends[end].horizontal, units) + "†"),
          factor(by.vertical, format_length(lift.ends[end].vertical, units) + "†"),
          factor(by.distance, format_length(lift.travel(), units) + "†"),
          factor(by.asymmetry, angle_text(lift.ends[end].asymmetry) + "†"),
          factor(by.frequency, fmt::format("{:g} a minute", lift.per_minute)),
          factor(by.coupling, ""),
          cell(fmt::format("<b>{:.1f} kg</b>", by.limit())),
          level_cell(ScoreMethod::niosh, index, "<b>" + value_text(ScoreMethod::niosh, index) + "</b>")};
      std::ranges::transform(cells, column, cells.begin(), std::plus{});
    }
    constexpr std::array<std::string_view, 8> labels{
        "horizontal",   "vertical", "distance", "asymmetry", "frequency", "coupling", "recommended weight limit",
        "lifting index"};
    std::string rows;
    for (std::size_t i = 0; i < labels.size(); ++i) rows += row(labels[i], cells[i]);
    html += "</p>" + table({"23 kg times", "Origin", "Destination"}, rows);
  }
  return html +
         R"(<p class="quiet">† From where the manikin chose to stand and hold it. A rate between two rows of the table takes the faster.</p>)";
}

std::string fatigue_html(const Fatigue& fatigue) {
  std::string rows;
  for (std::size_t i = 0; i < loaded_joint_names.size(); ++i) {
    const auto& [fatigued, exhausted_at] = fatigue.joints.items[i];
    rows +=
        row(spaced(loaded_joint_names[i]),
            level_cell(ScoreMethod::fatigue, exhausted_at ? 100.0 : 100 * fatigued,
                       value_text(ScoreMethod::fatigue, 100 * fatigued) +
                           (exhausted_at ? fmt::format("; gives out after {:.0f} s", std::ceil(*exhausted_at)) : "")));
  }
  return table({"Joint", "Most fatigued†"}, rows) + std::string(inferred_note);
}

std::string time_use_html(const World& world, std::size_t member, const Appraisal& appraisal, Units units) {
  const auto cells = [&](const TimeUse& use) {
    std::string html;
    for (const double seconds : {use.seconds, use.walking, use.idle}) html += cell(fmt::format("{:.2f} s", seconds));
    for (const double metres : {use.walked, use.hand_travel[Side::left], use.hand_travel[Side::right]})
      html += cell(format_length(metres, units));
    return html;
  };
  std::string rows;
  for (std::size_t task = 0; task < appraisal.tasks.size(); ++task)
    rows += row(html_escaped(task_text(world, world.crew[member].tasks[task])), cells(appraisal.tasks[task]));
  return table({"Task", "Takes", "Walking", "Idle", "Walked", "Left hand", "Right hand"},
               rows + row("<b>All</b>", cells(appraisal.whole))) +
         R"(<p class="quiet">The manikin's times, which are no time standard. Hands' travel leaves out walks.</p>)";
}

}  // namespace crewfit
