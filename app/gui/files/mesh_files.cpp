#include "app/gui/files/mesh_files.h"

#include <fmt/format.h>

#include <QInputDialog>
#include <QLabel>
#include <set>

#include "app/gui/dialogs/dialogs.h"
#include "app/gui/widgets/prompts.h"
#include "app/render/qt_support.h"
#include "study/edit/additions.h"
#include "study/edit/placement.h"

namespace crewfit {
namespace {

constexpr const char* mesh_filter =
    "CAD and meshes (*.step *.stp *.iges *.igs *.3dxml *.wrl *.ifc *.obj *.stl *.ply *.3mf *.amf *.gltf *.glb "
    "*.fbx *.dae *.zae *.3ds *.ac);;All files (*)";

Path plain(const Path& file) {
  std::error_code ignored;
  return std::filesystem::weakly_canonical(file, ignored);
}

}  // namespace

MeshFiles::MeshFiles(QWidget* window, Session& session) : window_(window), session_(session) {
  const auto look = [this] {
    bool differs = false;
    for (auto& [file, seen] : seen_) {
      const Stamp now = stamp_of(file);
      differs |= std::exchange(seen.now, now) != now;
    }
    if (differs) session_.notify();
  };
  // Watch folders too: many programs save by replacing the file.
  connect(&watcher_, &QFileSystemWatcher::fileChanged, this, look);
  connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, look);
  session.watch(this, [this] { follow_layout(); });
}

MeshFiles::Stamp MeshFiles::stamp_of(const Path& file) {
  std::error_code ignored;
  return {std::filesystem::last_write_time(file, ignored), std::filesystem::file_size(file, ignored)};
}

void MeshFiles::follow_layout() {
  if (std::exchange(opening_seen_, session_.open_count()) != session_.open_count()) seen_.clear();
  for (const PlacedObject& object : session_.layout().objects) {
    if (object.file.empty()) continue;
    const Path file = plain(object.file);
    if (!seen_.contains(file)) seen_[file] = {stamp_of(file), stamp_of(file)};
    for (const QString& name : {to_qt(text_of(file)), to_qt(text_of(file.parent_path()))})
      if (std::error_code ignored; !(watcher_.files() + watcher_.directories()).contains(name) &&
                                   std::filesystem::exists(path_of(name), ignored))
        watcher_.addPath(name);
  }
}

std::vector<Path> MeshFiles::changed() const {
  std::vector<Path> files;
  for (const auto& [file, seen] : seen_) {
    const auto uses_it = [&, &name = file](const PlacedObject& object) {
      return !object.file.empty() && plain(object.file) == name;
    };
    if (seen.now != seen.when_read && std::ranges::any_of(session_.layout().objects, uses_it)) files.push_back(file);
  }
  return files;
}

std::shared_ptr<const Model> MeshFiles::read(const Path& file, const std::string& encoding) {
  Result<Model> model = Error{};
  if (!run_with_progress(window_, "Importing",
                         [&](Progress& progress) { model = import_model(file, {.encoding = encoding}, &progress); }))
    return nullptr;
  if (model) return std::make_shared<const Model>(std::move(*model));
  show_error(window_, model.error());
  return nullptr;
}

bool MeshFiles::import(const Path& file) {
  const Stamp stamp = stamp_of(file);
  const std::shared_ptr<const Model> model = read(file);
  if (!model || !confirm_import(window_, session_, file, model)) return false;
  seen_[plain(file)] = {stamp, stamp_of(file)};
  return true;
}

bool MeshFiles::ask_and_import(const Path& folder) {
  const Path file = ask_for_file(window_, "Import", folder, mesh_filter);
  return !file.empty() && import(file);
}

