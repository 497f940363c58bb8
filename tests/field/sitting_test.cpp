#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/parallel.h"
#include "report/wording/wording.h"
#include "tests/support/bodies.h"
#include "tests/support/files.h"
#include "tests/support/motion_audit.h"

namespace crewfit {
namespace {

/// The survey's extremes first, and then seeded others, as the keys of a body.
std::vector<std::string> sitters(std::size_t count) {
  const std::vector<Subject> people = ansur_people();
  std::vector<const Subject*> chosen;
  const auto choose = [&](const Subject& one) {
    if (std::ranges::count(chosen, &one) == 0 && chosen.size() < count) chosen.push_back(&one);
  };
  for (const Dimension name : {Dimension("stature"),
                               {"weightkg"},
                               {"poplitealheight"},
                               {"buttockpopliteallength"},
                               {"hipbreadthsitting"},
                               {"sittingheight"}}) {
    const auto [least, most] =
        std::ranges::minmax_element(people, {}, [&](const Subject& one) { return one.dimensions[name]; });
    choose(*least);
    choose(*most);
  }
  for (Random random(1); chosen.size() < count;)
    choose(people[static_cast<std::size_t>(random.uniform() * static_cast<double>(people.size()))]);
  std::vector<std::string> bodies;
  for (const Subject* const one : chosen) {
    std::vector<std::string> stated;
    stated.reserve(dimension_count);
    for (std::size_t i = 0; i < dimension_count; ++i)
      stated.push_back(fmt::format(R"("{}": {})", dimension_names[i], one->dimensions.values[i]));
    bodies.push_back(fmt::format(R"("sex": "{}", {})", sex_names[index_of(*one->sex)], fmt::join(stated, ", ")));
  }
  return bodies;
}

/// At a seeded place and heading. The first clip is the walk to the seat.
StudyRun sit_and_rise(std::string_view seat, const std::string& body, std::uint64_t seed) {
  Random random(seed);
  const Vec3 at(random.uniform(-5, 5), random.uniform(-5, 5), 0);
  const double heading = random.uniform(-180, 180);
  const Vec3 start = at + about_z(radians(heading)) * Vec3(0.8, 0.02, 0);
  return must(run_keys(fmt::format(
      R"("objects": [{{"name": "{0}", "use": "{0}.object.json", "position": [{1}], "rotation": [0, 0, {2}]}}],
         "crew": [{{"name": "sitter", "body": {{{3}}}, "position": [{4}], "heading": {2},
                    "tasks": [{{"do": "sit", "on": "{0}"}}, {{"do": "stand"}}]}}])",
      seat, fmt::join(at, ", "), heading, body, fmt::join(start, ", "))));
}

class EachSeat : public testing::TestWithParam<const char*> {};

TEST_P(EachSeat, RealPeopleSitDownAndRise) {
  SKIP_WITHOUT_SHARED_DATA();
  const std::vector<std::string> bodies = sitters(trial_size(5, 200));
  std::vector<Audit> audits(bodies.size());
  parallel_for(bodies.size(), [&](std::size_t i) {
    const StudyRun run = sit_and_rise(GetParam(), bodies[i], i);
    const std::span<const Clip> clips = run.timeline.rows[0].track.clips();
    audits[i] = audit_member(run, 0, clips.empty() ? 0.0 : clips.front().end());
    for (std::size_t task = 0; task < 2; ++task)
      if (run.timeline.rows[0].outcomes[task].failure)
        audits[i].faults.push_back(outcome_text(run, 0, task, Units::millimetres));
  });
  for (std::size_t i = 0; i < audits.size(); ++i) {
    if (audits[i].foot_slide >= 0.005)
      audits[i].faults.push_back(
          fmt::format("a foot slides {:.0f} mm at {:.2f} s", 1000 * audits[i].foot_slide, audits[i].slide_time));
    EXPECT_EQ(fmt::to_string(fmt::join(audits[i].faults, "; ")), "") << "person " << i;
    EXPECT_LT(audits[i].fastest_turn, 3.0) << "person " << i;
    EXPECT_LT(audits[i].worst_limit, 1.0) << "person " << i;
  }
  fmt::print("{} people; feet slide at most {:.1f} mm\n", audits.size(),
             1000 * std::ranges::max(audits, {}, &Audit::foot_slide).foot_slide);
}

TEST(Sitting, ForearmsStayOutOfALowSeat) {
  SKIP_WITHOUT_SHARED_DATA();
  const StudyRun run = sit_and_rise("pilot_seat", sitters(43).back(), 42);
  EXPECT_TRUE(all_succeeded(run));
  EXPECT_THAT(audit_member(run, 0).faults, testing::IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(Sitting, EachSeat, testing::Values("stool", "armchair", "console_chair", "pilot_seat"),
                         [](const auto& about) { return std::string(about.param); });

}  // namespace
}  // namespace crewfit
