#include "analysis/checks/check_spec.h"

#include <fmt/format.h>

#include <utility>

#include "core/io/keys.h"

namespace crewfit {
namespace {

std::string plain_kinds() {
  std::vector<std::string> plain;
  for (const CheckKind* const kind : check_kinds())
    if (!kind->method) plain.push_back(fmt::format("\"{}\"", kind->key));
  return fmt::format("{}", fmt::join(plain, ", "));
}

/// Null, with an error, unless the check has the key of exactly one kind.
const CheckKind* kind_given(Keys& keys) {
  static const std::string several =
      fmt::format(R"(a check has one of {}, or one method such as "rula")", plain_kinds());
  static const std::string none = fmt::format(R"(a check needs {}, or a method such as "rula")", plain_kinds());
  const CheckKind* found = nullptr;
  for (const CheckKind* const kind : check_kinds())
    if (keys.given(kind->key)) keys.expect(std::exchange(found, kind) == nullptr, kind->key, several);
  for (const char* const key : {"harness", "stretch", "seeing", "tool", "swing", "opening"})
    keys.expect(!keys.given(key) || found == nullptr || found == &reach_kind, key, R"(only a "reach" check has this)");
  keys.expect(!keys.given("lift") || found == nullptr || found->method == ScoreMethod::niosh, "lift",
              R"(only a "niosh" check has this)");
  keys.keep_error();
  keys.expect(found != nullptr, "", none);
  return found;
}

}  // namespace

void holding_keys(Keys& keys, HoldingSpec& holding) {
  for (std::size_t i = 0; i < limb_names.size(); ++i) keys[limb_names[i]].target(holding[i]);
}

void limb_keys(Keys& keys, CheckSpec& check) {
  keys["limb"].label("Limb", "not stated (right)").choice(check.limb, limb_names);
  keys["grip"].label("Grip", "the control's own").choice(check.grip, grip_names);
  keys["bearing"]
      .label("Leaning on", "nothing")
      .means("Where the other hand bears on a level surface")
      .target(check.bearing);
}

void check_keys(Keys& keys, CheckSpec& check) {
  keys.origin(check.origin);
  const CheckKind* const own = keys.reads() ? kind_given(keys) : check.kind;
  keys["name"].name(check.name);
  if (check.who.size() == 1)
    keys["who"].reference(check.who[0]);
  else
    keys["who"].means("Everyone, unless given").references(check.who);
  keys.expect(!keys.given("who") || !check.who.empty(), "who", "name someone, or leave this out to check everyone");
  // With no kind, all their keys are known, so that a misspelt one gets its suggestion.
  for (const CheckKind* const kind : check_kinds())
    if (keys.when(own == nullptr || own == kind)) {
      check.kind = kind;
      kind->keys(keys, check);
    }
  const bool is_of_a_posture = !check.kind->method || !needs_tasks(*check.kind->method);
  keys["holding"].means("Instead of the member's working posture").record(check.holding, holding_keys);
  keys["sitting"]
      .label(is_of_a_posture ? "Sitting" : "", "as the person does")
      .choice(check.conditions.sitting, sitting_names);
  keys["primary"]
      .label(is_of_a_posture ? "Primary" : "")
      .means("The seat is set for primary checks before the rest")
      .flag(check.conditions.is_primary);
  keys["source"].label("Source").means("Where the limit comes from, and how well that is known").text(check.source);
}

}  // namespace crewfit
