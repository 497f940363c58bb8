#include "study/edit/fit_edits.h"

#include "study/edit/additions.h"
#include "study/edit/placement.h"
#include "study/edit/references.h"

namespace crewfit {

Result<Element> add_adjuster(Study& study, const std::string& seat, const std::vector<Reference>& parts) {
  ObjectSpec* const object = find_named(study.objects, seat);
  if (object == nullptr || !object->seat) return Error{.what = "seat the shown person first"};
  std::vector<AdjusterSpec>& adjusters = object->seat->adjusters;
  const std::string name = parts.empty() ? "adjuster" : parts[0].text.substr(parts[0].text.find('/') + 1);
  adjusters.push_back({.name = unused_name(name, names_of(adjusters)), .parts = parts, .range = {-0.05, 0.05}});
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
