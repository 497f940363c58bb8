#include <gmock/gmock.h>

#include <iostream>

#include "core/base/text.h"
#include "core/scene/import_model.h"
#include "study/assets/captures.h"
#include "tests/support/bodies.h"
#include "tests/support/captures.h"
#include "tests/support/files.h"
#include "tests/support/motion_audit.h"

// Debian's assimp-testmodels: other people's files, on which nothing here was tuned.

namespace crewfit {
namespace {

Path assimp_models() { return "/usr/share/assimp/models"; }

TEST(AssimpModels, EachImportsOrIsRefusedWithAReason) {
  if (!std::filesystem::exists(assimp_models())) GTEST_SKIP() << "assimp-testmodels is not installed";
  std::vector<Path> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(assimp_models()))
    if (const std::string name = text_of(entry.path());
        entry.is_regular_file() && !matches_pattern("*/invalid/*", name) && !matches_pattern("*/fuzzer_data/*", name))
      files.push_back(entry.path());
  std::ranges::sort(files);
  std::size_t tried = 0;
  std::size_t imported = 0;
  for (std::size_t i = 0; i < files.size(); i += trial_size(5, 1), ++tried) {
    const Result<Model> model = import_model(files[i]);
    if (model) {
      ++imported;
      EXPECT_GT(model->triangle_count(), 0) << files[i];
      EXPECT_TRUE(model->bounds().sizes().allFinite()) << files[i];
    } else {
      EXPECT_THAT(refusal(model), testing::StartsWith(text_of(files[i])));
      EXPECT_THAT(refusal(model), testing::Not(testing::ContainsRegex("importer (crashed|was stopped)")));
    }
  }
  std::cout << imported << " of " << tried << " files import\n";
  EXPECT_GT(2 * imported, tried - tried / 10);
}

TEST(AssimpModels, TheirCapturesRetargetCleanly) {
  if (!std::filesystem::exists(assimp_models())) GTEST_SKIP() << "assimp-testmodels is not installed";
  for (const char* const name : {"01_01.bvh", "01_03.bvh"}) {
    const Performance performance = must(read_performance(assimp_models() / "BVH" / name));
    const Body own = performance.body();
    EXPECT_LT(likeness_of(performance, own, retarget(performance, own)).mean_direction, 5) << name;
    for (const Body& body : {make_body(Sex::female, 5.0), make_body(Sex::male, 95.0)}) {
      const Likeness likeness = likeness_of(performance, body, retarget(performance, body));
      EXPECT_LT(likeness.past_limit, 1e-4) << name;
      EXPECT_LT(likeness.slide, 0.005) << name;
      EXPECT_LE(likeness.acceleration, 1.5) << name;
    }
  }
}

}  // namespace
}  // namespace crewfit
