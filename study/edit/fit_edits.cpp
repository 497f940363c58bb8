#include "study/edit/fit_edits.h"

#include "study/edit/additions.h"
#include "study/edit/placement.h"

namespace crewfit {
namespace {

/// Renames an object in a list of parts, or removes it if `to` is empty. Returns whether that emptied the list.
bool rename_in_parts(std::vector<Reference>& parts, const std::string& from, const std::string& to) {
  const auto is_its = [&](const Reference& one) { return one.text == from || one.text.starts_with(from + "/"); };
  if (to.empty()) return std::erase_if(parts, is_its) > 0 && parts.empty();
  for (Reference& one : parts)
    if (is_its(one)) one.text.replace(0, from.size(), to);
  return false;
}

/// Like `std::erase_if`, but the predicate may modify the items.
template <typename Item, typename Follow>
void update_or_erase(std::vector<Item>& list, const Follow& follow) {
  std::vector<Item> kept;
  for (Item& item : list)
    if (!follow(item)) kept.push_back(std::move(item));
  list = std::move(kept);
}

}  // namespace

void rename_site_in_fit(Study& study, const std::string& from, const std::string& to) {
  const auto follow = [&](std::optional<TargetSpec>& site) {
    if (site == TargetSpec(Reference{from}))
      site = to.empty() ? std::nullopt : std::optional<TargetSpec>(Reference{to});
  };
  for (MemberSpec& member : study.crew) std::ranges::for_each(member.holding, follow);
  for (CheckSpec& check : study.checks) {
    follow(check.seeing);
    if (check.holding) std::ranges::for_each(*check.holding, follow);
  }
  update_or_erase(study.fit.changes, [&](ChangeSpec& change) { return rename_in_parts(change.move, from, to); });
}

void rename_object_in_fit(Study& study, const std::string& from, const std::string& to) {
  update_or_erase(study.checks, [&](CheckSpec& check) {
    rename_in_parts(check.but, from, to);
    return rename_in_parts(check.mirror, from, to) || rename_in_parts(check.only, from, to);
  });
  for (ObjectSpec& object : study.objects)
    if (object.seat)
      for (const std::string& name : names_of(object.seat->adjusters))
        if (rename_in_parts(find_named(object.seat->adjusters, name)->parts, from, to))
          remove_adjuster(study, object.name, name);
  update_or_erase(study.fit.changes, [&](ChangeSpec& change) {
    if (change.seat.text != from) return rename_in_parts(change.move, from, to);
    change.seat.text = to;
    return to.empty();
  });
}

Result<Element> add_adjuster(Study& study, const std::string& seat, const std::vector<Reference>& parts) {
  ObjectSpec* const object = find_named(study.objects, seat);
  if (object == nullptr || !object->seat) return Error{.what = "seat the shown person first"};
  std::vector<AdjusterSpec>& adjusters = object->seat->adjusters;
  adjusters.push_back({.name = unused_name("adjuster", names_of(adjusters)), .parts = parts, .range = {-0.05, 0.05}});
  return Element{Element::Kind::object, seat};
}

void remove_adjuster(Study& study, const std::string& seat, const std::string& name) {
  std::vector<AdjusterSpec>& adjusters = find_named(study.objects, seat)->seat->adjusters;
  const auto found = std::ranges::find(adjusters, name, &AdjusterSpec::name);
  if (found == adjusters.end()) return;
  const Eigen::Index slot = found - adjusters.begin();
  adjusters.erase(found);
  for (MemberSpec& member : study.crew) {
    std::optional<Vec3>& set = member.seat_choice.adjustments;
    if (member.seat != Reference{seat} || !set) continue;
    std::shift_left(set->begin() + slot, set->end(), 1);
    set->z() = 0.0;
    if (adjusters.empty()) set.reset();
  }
}

Range unfiltered_range(std::size_t dimension) { return {0.0, is_weight(dimension) ? 1000.0 : 10.0}; }

void add_filter(FitSpec& fit, std::size_t dimension) {
  if (std::ranges::count(fit.filters, dimension, &FitSpec::Filter::dimension) == 0)
    fit.filters.push_back({dimension, unfiltered_range(dimension)});
}

Element add_check(Study& study, const CheckKind& kind, const std::string& person, const std::string& site) {
  CheckSpec check{.who = {{person}}, .kind = &kind};
  if (kind.has_target()) check.target = Reference{site};
  kind.suggest(check, site);
  check.name = unused_name(check.name, names_of(study.checks));
  study.checks.push_back(check);
  return {.kind = Element::Kind::check, .index = study.checks.size() - 1};
}

Element add_trial_person(Study& study, const std::string& member, BodySpec body) {
  MemberSpec person = *find_named(study.crew, member);
  person.name = trial_person_name;
  body.age = person.body.age;
  person.body = std::move(body);
  person.tasks.clear();
  person.posture = StatedPosture{};
  person.pins = {};
  if (MemberSpec* const earlier = find_named(study.crew, trial_person_name))
    *earlier = person;
  else
    study.crew.push_back(person);
  std::vector<CheckSpec> copies;
  update_or_erase(study.checks, [&](CheckSpec& check) {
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
