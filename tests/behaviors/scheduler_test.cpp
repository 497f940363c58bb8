#include "behaviors/net/scheduler.h"

#include <gmock/gmock.h>

namespace crewfit {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;

/// Claims the channels, holds them for a second, and notes when it got them.
TransitionNetwork holder(Scheduler& nets, std::size_t person, Channels channels, double& since) {
  return {{{{}, {{[&nets, person, channels] { return nets.claim(person, channels); }, 1}}},
           {[&] { since = nets.now(); }, {{[&] { return nets.is_past(since + 1); }, 2}}},
           {}}};
}

TEST(Scheduler, NetworksRunSideBySideUnlessTheyClaimTheSameLimb) {
  Scheduler nets;
  std::array<double, 4> began{-1, -1, -1, -1};
  nets.start(holder(nets, 0, only(Channel::left_arm), began[0]));
  nets.start(holder(nets, 0, both_arms, began[1]));
  nets.start(holder(nets, 0, only(Channel::head), began[2]));
  nets.start(holder(nets, 1, both_arms, began[3]));
  nets.run();
  EXPECT_THAT(began, ElementsAre(0, DoubleNear(1, 1e-9), 0, 0));
  EXPECT_NEAR(nets.now(), 2, 1e-9);
}

TEST(Scheduler, ANetworkWaitsForItsSubNetwork) {
  Scheduler nets;
  double began = -1;
  double resumed = -1;
  Scheduler::NetId child = 0;
  nets.start(
      {{{[&] { child = nets.start(holder(nets, 0, whole_body, began)); }, {{[&] { return nets.has_ended(child); }, 1}}},
        {[&] { resumed = nets.now(); }, {}}}});
  nets.run();
  EXPECT_NEAR(resumed, 1, 1e-9);
}

}  // namespace
}  // namespace crewfit
