#include "study/edit/fit_edits.h"

#include "study/document/fields/score_fields.h"
#include "study/edit/placement.h"

namespace crewfit {
namespace {

/// Returns whether the list had something, and now has nothing.
bool follow_parts(std::vector<Reference>& parts, const std::string& from, const std::string& to) {
  const auto is_its = [&](const Reference& one) { return one.text == from || one.text.starts_with(from + "/"); };
  if (to.empty()) return std::erase_if(parts, is_its) > 0 && parts.empty();
  for (Reference& one : parts)
    if (is_its(one)) one.text.replace(0, from.size(), to);
  return false;
}

/// `follow` may change an item, and says whether it is to go.
template <typename Item, typename Follow>
void follow_each(std::vector<Item>& list, const Follow& follow) {
  std::vector<Item> kept;
  for (Item& item : list)
    if (!follow(item)) kept.push_back(std::move(item));
  list = std::move(kept);
}

}  // namespace

void follow_site_in_fit(Study& study, const std::string& from, const std::string& to) {
  for (CheckSpec& check : study.checks)
    for (std::optional<TargetSpec>& held : check.held)
      if (held == TargetSpec(Reference{from}))
        held = to.empty() ? std::nullopt : std::optional<TargetSpec>(Reference{to});
  follow_each(study.fit.changes, [&](ChangeSpec& change) { return follow_parts(change.move, from, to); });
}

void follow_object_in_fit(Study& study, const std::string& from, const std::string& to) {
  follow_each(study.checks, [&](CheckSpec& check) {
    follow_parts(check.but, from, to);
    return follow_parts(check.mirror, from, to) || follow_parts(check.only, from, to);
  });
  for (ObjectSpec& object : study.objects)
    if (object.seat)
      follow_each(object.seat->adjusters,
                  [&](AdjusterSpec& adjuster) { return follow_parts(adjuster.parts, from, to); });
  follow_each(study.fit.changes, [&](ChangeSpec& change) {
    if (change.seat.text != from) return follow_parts(change.move, from, to);
    change.seat.text = to;
    return to.empty();
  });
}

Element add_check(Study& study, CheckKind kind, const std::string& person, const std::string& site) {
  CheckSpec check{.who = {{person}}, .kind = kind};
  const std::array<std::string, check_kind_names.size()> names{site, "see " + site, "over the nose", "clearance"};
  check.name = unused_name(is_scored(kind) ? std::string(check_kind_names[index_of(kind)]) : names[index_of(kind)],
                           names_of(study.checks));
  if (has_target(kind)) check.reach = Reference{site};
  if (kind == CheckKind::over_nose) check.sight.angle = radians(10);
  if (kind == CheckKind::clear) check.clearance.by = 0.025;
  if (is_scored(kind)) check.score.limit = usual_limit(kind);
  study.checks.push_back(check);
  return {.kind = Element::Kind::check, .index = study.checks.size() - 1};
}

Element seat_stand_in(Study& study, const std::string& member, BodySpec body) {
  MemberSpec person = *find_named(study.crew, member);
  person.name = stand_in_name;
  body.age = person.body.age;
  person.body = std::move(body);
  person.tasks.clear();
  person.posture = StatedPosture{};
  person.pins = {};
  if (MemberSpec* const earlier = find_named(study.crew, stand_in_name))
    *earlier = person;
  else
    study.crew.push_back(person);
  std::vector<CheckSpec> copies;
  follow_each(study.checks, [&](CheckSpec& check) {
    if (std::erase(check.who, Reference{person.name}) > 0 && check.who.empty()) return true;
    if (std::ranges::count(check.who, member, &Reference::text) == 0) return false;
    if (check.shared_from.empty()) {
      check.who.push_back({person.name});
      return false;
    }
    CheckSpec& copy = copies.emplace_back(check);
    copy.shared_from.clear();
    copy.who = {{person.name}};
    return false;
  });
  study.checks.insert(study.checks.end(), copies.begin(), copies.end());
  return {Element::Kind::member, person.name};
}

}  // namespace crewfit
