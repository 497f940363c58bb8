#include "study/keys/write_study.h"

#include <fmt/format.h>

#include "core/io/colour_text.h"
#include "core/io/json.h"
#include "study/document/find_file.h"
#include "study/keys/capture_fields.h"
#include "study/keys/check_fields.h"
#include "study/keys/fit_fields.h"
#include "study/keys/score_fields.h"
#include "study/keys/seat_fields.h"
#include "study/keys/volume_fields.h"
#include "study/keys/write_fields.h"
#include "study/keys/write_smarts.h"

namespace crewfit {
namespace {

using namespace writing;

Json split_json(const PartSplit& split) {
  Json out = Json::object({{"part", split.part.text}});
  if (!split.name.empty()) out.add("name", split.name);
  if (split.at) out.add("at", list(*split.at));
  if (split.radius) out.add("radius", number(*split.radius));
  return out;
}

Json mesh_json(const MeshSpec& mesh) {
  Json out = Json::object({{"file", mesh.file.text}});
  add_units(out, mesh.metres_per_unit);
  add_choice(out, "up", mesh.up, axis_names);
  add_choice(out, "forward", mesh.forward, axis_names);
  if (!mesh.encoding.empty()) out.add("encoding", mesh.encoding);
  if (!mesh.split.empty()) out.add("split", Json::array_of(mesh.split, split_json));
  add_references(out, "hide", mesh.hide);
  add_references(out, "see_through", mesh.see_through);
  add_references(out, "invisible", mesh.invisible);
  const auto shift_json = [](const PartShift& shift) {
    Json moved = Json::object();
    add_references(moved, "parts", shift.parts);
    moved.add("by", list(shift.by));
    return moved;
  };
  if (!mesh.moved.empty()) out.add("moved", Json::array_of(mesh.moved, shift_json));
  return out;
}

Json site_json(const SiteSpec& site) {
  Json out = Json::object({{"name", site.name}});
  add_reference(out, "part", site.part);
  if (site.position) out.add("position", list(*site.position));
  add_reference(out, "on", site.on);
  add_choice(out, "grip", site.grip, grip_names);
  if (site.axis) out.add("axis", list(*site.axis));
  if (site.front) out.add("front", list(*site.front));
  if (site.is_handle) out.add("handle", true);
  if (site.force > 0) out.add("force", number(site.force));
  if (site.push) out.add("push", list(*site.push));
  if (site.zone > 0) out.add("zone", site.zone);
  return out;
}

Json whole_object_json(const ObjectSpec& object) {
  Json out = Json::object({{"name", object.name}});
  add_reference(out, "parent", object.parent);
  if (!object.position.isZero(0.0)) out.add("position", list(object.position));
  if (!object.rotation.isZero(0.0)) out.add("rotation", list(object.rotation, degrees(1)));
  if (object.mesh) out.add("mesh", mesh_json(*object.mesh));
  if (object.box) out.add("box", list(*object.box));
  if (object.cylinder) out.add("cylinder", list(*object.cylinder));
  if (object.sphere) out.add("sphere", number(*object.sphere));
  if (object.colour) out.add("colour", colour_text(*object.colour));
  if (object.hide) out.add("hide", true);
  if (object.see_through) out.add("see_through", true);
  if (object.invisible) out.add("invisible", true);
  if (!object.sites.empty()) out.add("sites", Json::array_of(object.sites, site_json));
  if (object.seat) out.add("seat", seat_json(*object.seat));
  add_smarts(out, object);
  return out;
}

/// Only what differs from its smart object. If something of that has been taken away, the object stands alone.
Json object_json(const ObjectSpec& object) {
  Json whole = whole_object_json(object);
  if (!object.use) return whole;
  const Json used = whole_object_json(*object.use->object);
  if (std::ranges::any_of(used.items, [&](const Json& item) { return whole.find(item.key) == nullptr; })) return whole;
  Json out = Json::object({{"name", object.name}, {"use", object.use->file.text}});
  for (const Json& item : std::span(whole.items).subspan(1))
    if (const Json* const same = used.find(item.key); same == nullptr || format_json(*same) != format_json(item))
      out.add(item.key, item);
  return out;
}

Json body_json(const BodySpec& body) {
  Json out = Json::object();
  add_choice(out, "sex", body.sex, sex_names);
  if (body.percentile) out.add("percentile", number(*body.percentile));
  for (std::size_t i = 0; i < dimension_count; ++i)
    if (body.dimensions.knows(i)) out.add(dimension_names[i], number(body.dimensions.values[i]));
  if (body.boundary) {
    const auto name = [](std::size_t dimension) { return dimension_names[dimension]; };
    out.add("boundary", Json::object({{"share", number(body.boundary->share)},
                                      {"dimensions", Json::array_of(body.boundary->dimensions, name)},
                                      {"member", body.boundary->member}}));
  }
  if (body.synthetic) {
    out.add("synthetic", static_cast<double>(body.synthetic->number));
    out.add("seed", static_cast<double>(body.synthetic->seed));
  }
  if (body.age != usual_age) out.add("age", number(body.age));
  add_reference(out, "population", body.population);
  add_reference(out, "survey", body.survey);
  if (body.survey) out.add("subject", body.subject.text);
  return out;
}

Json kit_json(const Kit& kit) {
  Json out = Json::object();
  for (const auto& [key, thickness] :
       {std::pair{"helmet", kit.helmet}, {"boots", kit.boots}, {"gloves", kit.gloves}, {"clothing", kit.clothing}})
    if (thickness != 0) out.add(key, number(thickness));
  return out;
}

void add_mobility(Json& out, const Mobility& mobility) {
  Json ranges = Json::object();
  if (mobility.all != 1) ranges.add("all", number(mobility.all));
  for (std::size_t i = 0; i < restrictable_names.size(); ++i)
    if (mobility.shares[i]) ranges.add(restrictable_names[i], number(*mobility.shares[i]));
  for (const LimbId limb : all_limbs)
    if (const std::optional<Range>& hinge = mobility.hinges[limb])
      ranges.add(restrictable_names[3 * index_of(limb) + 1], list(Vec2(hinge->low, hinge->high), degrees(1)));
  if (!ranges.items.empty()) out.add("ranges", ranges);
  const SpineStyle& spine = mobility.spine;
  if (spine != SpineStyle{})
    out.add("spine", Json::object({{"initiator", joint_names[spine.initiator]},
                                   {"resistor", joint_names[spine.resistor]},
                                   {"resistance", number(spine.resistance)}}));
}

Json posture_json(const StatedPosture& stated, Json out = Json::object()) {
  for (std::size_t i = 0; i < joint_motion_count; ++i) {
    const JointMotion& motion = joint_motions()[i];
    if (!stated.values[i]) continue;
    if (out.find(motion.joint) == nullptr) out.add(motion.joint, Json::object());
    out.items.back().add(motion.motion, number(motion.is_length ? *stated.values[i] : degrees(*stated.values[i])));
  }
  for (const Side side : both_sides)
    add_choice(out, limb_names[index_of(arm_on(side))], stated.hands[side], grip_names);
  return out;
}

void add_posing(Json& out, const MemberSpec& member) {
  if (const auto* const name = std::get_if<Reference>(&member.posture))
    out.add("posture", name->text);
  else if (const auto& own = std::get<StatedPosture>(member.posture); own != StatedPosture{})
    out.add("posture", posture_json(own));
  Json pins = Json::object();
  for (const LimbId limb : all_limbs)
    if (member.pins[limb]) pins.add(limb_names[index_of(limb)], list(*member.pins[limb]));
  if (!pins.items.empty()) out.add("pins", pins);
}

Json touch_up_json(const TouchUp& touch_up) {
  StatedPosture changes;
  for (std::size_t i = 0; i < joint_motion_count; ++i)
    if (touch_up.changes[i] != 0) changes.values[i] = touch_up.changes[i];
  return posture_json(changes, Json::object({{"phase", number(touch_up.phase)}}));
}

void add_wishes(Json& out, const TaskSpec& task) {
  const Wishes& wishes = task.wishes;
  if (wishes.purpose != Purpose::move) out.add("purpose", purpose_names[index_of(wishes.purpose)]);
  if (task.destination) out.add("to", target_json(*task.destination));
  const auto stop_json = [](const Stop& stop) {
    return std::holds_alternative<double>(stop) ? number(std::get<double>(stop)) : Json(std::get<std::string>(stop));
  };
  if (!wishes.stops.empty())
    out.add("to", wishes.stops.size() == 1 ? stop_json(wishes.stops[0]) : Json::array_of(wishes.stops, stop_json));
  if (wishes.lift != usual_lift) out.add("by", number(wishes.lift));
  add_text(out, "site", wishes.site);
  add_text(out, "grasp", wishes.grasp);
  if (wishes.uses_both_hands) out.add("both_hands", true);
  if (!wishes.may_walk) out.add("walk", false);
}

Json task_json(const TaskSpec& task) {
  Json out = Json::object({{"do", verb_names[index_of(task.verb)]}});
  if (!task.name.empty()) out.add("name", task.name);
  add_choice(out, "limb", task.limb, limb_names);
  if (task.target != TargetSpec{}) out.add(target_keys[index_of(task.verb)], target_json(task.target));
  if (task.verb == Verb::play) add_play(out, task.play);
  add_wishes(out, task);
  add_choice(out, "grip", task.grip, grip_names);
  if (task.width) out.add("width", number(*task.width));
  if (task.watch != Watch::target) out.add("watch", watch_names[index_of(task.watch)]);
  if (task.eyes != Eyes::converge) out.add("eyes", eyes_names[index_of(task.eyes)]);
  if (task.heading) out.add("heading", number(degrees(*task.heading)));
  add_reference(out, "task", task.their_task);
  if (task.seconds > 0) out.add("seconds", number(task.seconds));
  if (task.is_together) out.add("together", true);
  if (!task.touch_ups.empty()) out.add("touch_ups", Json::array_of(task.touch_ups, touch_up_json));
  return out;
}

void add_seat_choice(Json& out, const MemberSpec& member) {
  using Method = SeatChoice::Method;
  const auto& [method, eye_point, driver, adjustments, eye_tolerance] = member.seat_choice;
  if (!member.seat) return;
  if (member.seat_position)
    out.add("seat_position", list(*member.seat_position));
  else if (method != Method::best)
    out.add("seat_position", seat_method_names[index_of(method)]);
  if (method == Method::eye_point || !eye_point.isZero(0.0)) out.add("eye_point", list(eye_point));
  if (eye_tolerance != SeatChoice{}.eye_tolerance) out.add("eye_tolerance", number(eye_tolerance));
  if (method == Method::preferred || driver != SeatChoice::Driver{})
    out.add("driver", Json::object({{"ball_of_foot", list(driver.ball_of_foot)},
                                    {"heel", list(driver.heel)},
                                    {"wheel", list(driver.wheel)}}));
  if (adjustments) out.add("adjustments", list(*adjustments));
}

Json member_json(const MemberSpec& member) {
  Json out = Json::object({{"name", member.name}, {"body", body_json(member.body)}});
  if (member.kit != Kit{}) out.add("kit", kit_json(member.kit));
  add_mobility(out, member.mobility);
  add_reference(out, "seat", member.seat);
  if (member.harness != Harness::none) out.add("harness", harness_names[index_of(member.harness)]);
  if (member.sitting != SittingPosture::natural) out.add("sitting", sitting_names[index_of(member.sitting)]);
  if (member.holding != HoldingSpec{}) out.add("holding", holding_json(member.holding));
  add_seat_choice(out, member);
  if (!member.seat && !member.position.isZero(0.0)) out.add("position", list(member.position));
  if (!member.seat && member.heading != 0) out.add("heading", number(degrees(member.heading)));
  if (member.dominant == Side::left) out.add("dominant_hand", "left");
  add_reference(out, "figure", member.figure);
  if (member.work != Work{}) out.add("work", work_json(member.work));
  add_posing(out, member);
  if (!member.tasks.empty()) out.add("tasks", Json::array_of(member.tasks, task_json));
  return out;
}

Json end_json(const EndSpec& end) {
  if (const auto* const point = std::get_if<Vec3>(&end)) return list(*point);
  if (const auto* const parts = std::get_if<Reference>(&end)) return parts->text;
  const auto& [who, region] = std::get<BodyEnd>(end);
  Json out = Json::object({{"who", who.text}});
  if (!region.text.empty()) out.add("region", region.text);
  return out;
}

Json measure_json(const MeasureSpec& measure) {
  return Json::object({{"name", measure.name}, {"from", end_json(measure.ends[0])}, {"to", end_json(measure.ends[1])}});
}

Json view_json(const ViewSpec& view) {
  const Orbit& orbit = view.orbit;
  Json out = Json::object({{"name", view.name},
                           {"target", list(orbit.target)},
                           {"yaw", number(degrees(orbit.yaw))},
                           {"pitch", number(degrees(orbit.pitch))},
                           {"distance", number(orbit.distance)}});
  if (orbit.orthographic) out.add("orthographic", true);
  if (std::abs(orbit.field_of_view - Orbit{}.field_of_view) > 1e-9)
    out.add("field_of_view", number(degrees(orbit.field_of_view)));
  if (!view.cut_away) out.add("cut_away", false);
  const auto section_json = [](const SectionPlane& section) {
    return Json::object({{"remove", axis_names[index_of(section.remove)]}, {"at", number(section.at)}});
  };
  if (!view.sections.empty()) out.add("sections", Json::array_of(view.sections, section_json));
  return out;
}

}  // namespace

std::string format_study(const Study& study) {
  Json out = Json::object({{"crewfit", study_format_version}});
  if (!study.schema.empty()) out.add("$schema", study.schema);
  if (!study.title.empty()) out.add("title", study.title);
  if (study.report_units != Units::millimetres) out.add("report_units", units_names[index_of(study.report_units)]);
  if (study.floor != 0.0) out.add("floor", study.floor ? number(*study.floor) : Json());
  out.add("objects", Json::array_of(study.objects, object_json));
  out.add("crew", Json::array_of(study.crew, member_json));
  add_references(out, "requirements", study.requirements);
  Json checks = Json::array();
  for (const CheckSpec& check : study.checks)
    if (check.shared_from.empty()) checks.items.push_back(check_json(check));
  out.add("checks", checks);
  if (study.fit != FitSpec{}) out.add("fit", fit_json(study.fit));
  const auto named_posture_json = [](const NamedPosture& named) {
    return posture_json(named.stated, Json::object({{"name", named.name}}));
  };
  if (!study.postures.empty()) out.add("postures", Json::array_of(study.postures, named_posture_json));
  if (!study.measures.empty()) out.add("measures", Json::array_of(study.measures, measure_json));
  if (!study.strategies.empty()) out.add("strategies", Json::array_of(study.strategies, strategy_json));
  if (!study.volumes.empty()) out.add("volumes", Json::array_of(study.volumes, volume_json));
  if (!study.views.empty()) out.add("views", Json::array_of(study.views, view_json));
  return format_json(out);
}

std::string format_smart_object(const Study& study, ObjectSpec object, const Path& file) {
  std::error_code ignored;
  if (const Result<Path> mesh = object.mesh ? find_file(study, object.mesh->file) : Result<Path>(Error{});
      mesh && mesh->parent_path() != library_folder())
    object.mesh->file.text =
        text_of(std::filesystem::proximate(*mesh, std::filesystem::absolute(file, ignored).parent_path(), ignored));
  object.parent.reset();
  object.position = object.rotation = Vec3::Zero();
  Json out = whole_object_json(object);
  out.items.front() = Json::object({{"crewfit", study_format_version}}).items.front();
  return format_json(out);
}

namespace {

void redirect_object(ObjectSpec& object, const std::function<void(Reference&)>& redirect) {
  if (object.mesh) redirect(object.mesh->file);
  if (!object.use) return;
  ObjectSpec used = *object.use->object;
  if (used.mesh) redirect(used.mesh->file);
  redirect(object.use->file);
  object.use->object = std::make_shared<const ObjectSpec>(std::move(used));
}

}  // namespace

Study relocated(Study study, const Path& new_file) {
  std::error_code ignored;
  const Path new_folder = std::filesystem::absolute(new_file, ignored).parent_path();
  const auto redirect = [&](Reference& file) {
    // A file that is not beside the study was found among the assets, and will be again.
    const Path found = study.file.parent_path() / path_from_text(file.text);
    if (std::filesystem::exists(found, ignored))
      file.text = text_of(std::filesystem::proximate(found, new_folder, ignored));
  };
  for (ObjectSpec& object : study.objects) redirect_object(object, redirect);
  for (MemberSpec& member : study.crew) {
    if (member.body.survey) redirect(*member.body.survey);
    if (member.body.population) redirect(*member.body.population);
    if (member.figure) redirect(*member.figure);
    for (TaskSpec& task : member.tasks) {
      if (task.verb == Verb::play) redirect(task.play.file);
      if (task.play.map) redirect(*task.play.map);
    }
  }
  std::ranges::for_each(study.requirements, redirect);
  std::ranges::for_each(study.fit.surveys, redirect);
  study.file = new_file;
  return study;
}

Status save_study(const Study& study) { return write_file(study.file, format_study(study)); }

}  // namespace crewfit
