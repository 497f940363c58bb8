#include <fmt/format.h>

#include <QTabBar>

#include "app/gui/forms/form_panel.h"
#include "app/gui/widgets/prompts.h"
#include "app/render/qt_support.h"
#include "reach/pose/poser.h"
#include "report/wording/wording.h"
#include "study/edit/additions.h"
#include "study/edit/placement.h"

namespace crewfit {
namespace {

/// The first four are in the order of `LimbId`.
constexpr std::array<const char*, 5> region_labels{"L arm", "R arm", "L leg", "R leg", "Trunk"};
constexpr std::size_t trunk_region = 4;

std::size_t region_for(std::optional<LimbId> limb) { return limb ? index_of(*limb) : trunk_region; }

/// Reads and edits the shown person's posture in a given study.
class ShownPerson {
 public:
  explicit ShownPerson(Session& session) : session_(&session), name_(session.view.person) {}

  MemberSpec& in(Study& study) const { return *find_named(study.crew, name_); }

  StatedPosture angles(Study& study) const {
    const StatedPosture stated = posture_of(study, in(study));
    const std::optional<std::size_t> member = session_->member_index(name_);
    return member ? session_->run().assessment.angles_to_edit(*member, stated) : stated;
  }

  /// Empty if the person is not yet in the last run.
  std::optional<Poser> poser(Study& study) const {
    const Stance* const held_by = stance();
    return held_by ? std::optional<Poser>(std::in_place, *held_by, angles(study), in(study).pins) : std::nullopt;
  }

  JointValues values(Study& study) const {
    const std::optional<Poser> now = poser(study);
    return now ? joint_values(now->held(), stance()->figure.posture) : JointValues{};
  }

  /// The stated posture, with the effect of the pins baked into the joint angles.
  StatedPosture whole_posture(Study& study) const {
    const StatedPosture stated = angles(study);
    const std::optional<Poser> now = poser(study);
    return now && in(study).pins != Pins{} ? state_posture(now->held(), stance()->figure.posture, stated.hands)
                                           : stated;
  }

  std::optional<Vec3> place_of(Study& study, LimbId limb) const {
    const std::optional<Poser> now = poser(study);
    if (!now) return std::nullopt;
    return (now->place_of(end_of(limb), pose_of(stance()->body->skeleton, now->held()), now->held()) * 1e4)
               .array()
               .round() /
           1e4;
  }

  void edit(const std::string& label, const std::function<void(Study&)>& change) const {
    if (find_named(session_->study().crew, name_)) session_->edit(label, change);
  }

 private:
  const Stance* stance() const {
    const std::optional<std::size_t> member = session_->member_index(name_);
    return member ? &session_->run().assessment.unposed[*member] : nullptr;
  }

