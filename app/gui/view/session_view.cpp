#include "app/gui/view/session_view.h"

#include "reach/pose/poser.h"
#include "study/edit/additions.h"
#include "study/edit/placement.h"

namespace crewfit {
namespace {

using Kind = Element::Kind;

void add_object_parts(const Session& session, const std::string& name, std::vector<PartId>& parts) {
  const Layout& layout = session.layout();
  for (const std::string& member : subtree_of(session.solved_study(), name))
    if (const PlacedObject* const object = find_named(layout.objects, member))
      parts.insert(parts.end(), object->parts.begin(), object->parts.end());
  const PlacedSeat* const seat = find_named(layout.seats, name);
  for (PartId part = 0; seat != nullptr && part < std::ssize(layout.scene.parts); ++part)
    if (std::ranges::count(layout.seats_of_assembly[layout.scene.part(part).assembly],
                           static_cast<std::size_t>(seat - layout.seats.data())) > 0)
      parts.push_back(part);
}

std::vector<PartId> parts_of_all(const Session& session, const std::vector<Element>& elements) {
  std::vector<PartId> parts;
  for (const Element& element : elements) std::ranges::copy(parts_of(session, element), std::back_inserter(parts));
  std::ranges::sort(parts);
  return parts;
}

void preview_member_edits(const Session& session, std::size_t index, ViewOptions& options) {
  const MemberSpec& before = session.solved_study().crew[index];
  const MemberSpec* const now = find_named(session.study().crew, before.name);
  if (now == nullptr || now->seat != before.seat) return;
  const Member& member = session.run().world().crew[index];
  const Stance& stance = session.run().assessment.unposed[index];
  Transform& moved = options.members_moved[index];
  if (member.seat) {
    const PlacedSeat& seat = session.layout().seats[*member.seat];
    options.seat_positions[index] = now->seat_position.value_or(stance.figure.seat_position);
    moved = options.objects_moved[seat.name] *
            translation(seat.shift(options.seat_positions[index] - stance.figure.seat_position));
  } else {
    moved = Transform{about_z(now->heading), now->position} * inverse({about_z(before.heading), before.position});
  }
  const StatedPosture stated = posture_of(session.study(), *now);
  if (stated != member.posture || now->pins != member.pins)
    options.postures[index] = Poser(stance, stated, now->pins).held();
}

void preview_edits(const Session& session, ViewOptions& options) {
  for (const PlacedObject& object : session.layout().objects)
    if (find_named(session.study().objects, object.name))
      options.objects_moved[object.name] =
          world_from_object(session.study(), object.name) * inverse(object.world_from_object);
  for (std::size_t i = 0; i < session.run().world().crew.size(); ++i) preview_member_edits(session, i, options);
}

}  // namespace

std::vector<PartId> parts_of(const Session& session, const Element& element) {
  const Layout& layout = session.layout();
  const PlacedObject* const owner = find_named(layout.objects, element.object());
  std::vector<PartId> parts;
  if (element.kind == Kind::object) add_object_parts(session, element.name, parts);
  if (element.kind == Kind::part && owner != nullptr && element.index < owner->part_of_node.size())
    for (const std::size_t node : owner->model->parts_under(element.index))
      if (owner->part_of_node[node] != no_part) parts.push_back(owner->part_of_node[node]);
  if (const Control* const control = find_named(layout.controls, element.owner + "." + element.name);
      control && element.kind == Kind::site)
    parts = control->parts;
  if (const std::optional<std::size_t> member = session.member_index(element.name);
      member && (element.kind == Kind::member || element.kind == Kind::task))
    parts = {part_for_member(*member)};
  std::ranges::sort(parts);
  parts.erase(std::ranges::unique(parts).begin(), parts.end());
  return parts;
}

Box bounds_of(const Session& session, const Element& element) {
  const StudyRun& run = session.run();
  Box bounds;
  const auto add_point = [&](const Vec3& point, double room) { bounds.extend(grown(Box(point), room)); };
  const auto add_member = [&](std::size_t member) {
    for (const Transform& joint : pose_of(run.world().crew[member].body->skeleton,
                                          session.builder().posture_of(member, {.time = session.view.time})))
      add_point(joint.translation, 0.1);
  };
  for (const PartId id : parts_of(session, element)) {
    if (const std::optional<std::size_t> member = member_of(id)) {
      add_member(*member);
      continue;
    }
    const Scene::Part& part = session.layout().scene.part(id);
    bounds.extend(part.bounds.translated(
        assembly_shift(run.world(), run.assessment.frame, part.assembly, session.shown_member())));
  }
  if (const std::optional<Transform> place = place_of(session.solved_study(), element); place && bounds.isEmpty())
    add_point(place->translation, 0.15);
  if (const std::optional<std::size_t> check = shown_check(session); check && element.kind == Kind::check) {
    add_member(run.compiled.checks[*check].member);
    add_point(run.assessment.results[*check].target, 0.1);
  }
  for (std::size_t i = 0; i < run.measured.size() && element.kind == Kind::measure; ++i)
    if (run.measured[i] && run.compiled.measures[i].name == element.name)
      for (const Vec3& end : {run.measured[i]->from, run.measured[i]->to}) add_point(end, 0.15);
  return bounds;
}

std::optional<std::size_t> shown_check(const Session& session) {
  const CompiledStudy& compiled = session.run().compiled;
  for (std::size_t i = 0; i < compiled.checks.size() && session.selection().kind == Kind::check; ++i)
    if (compiled.check_specs[i] == session.selection().index && compiled.checks[i].member == session.shown_member())
      return i;
  return std::nullopt;
}

const TaskOutcome* outcome_of(const Session& session, const Element& task) {
  const std::optional<std::size_t> member = session.shown_member();
  if (task.kind != Kind::task || !member || task.name != session.view.person) return nullptr;
  const std::vector<TaskOutcome>& outcomes = session.run().timeline.rows[*member].outcomes;
  return task.index < outcomes.size() ? &outcomes[task.index] : nullptr;
}

namespace {

void show_operators(const Session& session, ViewOptions& options) {
  const ViewState& view = session.view;
  const std::vector<Member>& crew = session.run().world().crew;
  for (std::size_t member = 0; member < crew.size(); ++member)
    if (view.live_postures.contains(crew[member].name))
      options.postures[member] = view.live_postures.at(crew[member].name);
  // A newer run may have changed the number of movers.
  if (view.live_places.size() == session.layout().movers.size()) options.places = view.live_places;
  options.selected = view.live_contacts;
  std::ranges::sort(options.selected);
  options.time.reset();
  options.envelopes = options.traces = options.measures = false;
}

}  // namespace

ViewOptions view_options_of(const Session& session) {
  const ViewState& view = session.view;
  ViewOptions options{.member = session.shown_member(),
                      .alone = view.alone,
                      .check = shown_check(session),
                      .measures = view.measures,
                      .results = view.results,
                      .all_controls = true,
                      .cut_away = view.cut_away,
                      .sections = view.sections,
                      .units = view.units,
                      .is_dark = view.is_dark,
                      .selected = parts_of_all(session, session.all_selected()),
                      .isolated = parts_of_all(session, view.isolated)};
  if (!options.check) options.time = view.time;
  options.traces = view.traces && options.time;
  options.measures &= !options.time;
  options.all_controls = !options.time;
  options.envelopes = view.envelopes && options.member && !options.check && !options.time;
  options.vision = view.vision && !options.check && !options.time;
  if (view.scores) options.score = view.method;
  options.envelopes &= !options.vision && !view.scores;
  if (!session.is_current() && !options.time) preview_edits(session, options);
  if (const TaskOutcome* const task = outcome_of(session, session.selection());
      task != nullptr && task->failure && options.time == task->end)
    session.builder().show_stop(*task->failure, options);
  if (view.dragged && options.member) options.postures[*options.member] = *view.dragged;
  if (!view.live_postures.empty()) show_operators(session, options);
  return options;
}

}  // namespace crewfit
