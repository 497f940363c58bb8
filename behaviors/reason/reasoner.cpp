#include "behaviors/reason/reasoner.h"

#include <fmt/format.h>
#include <set>

#include "behaviors/reason/putting.h"
#include "behaviors/reason/taking.h"
#include "behaviors/reason/working.h"

namespace crewfit {

namespace {

using Directives = std::span<const Directive>;

/// Choices made by earlier motions of the task, which later ones need.
struct Context {
  Option option;
  const Bout* bout = nullptr;
  bool steps = false;
  std::optional<Whereabouts> laid;
  std::optional<Load> passed;
};

class Reasoner {
 public:
  explicit Reasoner(Job& job) : job_(job), performer_(job.performer), company_(performer_.company()) {}

  Failure run() {
    const Directives directives = job_.task.directives;
    return works_parts(job_.task.verb) ? work(directives) : get_ready(directives);
  }

 private:
  std::shared_ptr<const Load> load() const { return load_of(performer_.actor(), job_.task.object); }

  Failure refuse(Trouble trouble, const std::string& way, PartId part = no_part) {
    job_.note({way, {trouble, part}}, 0);
    return Hindrance{trouble, part};
  }

  /// Runs the directives. If the object is already held in a way that does not suit, it is put back first.
  Failure get_ready(Directives directives) {
    const std::optional<std::size_t> holder = performer_.props().movers[*job_.object().mover].holder;
    if (holder && holder != performer_.member())
      return refuse(Trouble::hand_busy, "in another's hand", part_for_member(*holder));
    const std::shared_ptr<const Load> held = load();
    const Wishes& wishes = job_.task.wishes;
    const bool is_held_wrongly = held && ((wishes.purpose == Purpose::use && held->purpose != Purpose::use) ||
                                          (!wishes.grasp.empty() && wishes.grasp != held->taking.grasp) ||
                                          (wishes.uses_both_hands && held->grasps.size() == 1) ||
                                          (!wishes.site.empty() && wishes.site != held->taking.site) ||
                                          (job_.task.is_limb_given && side_of(job_.task.limb) != held->side()));
    if (is_held_wrongly && directives.front().motion == Motion::reach) {
      if (const Failure failure = put_back()) return failure;
    } else if (held) {
      job_.reasoning = held->taking;
      job_.reasoning.discrepancies.clear();
      job_.reasoning.reasons.clear();
      if (directives.front().motion == Motion::reach) job_.reasoning.reasons = {"it was in hand already"};
    }
    return perform(directives, {});
  }

  Failure put_back() {
    const Task back{
        .verb = Verb::put_down, .object = job_.task.object, .wishes = {.may_walk = job_.task.wishes.may_walk}};
    Job job{performer_, back, job_.may_rise};
    const std::array<Directive, 3> directives{{{Motion::set_down}, {Motion::release}, {Motion::rest}}};
    return Reasoner(job).perform(directives, {});
  }

  Failure work(Directives directives) {
    const bool was_held = load() != nullptr;
    if (const Failure failure = was_held ? put_back() : std::nullopt) return failure;
    const std::optional<std::vector<Bout>> bouts = bouts_for(performer_, job_.task);
    if (!bouts) return refuse(Trouble::refused, "the object's state");
    if (bouts->empty()) job_.reasoning.reasons.emplace_back("it was so already");
    for (const Bout& bout : *bouts)
      if (const Failure failure = work_in_pieces(directives, bout)) return failure;
    if (was_held) job_.reasoning.reasons.emplace_back("it was in hand, and was put back first");
    for (const std::size_t mover : untouched_)
      job_.reasoning.reasons.push_back(
          fmt::format("\"{}\" moved with no hand or foot on it, so its reach was not tried",
                      performer_.layout().movers[mover].name));
    return std::nullopt;
  }

  Failure work_in_pieces(Directives directives, const Bout& bout) {
    double turn = 0.0;
    for (const Leg& leg : bout.legs)
      for (const Drive& drive : leg.drives)
        if (performer_.layout().movers[drive.mover].part->is_hinge)
          turn = std::max(turn, std::abs(drive.positions.width()));
    const Company::Mark mark = company_.mark(performer_.member());
    const int fewest = 1 + static_cast<int>(turn / radians(150));
    Failure failure;
    for (int count = fewest; count <= fewest + (turn > radians(60) ? 1 : 0); ++count) {
      company_.go_back(mark);
      failure.reset();
      for (const Bout& piece : in_pieces(bout, count)) {
        if (!failure) failure = perform(directives, {.bout = &piece});
        if (!failure) failure = act_the_figure(piece);
      }
      if (!failure) break;
    }
    return failure;
  }

