#include "core/io/colour_text.h"
#include "study/keys/declarations.h"

namespace crewfit {
namespace {

void cohort_keys(Keys& keys, Cohort& cohort) {
  keys["sample"].always().label("People").whole(cohort.count, {1, 1e5});
  keys["share"].always().label("Share").share(cohort.share, {0.1, 100});
  keys["seed"].always().whole(cohort.seed, {0, 1e15});
  keys["sex"].choice(cohort.sex, sex_names);
}

void reacher_keys(Keys& keys, VolumeSpec& volume) {
  ReachTerms& terms = volume.terms;
  keys["who"].required().reference(volume.who);
  keys["strategy"].reference(volume.strategy);
  keys["limb"].always().label("Limb").choice(terms.limb, volume_limb_names);
  const auto for_hands = [&](std::string_view label) { return is_by_hand(terms.limb) ? label : ""; };
  keys["grip"].label(for_hands("Grip")).choice(terms.grip, std::span(grip_names).first(3));
  keys["direction"]
      .label(for_hands("Pointing"), "any way")
      .means("That the hand must point in")
      .direction(terms.direction);
  keys["load"].label(for_hands("Load, kg")).means("Kilograms").number(terms.load, {0, 200});
  keys["seconds"]
      .label(for_hands("Held for, s"))
      .means("How long the reach is held")
      .number(terms.seconds, {0, 36'000});
  keys["apart"].means("Of both hands").length(terms.apart, {0.1, 2}, "hands are from 0.1 to 2 m apart");
  keys["obstacles"].label("Obstacles count").flag(terms.with_obstacles);
  keys["quick"].label("Quick search").means("Faster, with larger shadows").flag(terms.is_quick);
  keys["people"].record(volume.cohort, cohort_keys);
}

struct Corners {
  Vec3 from = Vec3::Zero();
  Vec3 to = Vec3::Zero();

  Box box() const { return Box(from).extend(to); }
};

void corner_keys(Keys& keys, Corners& corners) {
  keys["from"].required().point(corners.from);
  keys["to"].required().point(corners.to);
  keys.expect(corners.box().sizes().minCoeff() >= 0.001, "", "a box is at least 1 mm each way");
}

}  // namespace

void volume_keys(Keys& keys, VolumeSpec& volume) {
  keys.origin(volume.origin);
  keys["name"].required().new_name(volume.name);
  for (std::size_t i = 0; i < combination_names.size(); ++i) {
    const auto combination = static_cast<Combination>(i);
    if (!volume.combination && keys.given(combination_names[i])) volume.combination = combination;
    if (keys.when(volume.combination.value_or(combination) == combination))
      keys[combination_names[i]].means("Of earlier volumes").references(volume.operands);
    keys.expect(volume.combination != combination || volume.operands.size() >= 2, combination_names[i],
                "name two volumes or more");
  }
  if (keys.when(!volume.combination)) reacher_keys(keys, volume);
  keys["depth"].means("How often the box is halved").whole(volume.depth, {0, 20});
  std::optional<Corners> corners;
  if (volume.box) corners = {volume.box->front(), volume.box->back()};
  keys["box"].record(corners, corner_keys);
  if (keys.given("box")) volume.box = {corners->box().min(), corners->box().max()};
  keys["colour"].custom(volume.colour, colour_schema, read_colour, colour_text);
  keys["on"].label("Paint").means("Parts to paint").references(volume.on);
  keys["spacing"].length(volume.spacing, {0.01, 0.5}, "places are from 0.01 to 0.5 m apart");
}

}  // namespace crewfit
