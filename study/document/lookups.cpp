#include "study/document/lookups.h"

#include "smartobjects/outline.h"

namespace crewfit {

std::set<std::string> portable_object_names(const Study& study) {
  std::set<std::string> names;
  for (const MemberSpec& member : study.crew)
    for (const TaskSpec& task : member.tasks)
      if (is_reasoned(task.verb) && !works_parts(task.verb)) names.insert(std::get<Reference>(task.target).text);
  for (const ObjectSpec& object : study.objects) {
    if (object.affordances.mass) names.insert(object.name);
    if (!is_kind_of(object.affordances.kind(), "thing") || object.seat) names.erase(object.name);
  }
  return names;
}

std::vector<Strategy> strategies_of(const Study& study) {
  std::vector<Strategy> all = shipped_strategies();
  all.insert(all.end(), study.strategies.begin(), study.strategies.end());
  return all;
}

bool is_of_object(const Reference& parts, const std::string& object) {
  return parts.text == object || parts.text.starts_with(object + "/");
}

std::vector<Reference> people_checked(const Study& study, const CheckSpec& check) {
  std::vector<Reference> who = check.who;
  for (std::size_t i = 0; check.who.empty() && i < study.crew.size(); ++i) who.push_back({study.crew[i].name});
  return who;
}

std::vector<std::string> strategy_names_for(const Study& study, const std::string& who) {
  const MemberSpec* const member = find_named(study.crew, who);
  std::vector<Strategy> all = strategies_of(study);
  std::erase_if(all, [&](const Strategy& one) { return member != nullptr && one.is_seated == !member->seat; });
  return names_of(all);
}

}  // namespace crewfit