  Failure act_the_figure(const Bout& bout) {
    for (const FigureStep& step : bout.figure) {
      if (step.kind == FigureStep::Kind::wait) {
        performer_.pause(step.seconds);
        continue;
      }
      const Control& control = *performer_.layout().site_of(job_.task.object, step.site);
      const Transform place = company_.place_of(performer_.member(), control, performer_.props());
      const Vec3 point = place * control.point_for(inverse(place) * performer_.last().world_from_root.translation);
      if (step.kind == FigureStep::Kind::look)
        performer_.look(performer_.now(), point);
      else if (const Failure failure = performer_.walk_to(point, std::nullopt))
        return failure;
    }
    return std::nullopt;
  }

  int progress_at(Directives rest) const {
    return 4 * static_cast<int>(job_.task.directives.size() - std::min(rest.size(), job_.task.directives.size()));
  }

  Failure verdict(bool has_worked) const { return has_worked ? std::nullopt : Failure(job_.failure()); }

  std::vector<PartId> meets(const Context& context) const {
    return context.bout ? job_.object().parts : std::vector<PartId>{};
  }

  Failure reach_and_go_on(Directives directives, Context context) {
    const double since = performer_.now();
    const Touches& touches = context.option.touches;
    const bool has_tool =
        std::ranges::any_of(touches, [](const auto& touch) { return touch->aim.hand && !touch->grasp; });
    if (const Failure failure =
            performer_.reach(touches, has_tool ? touches.front()->control->parts : std::vector<PartId>{}))
      return failure;
    const Touch& first = *touches.front();
    if (directives.front().looks && is_arm(first.limb))
      performer_.look(since, first.placing ? first.placing->centre : first.aim.point);
    if (context.bout) report_hold(touches);
    return perform(directives.subspan(1), std::move(context));
  }

  void report_hold(const Touches& touches) {
    Reasoning& reasoning = job_.reasoning;
    reasoning.limbs.clear();
    for (const auto& touch : touches) reasoning.limbs.push_back(touch->limb);
    const Touch& first = *touches.front();
    reasoning.site = first.site;
    for (const auto& touch : std::span(touches).subspan(1))
      if (touch->site != first.site) reasoning.site += " and " + touch->site;
    reasoning.grasp = first.grasp ? first.grasp->placing.type->name : "";
    reasoning.reasons = {"the object says where it is worked; the nearer limb and the least awkward hold come first"};
  }

  Failure reach(Directives directives, Context context) {
    if (context.bout == nullptr && load()) return perform(directives.subspan(1), std::move(context));
    if (performer_.actor().laden)
      if (const Failure failure = performer_.bring()) return failure;
    const auto attempt = [&](const Option& option, bool steps) {
      context.option = option;
      context.steps = steps;
      return reach_and_go_on(directives, context);
    };
    if (context.bout) return verdict(choose_hold(job_, *context.bout, attempt));
    const auto search = [&](Effort effort) {
      return choose_take(job_, progress_at(directives), effort,
                         [&](const Option& option) { return attempt(option, false); });
    };
    // The other hand is tried from the seat before anyone gets up.
    if (performer_.actor().seat && job_.may_rise && job_.task.wishes.may_walk) {
      job_.may_rise = false;
      const bool is_taken = take_by(search);
      job_.may_rise = true;
      if (is_taken) return std::nullopt;
      job_.attempts_left = Job::usual_attempts;
    }
    return verdict(take_by(search));
  }

  /// A tool is easiest to take with its working end on the thumb's side.
  Vec3 easiest_axis() const {
    const Side side =
        job_.task.is_limb_given ? side_of(job_.task.limb) : company_.world().crew[performer_.member()].dominant;
    return heading_of(performer_.actor().rest.posture) * Vec3(0.35, -0.94 * sign_of(side), 0);
  }

  Failure turn_round(const GraspSite& handle) {
    const Task turning{
        .verb = Verb::move, .object = job_.task.object, .wishes = {.may_walk = job_.task.wishes.may_walk}};
    Job job{performer_, turning, job_.may_rise};
    const Vec3 wanted = easiest_axis();
    job.cost_of_place = [&](const Transform& place) {
      const double likeness = wanted.dot(place.rotation * handle.axis);
      return likeness > 0.55 ? 2 * (1 - likeness) : any_depth;
    };
    if (job.cost_of_place(performer_.place_of(*job_.object().mover)) < any_depth) return Hindrance{Trouble::gave_up};
    const std::array<Directive, 5> directives{
        {{Motion::reach, true}, {Motion::grasp}, {Motion::raise}, {Motion::set_down}, {Motion::release}}};
    return Reasoner(job).perform(directives, {});
  }

