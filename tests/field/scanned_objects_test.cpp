#include "tests/support/scanned_objects.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "behaviors/handle/regrasp.h"
#include "tests/support/bodies.h"
#include "tests/support/files.h"
#include "tests/support/grips.h"
#include "tests/support/motion_audit.h"

namespace crewfit {
namespace {

struct Tally {
  int tried = 0;
  int stable = 0;
  int regrasped = 0;
  double deepest = 0.0;
  double widest_gap = 0.0;
};

void audit_hand(const StudyRun& run, Tally& tally) {
  const World& world = run.world();
  const Reasoning& reasoning = run.timeline.rows[0].reasonings.at(0);
  const Side side = side_of(reasoning.limbs.front());
  const auto audit_at = [&](double time, bool with_table) {
    const Frame frame = run.timeline.frame_at(world, time);
    return audit_grip(
        *world.crew[0].body, *run.assessment.skins[0], side, hand_at(run, side, time),
        with_table ? scene_around(world, frame, 0).hard() : surfaces_of(*world.layout, 1, frame.places[0]));
  };
  double deepest = 0.0;
  for (const Clip& clip : run.timeline.rows[0].track.clips())
    for (const double share : {0.5, 1.0})
      deepest = std::max(deepest, audit_at(clip.start + share * clip.seconds, true).deepest);
  EXPECT_LE(deepest, 0.002);
  tally.deepest = std::max(tally.deepest, deepest);
  const GripAudit held = audit_at(run.timeline.seconds(), false);
  const GraspScene portable{
      surfaces_of(*world.layout, 1, run.timeline.frame_at(world, run.timeline.seconds()).places[0])};
  TactileHand hand(*world.crew[0].body, side, portable);
  hand.set(hand_at(run, side, run.timeline.seconds()));
  std::array<bool, 5> touching{};
  for (const GraspContact& contact : contacts_of(hand, portable.object))
    for (std::size_t digit = 0; digit < 5; ++digit)
      touching[digit] |= contact.bone >= on_side(digit_base(digit), side) + (digit == 0 ? 1 : 0) &&
                         contact.bone <= on_side(digit_base(digit), side) + 2;
  for (std::size_t digit = 0; digit < 5; ++digit) {
    if (!touching[digit]) continue;
    EXPECT_LE(held.gaps[digit], 0.002) << "digit " << digit << " in " << reasoning.grasp;
    tally.widest_gap = std::max(tally.widest_gap, held.gaps[digit]);
  }
  EXPECT_GE(std::ranges::count(touching, true), 2);
}

void try_object(const Scanned& object, const Subject& person, Purpose purpose, Tally& tally) {
  const std::string body =
      fmt::format(R"({{"survey": "../anthropometry/{}", "subject": "{}"}})",
                  person.sex == Sex::female ? "ANSUR II FEMALE Public.csv" : "ANSUR II MALE Public.csv", person.id);
  Random random(11);
  for (std::size_t place = 0; place < trial_size(2, 20); ++place) {
    SCOPED_TRACE(fmt::format("{}, subject {}, place {}", object.file, person.id, place));
    const StudyRun run = get_from_table(object, body, purpose, random);
    const Reasoning& reasoning = run.timeline.rows[0].reasonings.at(0);
    ++tally.tried;
    if (!reasoning.is_stable.value_or(false)) {
      fmt::print("{}, subject {}, place {}: {}", object.file, person.id, place, failures(run));
      continue;
    }
    ++tally.stable;
    tally.regrasped += reasoning.first_grasp.empty() ? 0 : 1;
    EXPECT_GT(run.timeline.frame_at(run.world(), run.timeline.seconds()).places[0].translation.norm(), 0.01);
    audit_hand(run, tally);
  }
}

Tally try_all(Purpose purpose) {
  const std::vector<Subject> people = ansur_people();
  const auto [smallest, largest] =
      std::ranges::minmax(people, {}, [](const Subject& one) { return one.dimensions["handlength"]; });
  Tally tally;
  for (const Scanned& object : scanned_objects)
    for (const Subject& person : {smallest, largest}) try_object(object, person, purpose, tally);
  fmt::print("{} of {} stable, {} regrasped; skin at most {:.2f} mm in, and touching digits {:.2f} mm off\n",
             tally.stable, tally.tried, tally.regrasped, 1000 * tally.deepest, 1000 * tally.widest_gap);
  return tally;
}

TEST(ScannedObjects, AreTakenToBeMovedByTheSmallestAndLargestHand) {
  SKIP_WITHOUT_SHARED_DATA();
  const Tally tally = try_all(Purpose::move);
  EXPECT_GE(tally.stable, 0.95 * tally.tried);
}

TEST(ScannedObjects, AreTakenToBeUsedByPinchingLiftingAndRegrasping) {
  SKIP_WITHOUT_SHARED_DATA();
  const Tally tally = try_all(Purpose::use);
  EXPECT_GE(tally.stable, 0.95 * tally.tried);
  EXPECT_GT(tally.regrasped, tally.tried / 4);
}

}  // namespace
}  // namespace crewfit
