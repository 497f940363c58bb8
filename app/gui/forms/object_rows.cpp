#include <fmt/format.h>

#include <QColorDialog>

#include "app/gui/forms/form_panel.h"
#include "app/gui/session/selection_edits.h"
#include "app/gui/view/session_view.h"
#include "app/render/qt_support.h"
#include "core/base/text.h"
#include "study/edit/additions.h"
#include "study/edit/placement.h"

namespace crewfit {
namespace {

using ObjectIn = Form::Get<ObjectSpec&>;

ObjectIn object_named(const std::string& name) {
  return [name](Study& study) -> ObjectSpec& { return *find_named(study.objects, name); };
}

void add_flag_rows(Form& form, const Element& element) {
  Session& session = form.session();
  for (const auto& [flag, label, tip] :
       {std::tuple{PartFlag::invisible, "Hidden", "It is not drawn, but still blocks."},
        {PartFlag::see_through, "See-through", "It is drawn as glass, and still blocks."},
        {PartFlag::excluded, "Excluded from the checks",
         "It is not drawn, and blocks nothing: for what is not really there."}}) {
    const auto set = [&session, element, which = flag](Study& study, bool on) {
      const Model* const model = model_holding(session, element);
      if (element.kind == Element::Kind::object || model != nullptr)
        set_flag(*find_named(study.objects, element.object()), model, element.index, which, on);
    };
    form.flag(
        label, [&session, element, which = flag](Study&) { return is_flagged(session, element, which); }, set, tip);
  }
}

void add_size_note(Form& form, const Element& element) {
  form.note([&session = form.session(), element](Study&) -> std::string {
    std::size_t triangles = 0;
    for (const PartId part : parts_of(session, element))
      triangles += session.layout().scene.part(part).mesh->triangles.size();
    if (triangles == 0) return "";
    const Vec3 size = bounds_of(session, element).sizes();
    const Units units = session.view.units;
    return fmt::format("{} × {} × {}; {} triangles", format_length(size.x(), units), format_length(size.y(), units),
                       format_length(size.z(), units), triangles);
  });
}

void add_axis_row(Form& form, const ObjectIn& object, const char* label, std::optional<Axis> MeshSpec::* axis,
                  std::optional<Axis> MeshSpec::* other) {
  form.choice(
      label, options_from(axis_names, "as the file says"),
      [=](Study& study) { return (*object(study).mesh).*axis ? index_of(*((*object(study).mesh).*axis)) + 1 : 0; },
      [=](Study& study, std::size_t option) -> Status {
        MeshSpec& mesh = *object(study).mesh;
        mesh.*axis = option == 0 ? std::nullopt : std::optional(static_cast<Axis>(option - 1));
        if (mesh.up && mesh.forward && direction_of(*mesh.up).dot(direction_of(*mesh.forward)) != 0)
          (mesh.*other).reset();
        return Done{};
      });
}

void add_mesh_rows(Form& form, const ObjectIn& object, const Actions& actions) {
  form.note([object](Study& study) { return text_of(path_from_text(object(study).mesh->file.text).filename()); });
  std::vector<std::string> units{"as the file says"};
  for (const LengthUnit& unit : length_units) units.emplace_back(unit.symbol);
  form.choice(
      "Units", units,
      [object](Study& study) -> std::size_t {
        const std::optional<double> metres = object(study).mesh->metres_per_unit;
        return metres ? static_cast<std::size_t>(std::ranges::find(length_units, *metres, &LengthUnit::metres) -
                                                 length_units.begin()) +
                            1
                      : 0;
      },
      [object](Study& study, std::size_t option) -> Status {
        object(study).mesh->metres_per_unit =
            option == 0 ? std::nullopt : std::optional(length_units[option - 1].metres);
        return Done{};
      });
  add_axis_row(form, object, "Up", &MeshSpec::up, &MeshSpec::forward);
  add_axis_row(form, object, "Forward", &MeshSpec::forward, &MeshSpec::up);
  form.text(
      "Code page", [object](Study& study) { return object(study).mesh->encoding; },
      [object, &session = form.session()](const std::string& name) {
        session.edit("Code page", [&](Study& study) { object(study).mesh->encoding = name; });
      });
  add_parts_row(form, "Excluded parts",
                [object](Study& study) -> std::vector<Reference>& { return object(study).mesh->hide; });
  form.buttons({{"Reload", trigger(actions.reload)}, {"Re-link…", trigger(actions.relink)}});
}

void add_colour_row(Form& form, const Element& element) {
  form.buttons({{"Colour…", [&session = form.session(), element] {
                   const ObjectSpec* const object = find_named(session.study().objects, element.name);
                   const QColor chosen =
                       object ? QColorDialog::getColor(to_qt(object->colour.value_or(plain_colour))) : QColor();
                   if (chosen.isValid() && exists(session.study(), element))
                     session.edit("Colour", [&](Study& study) {
                       find_named(study.objects, element.name)->colour = {chosen.redF(), chosen.greenF(),
                                                                          chosen.blueF()};
                     });
                 }}});
}

void add_parent_row(Form& form, const Element& element) {
  std::vector<std::string> others = names_of(form.session().study().objects);
  std::erase(others, element.name);
  std::vector<std::string> options = others;
  options.insert(options.begin(), "none");
  form.choice(
      "Parent", options,
      [others, object = object_named(element.name)](Study& study) {
        return one_based_index(others, object(study).parent.value_or(Reference{}).text);
      },
      [others, element](Study& study, std::size_t option) {
        return set_parent(study, element.name, option == 0 ? "" : others[option - 1]);
      });
}

}  // namespace

void add_object_rows(Form& form, const Element& element, const Actions& actions) {
  const ObjectIn object = object_named(element.name);
  const ObjectSpec& spec = *find_named(form.session().study().objects, element.name);
  form.point("Position", Quantity::length(), [object](Study& study) -> Vec3& { return object(study).position; });
  form.point("Rotation", Quantity::angle(), [object](Study& study) -> Vec3& { return object(study).rotation; });
  const auto size = [object](Study& study, Eigen::Index axis) { return size_of_shape(object(study))[axis]; };
  const auto resize = [object](Study& study, Eigen::Index axis, double value) {
    resize_shape(object(study), axis, value);
  };
  const auto add_size = [&](const char* label, Eigen::Index axis) {
    form.number(
        label, Quantity::length(), [=](Study& study) { return size(study, axis); },
        [=](Study& study, double value) { resize(study, axis, value); });
  };
  if (spec.box) form.point("Size", Quantity::length(), size, resize);
  if (spec.sphere || spec.cylinder) add_size("Diameter", 0);
  if (spec.cylinder) add_size("Height", 2);
  add_parent_row(form, element);
  if (spec.seat) add_seat_rows(form, element);
  if (!spec.mesh && !spec.has_plain_shape()) return;
  form.heading(spec.mesh ? "Mesh" : "Look");
  if (spec.mesh) add_size_note(form, element);
  if (spec.mesh) add_mesh_rows(form, object, actions);
  add_flag_rows(form, element);
  add_colour_row(form, element);
  if (spec.seat) return;
  add_adjuster_button(form);
  add_smart_rows(form, element);
}

void add_part_rows(Form& form, const Element& part) {
  form.heading(to_qt(part.name));
  add_size_note(form, part);
  add_flag_rows(form, part);
  form.buttons(moving_part_buttons(form.session(), part));
  add_adjuster_button(form);
  form.buttons({{"Split into its pieces", [&session = form.session(), part] {
                   if (!session.is_current()) return;
                   if (session.try_edit("Split " + part.name,
                                        [&](Study& study) { return split_into_pieces(study, session.layout(), part); }))
                     session.select({Element::Kind::object, part.owner});
                 }}});
  form.buttons({{"Select the whole object",
                 [&session = form.session(), part] { session.select({Element::Kind::object, part.owner}); }}});
}

void add_site_rows(Form& form, const Element& element, const Actions& actions) {
  Session& session = form.session();
  const auto site = [object = object_named(element.owner), element](Study& study) -> SiteSpec& {
    return *find_named(object(study).sites, element.name);
  };
  if (find_named(session.study().objects, element.owner)->mesh)
    form.text(
        "Part", [site](Study& study) { return site(study).part.value_or(Reference{}).text; },
        [&session, site](const std::string& name) {
          session.edit("Part", [&](Study& study) {
            site(study).part = name.empty() ? std::nullopt : std::optional(Reference{name});
            if (site(study).on && site(study).part) site(study).on = site(study).part;
          });
        });
  const auto fix_point = [&session, site, element](Study& study, bool on) {
    site(study).position.reset();
    site(study).on.reset();
    const Box bounds = bounds_of(session, element);
    if (on)
      site(study).position =
          bounds.isEmpty() ? Vec3::Zero() : inverse(world_from_object(study, element.owner)) * Vec3(bounds.center());
  };
  form.flag(
      "At one point", [site](Study& study) { return site(study).position.has_value(); }, fix_point,
      "Otherwise the target is the point of the part that is nearest the shoulder or hip.");
  if (place_of(session.study(), element))
    form.point(
        "Position", Quantity::length(),
        [site](Study& study, Eigen::Index axis) { return (*site(study).position)[axis]; },
        [site](Study& study, Eigen::Index axis, double value) {
          (*site(study).position)[axis] = value;
          site(study).on.reset();
        });
  form.note([site](Study& study) { return site(study).on ? "The point is on " + site(study).on->text + "." : ""; });
  add_declared_rows(form, site, site_keys);
  form.choice(
      "Reach zone", {"not stated", "1", "2", "3"}, [site](Study& study) { return site(study).zone; },
      [site](Study& study, std::size_t option) -> Status {
        site(study).zone = option;
        return Done{};
      });
  form.buttons({{"Check who reaches it…", trigger(actions.add_checks)}});
}

}  // namespace crewfit