  bool take_by(const std::function<bool(Effort)>& search) {
    const GraspSite* const handle = directed_handle(job_);
    if (handle == nullptr) return search(Effort::every_choice);
    const bool lies_backwards =
        easiest_axis().dot(performer_.place_of(*job_.object().mover).rotation * handle->axis) < -0.6;
    if (!lies_backwards && search(Effort::first_choice)) return true;
    const Company::Mark mark = company_.mark(performer_.member());
    if (!turn_round(*handle) && search(Effort::first_choice)) {
      job_.reasoning.reasons.emplace_back("it lay the wrong way round, and was turned first");
      return true;
    }
    company_.go_back(mark);
    if (search(Effort::every_choice)) return true;
    job_.attempts_left = Job::usual_attempts;
    return handle->is_proposed && job_.task.wishes.grasp.empty() && search(Effort::any_hold);
  }

  Failure shift(const Load& held, const Vec3& by) {
    const Transform from = performer_.place_of(held.mover);
    const auto aims = [&](double share) { return held.aims_at(translation(by * share) * from); };
    return performer_.perform({{aims, steps_for(by.norm())}, 0.4 + 1.5 * by.norm()});
  }

  /// Lifts the object clear of its support: straight up, or else out from under what is above it.
  Failure raise(const Context& context) {
    if (context.option.touches.empty() || !context.option.touches.front()->grasp || load()) return std::nullopt;
    const bool is_handed = performer_.props().movers[*job_.object().mover].holder.has_value();
    take(job_, context.option);
    if (is_handed) return std::nullopt;
    const std::shared_ptr<const Load> held = load();
    Vec3 back = performer_.last().world_from_root.translation - held->rested * held->pivot();
    back = Vec3(back.x(), back.y(), 0).normalized();
    Failure failure;
    for (const Vec3& by :
         {Vec3(0, 0, context.option.then ? 0.09 : 0.06), Vec3(back * 0.06 + Vec3(0, 0, 0.03)), Vec3(0, 0, 0.015)}) {
      const Failure met = shift(*held, by);
      if (!met) return std::nullopt;
      if (!failure) failure = met;
    }
    return failure;
  }

  Failure hoist(const Load& held) {
    const double risen = (performer_.place_of(held.mover) * held.pivot() - held.rested * held.pivot()).z();
    const double more = job_.task.wishes.lift - risen;
    return std::abs(more) < 0.002 ? std::nullopt : shift(held, {0, 0, more});
  }

  Failure go() {
    const Task& task = job_.task;
    if (!task.target.position) return std::nullopt;
    return performer_.walk_to(*task.target.position, task.heading);
  }

  /// Handover: the receiver grasps the object while the giver still holds it.
  Failure pass(Context& context) {
    const Task take_it{.verb = Verb::get, .object = job_.task.object, .wishes = {.may_walk = false}};
    Job theirs{{company_, *job_.task.member, performer_.now()}, take_it};
    context.passed = *load();
    context.option.touches = touches_of(performer_, *context.passed);
    drop_load(company_, performer_.member(), *context.passed);
    const std::array<Directive, 3> directives{{{Motion::reach, true}, {Motion::grasp}, {Motion::raise}}};
    const Failure failure = Reasoner(theirs).perform(directives, {});
    if (!failure) theirs.reasoning.discrepancies.clear();
    for (Discrepancy& discrepancy : theirs.reasoning.discrepancies) {
      discrepancy.way = company_.world().crew[*job_.task.member].name + "'s " + discrepancy.way;
      job_.note(discrepancy, 0);
    }
    performer_.wait_until(theirs.performer.now());
    return failure;
  }

  Failure release(Context& context) {
    if (context.laid) {
      const Load held = *load();
      context.option.touches = touches_of(performer_, held);
      performer_.pause(0.0, {Leave{held.mover, *std::exchange(context.laid, std::nullopt)}});
      drop_load(company_, performer_.member(), held);
    } else if (context.bout == nullptr && !context.passed) {
      return refuse(Trouble::no_support, "letting go in the air");
    }
    if (!context.passed) return performer_.let_go(context.option.touches, meets(context));

    // The load's capsules on the receiver are too coarse to withdraw a hand from, so remove them meanwhile.
    Actor& taker = company_.actor(*job_.task.member);
    const std::shared_ptr<const Body> laden = std::exchange(taker.laden, nullptr);
    company_.park(*job_.task.member);
    Failure failure = performer_.let_go(context.option.touches);
    taker.laden = laden;
    company_.park(*job_.task.member);
    if (!failure) failure = act_rest(company_, performer_.member(), performer_.now());
    return failure ? failure : act_rest(company_, *job_.task.member, performer_.now());
  }

  void note_untouched(const Bout& bout, const Touches& touches) {
    const Props props = performer_.props();
    for (const Leg& leg : bout.legs)
      for (const Drive& drive : leg.drives)
        if (std::ranges::none_of(touches, [&](const auto& touch) {
              return touch->control->mover && props.rides(*touch->control->mover, drive.mover);
            }))
          untouched_.insert(drive.mover);
  }

