#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/parallel.h"
#include "report/wording/wording.h"
#include "study/keys/read_study.h"
#include "tests/support/files.h"
#include "tests/support/motion_audit.h"
#include "tests/support/reach_problems.h"

namespace crewfit {
namespace {

struct Outcome {
  std::optional<PlanFailure> failure;
  Audit audit;
  double miss = 0.0;
};

Outcome attempt(const ReachProblem& problem) {
  const Workplace& place = *problem.place;
  const Body& body = *place.stance.body;
  PlanResult<ReachPlan> reaching = plan_reach(place.stance, place.environment, problem.from, {}, problem.aims);
  if (!reaching) return {reaching.error()};
  Track track({problem.from, place.stance.figure.seat});
  for (Clip& clip : reaching->clips) {
    clip.start = track.end();
    track.add(std::move(clip));
  }
  const Aim& aim = *problem.aims[problem.limb];
  const Vec3 reached =
      pose_of(body.skeleton, track.last())[end_joint(problem.limb)] * body.effector(aim.grip, side_of(problem.limb));
  return {std::nullopt,
          audit_motion(
              body, *place.run->assessment.skins[place.member], {0, track.end()},
              [&](double time) { return track.at(time); },
              [&](double) { return Solids{place.environment.scene, place.environment.own_seat}; }),
          (reached - aim.point).norm()};
}

TEST(ReachMotion, FindsKnownWaysAndTheSkinStaysClear) {
  const std::size_t count = trial_size(60, 1000);
  const std::vector<ReachProblem> problems = reach_problems(count);

  ASSERT_EQ(problems.size(), count);
  const auto blocked = std::ranges::count(problems, true, &ReachProblem::is_blocked);
  EXPECT_GE(blocked, count * 8 / 10);

  std::vector<Outcome> outcomes(count);
  parallel_for(count, [&](std::size_t i) { outcomes[i] = attempt(problems[i]); });

  std::size_t found = 0;
  double fastest = 0.0;
  for (std::size_t i = 0; i < count; ++i) {
    const auto& [failure, audit, miss] = outcomes[i];
    const Workplace& place = *problems[i].place;
    const std::string which = fmt::format("{}: {}, {}", i, place.name, limb_names[index_of(problems[i].limb)]);
    if (failure)
      fmt::print("Not found, {}: {}\n", which, failure_text(place.run->world(), *failure, Units::millimetres));
    found += failure ? 0 : 1;
    fastest = std::max(fastest, audit.fastest_turn);
    EXPECT_THAT(audit.faults, testing::IsEmpty()) << which;
    EXPECT_LT(audit.fastest_turn, 3.0) << which;
    EXPECT_LT(audit.worst_limit, 1.0) << which;
    EXPECT_LT(miss, 0.002) << which;
  }
  fmt::print("{} of {} found, {} blocked; no joint turns over {:.1f} degrees in 1/240 s\n", found, count, blocked,
             fastest);
  EXPECT_GE(found, count * 99 / 100);
}

TEST(ReachMotion, InTheRealCockpitsEveryCheckThatPassesForSomeoneWhoFitsCanBeActedOut) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const char* const name : {"cessna_172.json", "f_16.json"}) {
    Study study = must(read_study(source_folder() / "tests/field" / name));
    Assets assets({shared_data()});
    const StudyRun checked = must(run_study(study, assets));
    for (std::size_t i = 0; i < checked.compiled.checks.size(); ++i) {
      const Check& check = checked.compiled.checks[i];
      MemberSpec& member = study.crew[check.member];
      member.seat_position = checked.assessment.frame.figures[check.member].seat_position;
      if (checked.assessment.results[i].verdict == Verdict::pass && checked.assessment.fits[check.member].fits())
        member.tasks.push_back(
            {.verb = Verb::reach, .target = Reference{check.target.name}, .limb = check.limb, .grip = check.grip});
    }
    study.checks.clear();
    const StudyRun acted = must(run_study(study, assets));
    for (std::size_t member = 0; member < 2; ++member)
      for (std::size_t task = 0; task < study.crew[member].tasks.size(); ++task)
        EXPECT_FALSE(acted.timeline.rows[member].outcomes[task].failure)
            << name << ": " << outcome_text(acted, member, task, Units::millimetres);
    for (std::size_t member = 0; member < 2; ++member) {
      const Audit audit = audit_member(acted, member);
      EXPECT_THAT(audit.faults, testing::IsEmpty()) << name << " " << member;
      EXPECT_LT(audit.fastest_turn, 3.0) << name << " " << member;
    }
  }
}

}  // namespace
}  // namespace crewfit
