#include "app/gui/forms/form_panel.h"
#include "app/gui/view/session_view.h"
#include "app/gui/widgets/prompts.h"
#include "report/wording/wording.h"
#include "study/edit/additions.h"
#include "study/edit/placement.h"

namespace crewfit {
namespace {

using MemberIn = Form::Get<MemberSpec&>;

/// The named member in the last run, or null if they were not in it.
const Member* compiled_member(const Session& session, const std::string& name) {
  return find_named(session.run().world().crew, name);
}

const Figure* last_figure(const Session& session, const std::string& name) {
  const std::optional<std::size_t> index = session.member_index(name);
  return index ? &session.run().assessment.frame.figures[*index] : nullptr;
}

const SeatSpec& seat_of(const Study& study, const Element& sitter) {
  return *find_named(study.objects, find_named(study.crew, sitter.name)->seat->text)->seat;
}

void add_population_row(Form& form, const Element& element, const MemberIn& member) {
  Session& session = form.session();
  std::vector<std::string> options(population_titles.begin(), population_titles.end());
  options.emplace_back("a model or a table…");
  form.choice(
      "Population", options,
      [member](Study& study) {
        const std::optional<Reference>& name = member(study).body.population;
        if (!name) return member(study).body.survey ? population_names.size() : 0;
        return static_cast<std::size_t>(std::ranges::find(population_names, name->text) - population_names.begin());
      },
      [member, &form, &session](Study& study, std::size_t option) -> Status {
        if (option < population_names.size()) {
          member(study).body.population = {std::string(population_names[option])};
          return Done{};
        }
        // Deferred, because an edit must not block on a dialog.
        QTimer::singleShot(0, form.window(), [member, &session, window = form.window()] {
          const std::optional<Reference> file = ask_for_asset(
              window, session, "Choose a population", "Models and tables (*.json *.csv *.tsv *.txt *.xlsx *.ods)");
          if (file) session.edit("Population", [&](Study& edited) { member(edited).body.population = file; });
        });
        return Done{};
      });
  form.note([&session, element](Study&) -> std::string {
    const std::optional<std::size_t> index = session.member_index(element.name);
    if (!index) return "";
    const std::string title = session.run().compiled.bodies[*index].origin->title();
    return std::ranges::count(population_titles, title) > 0 ? "" : "Percentiles are among: " + title;
  });
}

void add_size_rows(Form& form, const Element& element, const MemberIn& member) {
  Session& session = form.session();
  const auto sex = [&session, member, element](Study& study) {
    const Member* const compiled = compiled_member(session, element.name);
    return member(study).body.sex.value_or(compiled ? compiled->body->sex : Sex::male);
  };
  const auto percentile = [&session, member, element](Study& study) {
    const std::optional<std::size_t> index = session.member_index(element.name);
    if (member(study).body.percentile || !index) return member(study).body.percentile.value_or(50.0);
    return session.run().compiled.bodies[*index].percentile_of(Dimension("stature").index);
  };
  const auto set_percentile = [sex, member](Study& study, double value) {
    BodySpec& body = member(study).body;
    body = {.sex = sex(study), .percentile = value, .age = body.age, .population = body.population};
  };
  const BodySpec& body = find_named(session.study().crew, element.name)->body;
  if (!body.survey)
    form.choice(
        "Sex", {"woman", "man"}, [sex](Study& study) { return index_of(sex(study)); },
        [member](Study& study, std::size_t option) -> Status {
          member(study).body.sex = static_cast<Sex>(option);
          return Done{};
        });
  add_population_row(form, element, member);
  form.slider("Percentile", {}, {1, 99}, percentile, set_percentile);
  const auto whole = [](double value) { return static_cast<std::size_t>(std::max(std::round(value), 0.0)); };
  if (body.survey)
    form.text(
        "Subject", [member](Study& study) { return member(study).body.subject.text; },
        [&session, member](const std::string& id) {
          session.edit("Subject", [&](Study& study) { member(study).body.subject = {id}; });
        });
  if (body.boundary)
    form.number(
        "Boundary manikin", {},
        [member](Study& study) { return static_cast<double>(member(study).body.boundary->member); },
        [member, whole](Study& study, double number) { member(study).body.boundary->member = whole(number); });
  if (body.synthetic)
    form.number(
        "Synthetic person", {},
        [member](Study& study) { return static_cast<double>(member(study).body.synthetic->number); },
        [member, whole](Study& study, double number) { member(study).body.synthetic->number = whole(number); });
}

void add_seat_method_rows(Form& form, const Element& element, const MemberIn& member) {
  using Method = SeatChoice::Method;
  form.choice(
      "Chosen by", {"best margin", "lowest with the view", "design eye point", "driver's preference"},
      [member](Study& study) { return index_of(member(study).seat_choice.method); },
      [member, &session = form.session()](Study& study, std::size_t option) -> Status {
        SeatChoice& choice = member(study).seat_choice;
        choice.method = static_cast<Method>(option);
        member(study).seat_position.reset();
        const Pose& pose = session.run().assessment.stances[session.shown_member().value_or(0)].pose;
        if (choice.method == Method::eye_point && choice.eye_point.isZero())
          choice.eye_point = point_between_eyes(pose);
        return Done{};
      });
  const auto choice = [member](Study& study) -> SeatChoice& { return member(study).seat_choice; };
  const Method method = find_named(form.session().study().crew, element.name)->seat_choice.method;
  if (method == Method::eye_point) {
    form.point("Eye point", Quantity::length(), [choice](Study& study) -> Vec3& { return choice(study).eye_point; });
    form.number("Within", Quantity::length(),
                [choice](Study& study) -> double& { return choice(study).eye_tolerance; });
  }
  for (const auto& [label, point] : {std::pair{"Ball of foot", &SeatChoice::Driver::ball_of_foot},
                                     {"Heel", &SeatChoice::Driver::heel},
                                     {"Wheel", &SeatChoice::Driver::wheel}})
    if (method == Method::preferred)
      form.point(label, Quantity::length(),
                 [choice, which = point](Study& study) -> Vec3& { return choice(study).driver.*which; });
}

void add_seat_position_rows(Form& form, const Element& element, const MemberIn& member) {
  Session& session = form.session();
  const auto position = [&session, member, element](Study& study) -> Vec2 {
    const Figure* const figure = last_figure(session, element.name);
    return member(study).seat_position.value_or(figure ? figure->seat_position : Vec2::Zero());
  };
  const Seat& seat = seat_of(session.study(), element).seat;
  if (seat.travel_x.width() + seat.travel_z.width() == 0) return;
  form.flag(
      "Best seat position", [member](Study& study) { return !member(study).seat_position; },
      [member, position](Study& study, bool on) {
        member(study).seat_position = on ? std::nullopt : std::optional(position(study));
      },
      "Where this person fits and passes the most checks, the primary ones first.");
  add_seat_method_rows(form, element, member);
  form.note(
      [&session, member](Study& study) {
        const std::optional<std::size_t> shown = session.shown_member();
        const bool is_cramped = shown && !member(study).seat_position && !session.run().assessment.fits[*shown].fits();
        return is_cramped ? "No position was found where they fit. This one comes nearest." : "";
      },
      true);
  for (const auto& [label, axis, travel] :
       {std::tuple{"Seat forward", 0, seat.travel_x}, {"Seat up", 1, seat.travel_z}}) {
    const auto set = [member, position, which = axis](Study& study, double value) {
      member(study).seat_position = position(study);
      (*member(study).seat_position)[which] = value;
    };
    if (travel.width() > 0)
      form.slider(
          label, Quantity::length(), travel, [position, which = axis](Study& study) { return position(study)[which]; },
          set);
  }
}

void add_adjustment_rows(Form& form, const Element& element, const MemberIn& member) {
  Session& session = form.session();
  const std::vector<AdjusterSpec>& adjusters = seat_of(session.study(), element).adjusters;
  if (adjusters.empty()) return;
  const auto set_to = [&session, member, element](Study& study) -> Vec3 {
    const Figure* const figure = last_figure(session, element.name);
    return member(study).seat_choice.adjustments.value_or(figure ? figure->adjustments : Vec3::Zero());
  };
  form.flag(
      "Best adjustments", [member](Study& study) { return !member(study).seat_choice.adjustments; },
      [member, set_to](Study& study, bool on) {
        member(study).seat_choice.adjustments = on ? std::nullopt : std::optional(set_to(study));
      });
  for (Eigen::Index slot = 0; const AdjusterSpec& adjuster : adjusters) {
    form.slider(
        adjuster.name, Quantity::length(), adjuster.range, [set_to, slot](Study& study) { return set_to(study)[slot]; },
        [member, set_to, slot](Study& study, double value) {
          member(study).seat_choice.adjustments = set_to(study);
          (*member(study).seat_choice.adjustments)[slot] = value;
        });
    ++slot;
  }
}

void add_place_rows(Form& form, const Element& element, const MemberIn& member) {
  add_name_choice(
      form, "Seat", seat_names(form.session().study()), "none (standing)",
      [member](Study& study) { return member(study).seat.value_or(Reference{}).text; },
      [member](Study& study, const std::string& seat) {
        if (seat.empty())
          stand_up(study, member(study));
        else
          sit_down(member(study), seat);
      });
  if (place_of(form.session().study(), element)) {
    form.point("Position", Quantity::length(), [member](Study& study) -> Vec3& { return member(study).position; });
    form.number("Heading", Quantity::angle(), [member](Study& study) -> double& { return member(study).heading; });
    add_choice<GroundStance>(form, "Stance", ground_stance_names,
                             [member](Study& study) -> GroundStance& { return member(study).stance; });
    return;
  }
  add_choice<Harness>(form, "Harness", harness_names,
                      [member](Study& study) -> Harness& { return member(study).harness; });
  add_choice<SittingPosture>(form, "Sitting", sitting_names,
                             [member](Study& study) -> SittingPosture& { return member(study).sitting; });
  add_seat_position_rows(form, element, member);
  add_adjustment_rows(form, element, member);
}

}  // namespace

void add_member_rows(Form& form, const Element& element, const Actions& actions) {
  const MemberIn member = [element](Study& study) -> MemberSpec& { return *find_named(study.crew, element.name); };
  add_size_rows(form, element, member);
  form.note([&session = form.session(), element](Study&) {
    const Member* const compiled = compiled_member(session, element.name);
    return compiled ? body_text(*compiled, session.view.units) : "…";
  });
  add_place_rows(form, element, member);
  form.heading("Working posture");
  add_holding_rows(
      form, [member](Study& study) { return member(study).holding; },
      [member](Study& study, const HoldingSpec& holding) { member(study).holding = holding; });
  form.heading("Body and kit");
  form.buttons({{"Dimensions…", trigger(actions.dimensions)}});
  const auto set_figure = [&session = form.session(), element](const std::optional<Reference>& file) {
    session.edit("Change a figure", [&](Study& study) {
      if (MemberSpec* const who = find_named(study.crew, element.name)) who->figure = file;
    });
  };
  form.buttons({{"Own figure…",
                 [=, &session = form.session(), window = form.window()] {
                   if (const std::optional<Reference> file =
                           ask_for_asset(window, session, "A rigged figure", "Figure (*.glb *.gltf *.fbx)"))
                     set_figure(file);
                 }},
                {"Crewfit's skin", [=] { set_figure(std::nullopt); }}});
  add_choice<Side>(form, "Dominant hand", side_names,
                   [member](Study& study) -> Side& { return member(study).dominant; });
  form.number("Age", {}, [member](Study& study) -> double& { return member(study).body.age; });
  form.number("Joint ranges", Quantity::share(),
              [member](Study& study) -> double& { return member(study).mobility.all; });
  add_declared_rows(form, [member](Study& study) -> Kit& { return member(study).kit; }, kit_keys);
  form.heading("Work, for the scores");
  for (const Side side : both_sides)
    form.number(side == Side::left ? "Load, left hand" : "Load, right hand", Quantity::mass(),
                [member, side](Study& study) -> double& { return member(study).work.load[side]; })
        ->setToolTip("Besides whatever the tasks pick up");
  add_declared_rows(form, [member](Study& study) -> Work& { return member(study).work; }, work_keys);
}

}  // namespace crewfit