  Failure follow_through(const Directive& directive, const Context& context) {
    if (context.bout == nullptr) return std::nullopt;
    const double since = performer_.now();
    const Touches& touches = context.option.touches;
    const Failure failure = follow(performer_, touches, context.bout->legs, meets(context), context.steps);
    if (!failure) note_untouched(*context.bout, touches);
    if (!failure && directive.looks && is_arm(touches.front()->limb))
      performer_.look(since, std::nullopt, job_.reasoning.limbs);
    return failure;
  }

  /// Plans the motions that make no choice for later ones, and so need no backtracking.
  Failure act(const Directive& directive, Context& context) {
    switch (directive.motion) {
      case Motion::look:
        performer_.look(performer_.now(), job_.object().mover ? performer_.place_of(*job_.object().mover) *
                                                                    job_.object().thing->solid.middle
                                                              : job_.object().world_from_object.translation);
        return std::nullopt;
      case Motion::grasp:
        return performer_.close_hands(context.option.touches);
      case Motion::raise:
        return context.bout ? std::nullopt : raise(context);
      case Motion::regrasp:
        return regrasp_as_wanted(job_, context.option);
      case Motion::hoist:
        return hoist(*load());
      case Motion::go:
        return go();
      case Motion::pass:
        return pass(context);
      case Motion::follow:
        return follow_through(directive, context);
      case Motion::release:
        return release(context);
      default:
        return act_rest(company_, performer_.member(), performer_.now());
    }
  }

  Failure perform(Directives directives, Context context) {
    for (; !directives.empty(); directives = directives.subspan(1)) {
      const Motion motion = directives.front().motion;
      const Directives rest = directives.subspan(1);
      const bool needs_load = motion >= Motion::bring && motion <= Motion::pass;
      if (needs_load && !load()) return refuse(Trouble::not_held, "the hands");
      if ((motion == Motion::offer || motion == Motion::pass) && !job_.task.member)
        return refuse(Trouble::refused, "nobody to hand it to");
      if (motion == Motion::reach) return reach(directives, std::move(context));
      if (motion == Motion::set_down) {
        const auto go_on = [&](const Whereabouts& laid) { return perform(rest, {.laid = laid}); };
        return settled_for_walking(motion, [&] { return choose_set_down(job_, progress_at(directives), go_on); });
      }
      if (motion == Motion::offer)
        return settled_for_walking(
            motion, [&] { return choose_offer(job_, progress_at(directives), [&] { return offered(rest); }); });
      if (const Failure failure = act(directives.front(), context)) return failure;
    }
    return std::nullopt;
  }

  Failure offered(Directives rest) {
    const Company::Mark theirs = company_.mark(*job_.task.member);
    const Performer before = performer_;
    const Failure failure = perform(rest, {});
    if (failure) company_.go_back(theirs);
    if (failure) performer_ = before;
    return failure;
  }

  /// Runs the search with the load in its carrying posture, which is how places to stand are judged.
  Failure settled_for_walking(Motion motion, const std::function<bool()>& search) {
    if (motion == Motion::offer)
      if (const Failure failure = act_rest(company_, *job_.task.member, performer_.now())) return failure;
    const Company::Mark mark = company_.mark(performer_.member());
    const Failure cannot_bring = performer_.bring();
    const Figure settled = performer_.actor().rest;
    company_.go_back(mark);
    // Keep that posture but not the motion to it, which is needless if the task can be done from here.
    if (!cannot_bring) performer_.actor().rest = settled;
    return verdict(search());
  }

  Job& job_;
  Performer& performer_;
  Company& company_;
  std::set<std::size_t> untouched_;
};

}  // namespace

Failure act_reasoned(Company& company, std::size_t member, const Task& task, double now, Reasoning& reasoning) {
  const World& world = company.world();
  // Nobody leaves their seat to operate a control, and nobody in a harness leaves it at all.
  const bool is_control =
      is_kind_of(world.layout->objects[task.object].smarts.kind(), "control") || task.verb >= Verb::press;
  const bool is_strapped_in = world.crew[member].harness != Harness::none;
  Job job{{company, member, now}, task, !is_control && !is_strapped_in};
  const Company::Mark mine = company.mark(member);
  const Company::Mark theirs = company.mark(task.member.value_or(member));
  const Failure failure = Reasoner(job).run();
  if (failure) {
    company.go_back(theirs);
    company.go_back(mine);
    job.reasoning = {.discrepancies = std::move(job.reasoning.discrepancies)};
  }
  const Machine& machine = job.object().smarts.machine;
  if (!machine.states.empty())
    job.reasoning.state = machine.states[company.props(member).condition_of(*world.layout, task.object).state].name;
  reasoning = std::move(job.reasoning);
  return failure;
}

}  // namespace crewfit
