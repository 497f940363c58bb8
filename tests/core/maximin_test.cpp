#include "core/optimise/maximin.h"

#include <gmock/gmock.h>

#include "core/base/random.h"

namespace crewfit {
namespace {

TEST(Maximin, NoRandomPointDoesBetter) {
  Random random(3);
  const auto vector = [&](double low, double high) {
    return Vec5(Vec5::NullaryExpr([&] { return random.uniform(low, high); }));
  };
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<AffineFunction> affines(static_cast<std::size_t>(1 + trial % 12));
    for (AffineFunction& affine : affines) affine = {random.uniform(-0.1, 0.1), vector(-1, 1)};
    const auto least_at = [&](const Vec5& point) {
      return std::ranges::min(affines, {}, [&](const AffineFunction& one) { return one.at(point); }).at(point);
    };
    const Vec5 best = maximin(affines, Vec5::Constant(-0.05), Vec5::Constant(0.1), 1 + trial % 3);
    EXPECT_TRUE(best.minCoeff() >= -0.05 && best.maxCoeff() <= 0.1);
    for (int i = 0; i < 300; ++i) {
      const Vec5 other =
          i % 2 == 0 ? vector(-0.05, 0.1) : Vec5((best + vector(-0.01, 0.01)).cwiseMax(-0.05).cwiseMin(0.1));
      ASSERT_GE(least_at(best) + 0.001, least_at(other));
    }
  }
}

TEST(Maximin, WhatNothingCanRaiseDoesNotHoldTheRestDown) {
  const std::array affines{AffineFunction{-0.2}, AffineFunction{-0.03, Vec5::Unit(0)},
                           AffineFunction{0.05, -Vec5::Unit(0)}};
  EXPECT_TRUE(maximin(affines, -Vec5::Ones(), Vec5::Ones(), 2).isApprox(0.04 * Vec5::Unit(0)));
}

}  // namespace
}  // namespace crewfit