  Session* session_;
  std::string name_;
};

void save_posture(Session& session, const ShownPerson& subject, QWidget* parent) {
  const std::string name =
      ask_for_name(parent, "Save posture", unused_name("posture", names_of(session.study().postures)));
  if (name.empty()) return;
  if (find_named(session.study().postures, name) != nullptr &&
      ask(parent, "Replace the posture \"" + name + "\"?", QMessageBox::Yes | QMessageBox::No, QMessageBox::No) !=
          QMessageBox::Yes)
    return;
  subject.edit("Save posture", [&](Study& study) {
    const StatedPosture stated = subject.whole_posture(study);
    NamedPosture* const old = find_named(study.postures, name);
    (old ? *old : study.postures.emplace_back()) = {name, stated};
    subject.in(study).posture = Reference{name};
  });
}

void add_whole_posture_rows(Form& form, const ShownPerson& subject, QWidget* panel) {
  Session& session = form.session();
  const std::vector<std::string> names = names_of(session.study().postures);
  std::vector<std::string> options = names;
  options.insert(options.begin(), "their own");
  const auto chosen = [names, subject](Study& study) {
    const auto* const name = std::get_if<Reference>(&subject.in(study).posture);
    return one_based_index(names, name ? name->text : "");
  };
  if (!names.empty())
    form.choice("Posture", options, chosen, [names, subject](Study& study, std::size_t option) -> Status {
      MemberSpec& member = subject.in(study);
      member.posture = posture_of(study, member);
      if (option > 0) member.posture = Reference{names[option - 1]};
      return Done{};
    });
  const auto replace = [subject](const char* label, bool mirror) {
    subject.edit(label, [&](Study& study) {
      subject.in(study).posture = mirror ? mirrored(subject.whole_posture(study)) : StatedPosture{};
      subject.in(study).pins = {};
    });
  };
  form.buttons({{"Save…", [&session, subject, panel] { save_posture(session, subject, panel); }},
                {"Mirror", [replace] { replace("Mirror the posture", true); }},
                {"Reset", [replace] { replace("Reset the posture", false); }}});
}

void add_end_rows(Form& form, const ShownPerson& subject, LimbId limb) {
  form.flag(
      "Pin the " + spaced(limb_names[index_of(limb)]),
      [subject, limb](Study& study) { return subject.in(study).pins[limb].has_value(); },
      [subject, limb](Study& study, bool on) {
        if (!on) subject.in(study).posture = subject.whole_posture(study);
        subject.in(study).pins[limb] = on ? subject.place_of(study, limb) : std::nullopt;
      },
      "It stays where it is, whatever else moves.");
  if (!is_arm(limb)) return;
  const auto shape = [subject, limb](Study& study) {
    const std::optional<Grip> grip = posture_of(study, subject.in(study)).hands[side_of(limb)];
    return grip ? index_of(*grip) + 1 : 0;
  };
  form.choice("Hand", {"relaxed", "pointing", "pinching", "gripping"}, shape,
              [subject, limb](Study& study, std::size_t option) -> Status {
                StatedPosture stated = subject.angles(study);
                stated.hands[side_of(limb)] = option == 0 ? std::nullopt : std::optional(static_cast<Grip>(option - 1));
                subject.in(study).posture = stated;
                return Done{};
              });
}

void add_slider(Form& form, const ShownPerson& subject, std::size_t index) {
  const JointMotion& motion = joint_motions()[index];
  const auto set = [subject, index](Study& study, double value) {
    StatedPosture stated = subject.angles(study);
    stated.values[index] = value;
    subject.in(study).posture = stated;
  };
  form.slider(
      spaced(motion.motion), motion.is_length ? Quantity::length() : Quantity::angle(), motion.span,
      [subject, index](Study& study) { return subject.values(study)[index]; }, set,
      spaced(motion.joint + " " + std::string(motion.motion)));
}

Form* make_form(Session& session, std::size_t region, QWidget* panel) {
  if (!session.shown_member()) {
    auto* const empty = new Form(session, {});
    empty->note([](Study&) { return "Add a person to pose."; });
    return empty;
  }
  auto* const form = new Form(session, {Element::Kind::member, session.view.person});
  const ShownPerson subject(session);
  add_whole_posture_rows(*form, subject, panel);
  if (region != trunk_region) add_end_rows(*form, subject, static_cast<LimbId>(region));
  const Poser poser(session.run().assessment.stances[*session.shown_member()], {}, {});
  std::string_view joint;
  for (std::size_t i = 0; i < joint_motion_count; ++i) {
    const JointMotion& motion = joint_motions()[i];
    if (region_for(motion.limb) != region || !poser.is_free(i)) continue;
    if (std::exchange(joint, motion.joint) != motion.joint) form->heading(to_qt(spaced(motion.joint)));
    add_slider(*form, subject, i);
  }
  form->note([](Study&) {
    return "A posture is for looking and measuring. Checks start from the starting posture. A harness holds the joints "
           "that are not listed.";
  });
  return form;
}

}  // namespace

QWidget* make_posture_panel(Session& session) {
  auto* const panel = new QWidget;
  auto* const regions = new QTabBar;
  regions->setObjectName("regions");
  regions->setDrawBase(false);
  regions->setUsesScrollButtons(false);
  for (const char* const label : region_labels) regions->addTab(label);
  QObject::connect(regions, &QTabBar::currentChanged, panel, [&session](int region) {
    session.view.limb_posed =
        std::cmp_equal(region, trunk_region) ? std::nullopt : std::optional(static_cast<LimbId>(region));
    session.notify();
  });
  session.watch(regions, [&session, regions] {
    regions->setCurrentIndex(static_cast<int>(region_for(session.view.limb_posed)));
  });
  const auto key = [&session, regions] {
    const Member* const member = find_named(session.run().world().crew, session.view.person);
    if (member == nullptr) return std::string("nobody");
    return fmt::format("{} {} {} {}\n{}", regions->currentIndex(), index_of(member->harness), member->seat.has_value(),
                       member->name, fmt::join(names_of(session.study().postures), "\n"));
  };
  auto* const column = new QVBoxLayout(panel);
  column->setContentsMargins(0, 4, 0, 0);
  column->setSpacing(0);
  column->addWidget(regions);
  column->addWidget(new FormPanel(session, key, [&session, regions, panel] {
    return make_form(session, static_cast<std::size_t>(regions->currentIndex()), panel);
  }));
  return panel;
}

}  // namespace crewfit
