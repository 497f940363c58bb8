#include "smartobjects/outline.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "core/base/text.h"
#include "core/io/json_reader.h"

namespace crewfit {

std::string_view shipped_outlines_text();

namespace {

struct Category {
  std::string parent;
  std::vector<Outline> outlines;
  std::map<Purpose, GraspPreference> preferences;
};

struct Knowledge {
  std::map<std::string, Category> categories;
  std::vector<const GraspType*> pinches;
  std::vector<const GraspType*> working;
};

std::vector<const GraspType*> read_grasps(const JsonReader& in) {
  std::vector<const GraspType*> grasps;
  for (const JsonReader& name : in.elements())
    if (grasps.emplace_back(grasp_named(name.text())) == nullptr) name.fail("there is no such grasp");
  return grasps;
}

Result<Knowledge> read_knowledge() {
  const Result<Json> json = parse_json(shipped_outlines_text(), "outlines.json");
  if (!json) return json.error();
  std::optional<Error> error;
  const JsonReader in(*json, error);
  Knowledge read{{}, read_grasps(in.required("pinches")), read_grasps(in.required("working"))};
  for (const JsonReader& entry : in.required("categories").members()) {
    Category& category = read.categories[entry.key()];
    category = {entry["kind_of"].text(), read_outlines(entry["outlines"])};
    for (const JsonReader& rule : entry["purposes"].members())
      category.preferences[*enum_named<Purpose>(purpose_names, rule.key())] = {
          rule["hand"].text() == "dominant", rule["site"].text() == "handle",      rule["from_the_side"].boolean(),
          rule["upright"].boolean(),         read_grasps(rule.required("grasps")), rule.required("reason").text()};
  }
  if (error) return *error;
  return read;
}

const Knowledge& knowledge() {
  static const Knowledge shipped = *read_knowledge();
  return shipped;
}

/// The category, followed by its ancestors.
std::vector<const Category*> lineage_of(std::string name) {
  std::vector<const Category*> lineage;
  for (; knowledge().categories.contains(name); name = lineage.back()->parent)
    lineage.push_back(&knowledge().categories.at(name));
  return lineage;
}

const Outline* outline_for(const std::string& task, const std::string& category, const std::vector<Outline>& own) {
  std::vector<const std::vector<Outline>*> lists{&own};
  for (const Category* const kind : lineage_of(category)) lists.push_back(&kind->outlines);
  for (const std::vector<Outline>* const list : lists)
    if (const auto found = std::ranges::find(*list, task, &Outline::task); found != list->end()) return &*found;
  return nullptr;
}

class Expansion {
 public:
  Expansion(const std::string& category, const std::vector<Outline>& own) : category_(category), own_(own) {}

  /// Expands depth first with an explicit stack, so that a user's file cannot overflow the call stack.
  Result<std::vector<Directive>> of(const std::string& task) {
    if (Status entered = enter(task, false); !entered) return entered.error();
    for (std::size_t steps = 0; !open_.empty(); ++steps) {
      if (directives_.size() > directive_limit || steps > 10 * directive_limit)
        return Error{"", task, fmt::format("this outline expands to more than {} motions", directive_limit)};
      Open& top = open_.back();
      if (top.next == top.outline->steps.size())
        open_.pop_back();
      else if (Status taken = take(top.outline->steps[top.next++], top.looks); !taken)
        return taken.error();
    }
    return directives_;
  }

 private:
  struct Open {
    const Outline* outline;
    bool looks;
    std::size_t next = 0;
  };

  Error fault(std::string what) const { return {"", open_.empty() ? "" : open_.back().outline->task, std::move(what)}; }

  Status enter(const std::string& task, bool looks) {
    const Outline* const outline = outline_for(task, category_, own_);
    if (outline == nullptr) {
      std::vector<std::string> known(motion_names.begin(), motion_names.end());
      for (const Outline& other : own_) known.push_back(other.task);
      return fault(fmt::format("there is no motion or outline \"{}\"{}", task, suggestion(task, known)));
    }
    if (std::ranges::count(open_, outline, &Open::outline) > 0) {
      std::vector<std::string> chain(open_.size());
      std::ranges::transform(open_, chain.begin(), [](const Open& open) { return open.outline->task; });
      return fault(fmt::format("this outline expands for ever: {} > {}", fmt::join(chain, " > "), task));
    }
    open_.push_back({outline, looks});
    return Done{};
  }

  Status take(std::vector<std::string> names, bool looks) {
    looks |= names.size() > 1 && std::erase(names, "look") > 0;
    if (names.size() != 1) return fault(R"(a step is one motion or outline, which only "look" may go with)");
    const std::optional<Motion> motion = enum_named<Motion>(motion_names, names.front());
    if (!motion) return enter(names.front(), looks);
    const bool needs_reach = motion == Motion::grasp || motion == Motion::follow;
    if (needs_reach && std::ranges::count(directives_, Motion::reach, &Directive::motion) == 0)
      return fault(fmt::format(R"("{}" must come after "reach")", names.front()));
    directives_.push_back({*motion, looks});
    return Done{};
  }

  const std::string& category_;
  const std::vector<Outline>& own_;
  std::vector<Open> open_;
  std::vector<Directive> directives_;
};

}  // namespace

Result<std::vector<Directive>> expand(const std::string& task, const std::string& category,
                                      const std::vector<Outline>& own) {
  return Expansion(category, own).of(task);
}

bool has_outline(const std::string& task, const std::string& category, const std::vector<Outline>& own) {
  return outline_for(task, category, own) != nullptr;
}

std::vector<Outline> read_outlines(const JsonReader& in) {
  std::vector<Outline> outlines;
  for (const JsonReader& entry : in.members()) {
    Outline& outline = outlines.emplace_back(Outline{entry.key()});
    for (const JsonReader& step : entry.elements())
      outline.steps.push_back(step.is(Json::Kind::text) ? std::vector{step.text()} : step.texts());
    if (outline.steps.empty()) entry.fail("an outline needs a step");
    if (enum_named<Motion>(motion_names, outline.task)) entry.fail("this is the name of a motion");
  }
  return outlines;
}

std::vector<std::string> category_names() {
  std::vector<std::string> names;
  for (const auto& [name, category] : knowledge().categories)
    if (!category.parent.empty()) names.push_back(name);
  return names;
}

bool is_kind_of(const std::string& category, std::string_view parent) {
  return category == parent || std::ranges::count(lineage_of(category), parent, &Category::parent) > 0;
}

const GraspPreference& preference_for(const std::string& category, Purpose purpose) {
  for (const Category* const kind : lineage_of(category))
    if (kind->preferences.contains(purpose)) return kind->preferences.at(purpose);
  return knowledge().categories.at("thing").preferences.at(purpose);
}

const std::vector<const GraspType*>& pinches() { return knowledge().pinches; }

const std::vector<const GraspType*>& working_grasps() { return knowledge().working; }

}  // namespace crewfit