void MeshFiles::reload() {
  if (!wait_for_results(window_, session_, false)) return;
  const std::shared_ptr<const Layout> before = session_.run().world().layout;
  std::set<Path> files;
  std::ranges::copy(changed(), std::inserter(files, files.end()));
  const bool takes_all = files.empty();
  for (const ObjectSpec& object : session_.solved_study().objects) {
    const PlacedObject& placed = *find_named(session_.layout().objects, object.name);
    if (object.mesh && takes_all)
      files.insert(plain(placed.file.empty()
                             ? session_.solved_study().file.parent_path() / path_from_text(object.mesh->file.text)
                             : placed.file));
  }
  for (const Path& file : files) {
    const Stamp stamp = stamp_of(file);
    const auto user = std::ranges::find_if(
        before->objects, [&](const PlacedObject& placed) { return placed.model && plain(placed.file) == file; });
    const std::shared_ptr<const Model> model = read(file, user == before->objects.end() ? "" : user->model->encoding);
    if (!model) return;
    seen_[file] = {stamp, stamp_of(file)};
    if (session_.selection().kind == Element::Kind::part) session_.select({});
    session_.view.isolated.clear();
    session_.adopt(file, model);
    session_.edit("Move controls and seats with their parts", [&](Study& study) {
      for (const PlacedObject& placed : before->objects)
        if (placed.model && plain(placed.file) == file && find_named(study.objects, placed.name) != nullptr)
          shift_with_parts(study, placed.name, *placed.model_in_file, *model);
    });
    session_.run_again();
  }
}

void MeshFiles::ask_for_units() {
  const std::vector<UnitAmbiguity> questions = session_.run().compiled.unit_ambiguities;
  QStringList symbols;
  for (const LengthUnit& unit : length_units) symbols << to_qt(unit.symbol);
  for (const UnitAmbiguity& question : questions) {
    QInputDialog dialog(window_);
    dialog.setObjectName("unit_dialog");
    dialog.setWindowTitle("The unit of " + to_qt(question.object));
    dialog.setComboBoxItems(symbols);
    dialog.setTextValue(to_qt(question.likely.symbol));
    dialog.setLabelText(to_qt(question.cause) + ".\n\nWhich unit is it in?");
    auto* const label = dialog.findChild<QLabel*>();
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    if (dialog.exec() != QDialog::Accepted) return;
    session_.edit("Units", [&](Study& study) {
      if (ObjectSpec* const object = find_named(study.objects, question.object); object != nullptr && object->mesh)
        object->mesh->metres_per_unit = metres_per(dialog.textValue().toStdString());
    });
  }
}

const PlacedObject* MeshFiles::object_to_relink() const {
  const std::vector<PlacedObject>& objects = session_.layout().objects;
  const PlacedObject* const selected = find_named(objects, session_.selection().object());
  const auto missing = std::ranges::find_if(objects, &PlacedObject::is_missing);
  if (selected != nullptr && (selected->is_missing || (selected->model && missing == objects.end()))) return selected;
  if (missing != objects.end()) return &*missing;
  // No mesh is missing, so any gap is a named part that is absent from its mesh.
  const auto first = std::ranges::find_if(objects, [](const PlacedObject& object) { return object.model != nullptr; });
  return first != objects.end() && !session_.run().compiled.omissions.empty() ? &*first : nullptr;
}

void MeshFiles::relink(const Path& folder) {
  if (!can_relink()) return;
  const std::string name = object_to_relink()->name;
  const Path file = ask_for_file(window_, to_qt("The mesh of " + name), folder, mesh_filter);
  const std::shared_ptr<const Model> model =
      file.empty() ? nullptr : read(file, find_named(session_.solved_study().objects, name)->mesh->encoding);
  if (!model || find_named(session_.study().objects, name) == nullptr) return;
  seen_[plain(file)] = {stamp_of(file), stamp_of(file)};
  session_.adopt(file, model);
  session_.add("Re-link " + name, [&](Study& study) {
    const Reference old = find_named(study.objects, name)->mesh->file;
    const PlacedObject& placed = *find_named(session_.layout().objects, name);
    if (placed.model) shift_with_parts(study, name, *placed.model_in_file, *model);
    for (ObjectSpec& object : study.objects)
      if (object.mesh && (object.name == name || (placed.is_missing && object.mesh->file == old)))
        object.mesh->file = reference_to(study, file);
    return Element{Element::Kind::object, name};
  });
  session_.run_again();
}

}  // namespace crewfit
