#include "study/compile/compile_tasks.h"

#include <fmt/format.h>

#include "kinematics/capture/retarget.h"
#include "study/compile/compile_manipulation.h"
#include "study/compile/resolve.h"
#include "study/keys/joint_map_file.h"

namespace crewfit {
namespace {

Status resolve_wait(const Study& study, const TaskSpec& spec, Task& task) {
  const auto& who = std::get<Reference>(spec.target);
  if (who.text.empty()) return Done{};
  const Result<std::size_t> member = index_by_name(study, study.crew, who, "crew member");
  if (!member) return member.error();
  task.member = *member;
  if (!spec.their_task) return Done{};
  const Result<std::size_t> theirs =
      index_by_name(study, study.crew[*member].tasks, *spec.their_task, "task of theirs named");
  if (!theirs) return theirs.error();
  task.their_task = *theirs;
  return Done{};
}

Status resolve_place(const Study& study, const Layout& layout, const TaskSpec& spec, Task& task) {
  const auto* const name = std::get_if<Reference>(&spec.target);
  const bool is_seat = spec.verb == Verb::sit || (spec.verb == Verb::walk && name != nullptr &&
                                                  find_named(layout.controls, name->text) == nullptr);
  if (is_seat) {
    const Result<std::size_t> seat =
        index_by_name(study, layout.seats, *name, spec.verb == Verb::sit ? "seat" : "site or seat");
    if (!seat) return seat.error();
    if (spec.heading)
      return error_at(study, spec.origin, R"(a walk to a seat ends with the back to it; leave out "heading")");
    task.seat = *seat;
    return Done{};
  }
  const Result<Control> target = resolve_target(study, layout, spec.target);
  if (!target) return target.error();
  task.target = *target;
  if (spec.verb == Verb::walk && !target->position)
    return error_at(study, spec.origin, R"(a site to walk to needs a "position" on the ground)");
  return Done{};
}

Status resolve(const Study& study, const Layout& layout, const TaskSpec& spec, Task& task) {
  if (is_reasoned(spec.verb)) return resolve_manipulation(study, layout, spec, task);
  if (spec.verb == Verb::stand || spec.verb == Verb::play || gets_down(spec.verb)) return Done{};
  if (spec.verb == Verb::wait) return resolve_wait(study, spec, task);
  if (spec.verb != Verb::reach) return resolve_place(study, layout, spec, task);
  const Result<ReachTarget> target = resolve_reach(study, layout, spec.target, spec.limb, spec.grip, spec.origin);
  if (!target) return target.error();
  task.target = target->control;
  task.limb = target->limb;
  task.grip = target->grip;
  return Done{};
}

Result<Playback> playing_of(const Study& study, const TaskSpec& spec, Assets& assets) {
  const PlaySpec& play = spec.play;
  std::vector<JointMapOverride> maps;
  if (play.map) {
    const Result<Path> file = assets.find(study, *play.map);
    const Result<JointMapSpec> map = file ? read_joint_map(*file) : file.error();
    if (!map) return map.error();
    maps.push_back({*map, *file});
  }
  maps.push_back({play.corrections, study.file});
  const Result<Path> file = assets.find(study, play.file);
  const Result<std::shared_ptr<const Performance>> performance = file ? assets.performance(*file, maps) : file.error();
  if (!performance) return performance.error();
  if (const std::optional<std::string> fault = validate_cut(play.cut, **performance))
    return error_at(study, spec.origin, *fault);
  const double seconds = static_cast<double>((*performance)->bvh().frames.size()) * (*performance)->bvh().frame_seconds;
  for (const MarkedLoad& load : play.loads)
    if (load.from >= seconds)
      return error_at(study, spec.origin,
                      fmt::format("a load is taken at {:g} s, and the motion lasts only {:.2f} s", load.from, seconds));
  return Playback{*performance, text_of(file->filename()), play.cut, play.position, play.blends, play.loads};
}

/// Whether the last task needs the same limb, or the eyes, as a task that runs at the same time.
bool last_conflicts(const std::vector<Task>& tasks) {
  const Task& last = tasks.back();
  for (std::size_t i = tasks.size() - 1; i > 0 && tasks[i].is_together; --i)
    if (const Task& other = tasks[i - 1];
        other.verb == last.verb && (last.verb == Verb::look || (last.verb == Verb::reach && other.limb == last.limb)))
      return true;
  return false;
}

}  // namespace

Status add_captures(const Study& study, Assets& assets, CompiledStudy& compiled) {
  for (std::size_t member = 0; member < study.crew.size(); ++member) {
    const MemberSpec& spec = study.crew[member];
    for (std::size_t i = 0; i < spec.tasks.size(); ++i) {
      if (spec.tasks[i].verb != Verb::play) continue;
      const Result<Playback> playback = playing_of(study, spec.tasks[i], assets);
      if (!playback) return playback.error();
      compiled.world.crew[member].tasks[i].playback = *playback;
      std::ranges::copy(capture_warnings(*playback->performance, playback->title),
                        std::back_inserter(compiled.warnings));
    }
    if (!spec.figure) continue;
    const Result<Path> file = assets.find(study, *spec.figure);
    const Result<std::shared_ptr<const RiggedAvatar>> figure = file ? assets.avatar(*file) : file.error();
    if (!figure) return figure.error();
    compiled.avatars[member] = *figure;
  }
  return Done{};
}

Status add_tasks(const Study& study, World& world) {
  for (std::size_t member = 0; member < study.crew.size(); ++member)
    for (const TaskSpec& spec : study.crew[member].tasks) {
      std::vector<Task>& tasks = world.crew[member].tasks;
      tasks.push_back({.verb = spec.verb,
                       .name = spec.name,
                       .is_together = spec.is_together,
                       .width = spec.width,
                       .watch = spec.watch,
                       .eyes = spec.eyes,
                       .heading = spec.heading,
                       .seconds = spec.seconds,
                       .touch_ups = spec.touch_ups,
                       .settings = spec.settings});
      if (Status resolved = resolve(study, *world.layout, spec, tasks.back()); !resolved) return resolved;
      if (is_reasoned(spec.verb) && tasks.back().member == member)
        return error_at(study, spec.origin, "nobody hands something to themselves");
      if (last_conflicts(tasks))
        return error_at(study, spec.origin,
                        fmt::format("two tasks that go together both need the {}",
                                    spec.verb == Verb::look ? "eyes" : limb_names[index_of(tasks.back().limb)]));
    }
  return Done{};
}

}  // namespace crewfit
