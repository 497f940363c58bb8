#include "app/gui/scene_panel.h"

#include <QFormLayout>
#include <QMenu>

#include "app/render/qt_support.h"

namespace crewfit {
namespace {

constexpr int part_role = Qt::UserRole;

QTreeWidgetItem* add_row(QTreeWidgetItem* parent, const std::string& name, PartId part = no_part) {
  auto* const item = new QTreeWidgetItem(parent, {to_qt(name)});
  item->setData(0, part_role, part);
  return item;
}

std::optional<Axis> axis_at(int choice) {
  return choice == 0 ? std::nullopt : std::optional(static_cast<Axis>(choice - 1));
}
int choice_of(std::optional<Axis> axis) { return axis ? static_cast<int>(*axis) + 1 : 0; }

bool are_in_line(const MeshSpec& mesh) {
  return mesh.up && mesh.forward && direction_of(*mesh.up).dot(direction_of(*mesh.forward)) != 0;
}

}  // namespace

ScenePanel::ScenePanel(Session& session) : session_(session), tree_(new QTreeWidget), settings_(new QWidget) {
  tree_->setObjectName("scene_tree");
  tree_->setHeaderHidden(true);
  tree_->setIndentation(14);
  tree_->setContextMenuPolicy(Qt::CustomContextMenu);
  connect(tree_, &QTreeWidget::customContextMenuRequested, this, &ScenePanel::show_menu);
  connect(tree_, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
    show_mesh_settings();
    part_selected(item ? item->data(0, part_role).toInt() : no_part);
  });

  settings_->setLayout(new QFormLayout);
  QStringList units{"from the file"};
  QStringList axes = units;
  for (const LengthUnit& unit : length_units) units << to_qt(unit.symbol);
  for (const std::string_view axis : axis_names) axes << to_qt(axis);
  units_ = add_setting("Units", units, [](MeshSpec& mesh, int choice) {
    mesh.metres_per_unit =
        choice == 0 ? std::nullopt : std::optional(length_units[static_cast<std::size_t>(choice - 1)].metres);
  });
  up_ = add_setting("Up", axes, [](MeshSpec& mesh, int choice) {
    mesh.up = axis_at(choice);
    if (are_in_line(mesh)) mesh.forward.reset();
  });
  forward_ = add_setting("Forward", axes, [](MeshSpec& mesh, int choice) {
    mesh.forward = axis_at(choice);
    if (are_in_line(mesh)) mesh.up.reset();
  });
  settings_->hide();

  auto* const column = new QVBoxLayout(this);
  column->setContentsMargins(0, 0, 0, 0);
  column->addWidget(tree_, 1);
  column->addWidget(settings_);
}

QComboBox* ScenePanel::add_setting(const QString& name, const QStringList& choices,
                                   const std::function<void(MeshSpec&, int)>& apply) {
  auto* const box = new QComboBox;
  box->setObjectName(name.toLower());
  box->addItems(choices);
  qobject_cast<QFormLayout*>(settings_->layout())->addRow(name, box);
  connect(box, &QComboBox::activated, this, [this, apply](int choice) {
    if (const std::optional<std::size_t> object = current_mesh_object(); object && !session_.is_opening())
      session_.edit_scene([&](Study& study) { apply(*study.objects[*object].mesh, choice); });
  });
  return box;
}

std::optional<std::size_t> ScenePanel::current_mesh_object() const {
  QTreeWidgetItem* item = tree_->currentItem();
  while (item != nullptr && item->parent() != nullptr) item = item->parent();
  const auto index = static_cast<std::size_t>(tree_->indexOfTopLevelItem(item));
  const std::vector<ObjectSpec>& objects = session_.study().objects;
  return index < objects.size() && objects[index].mesh ? std::optional(index) : std::nullopt;
}

void ScenePanel::show_mesh_settings() {
  const std::optional<std::size_t> object = current_mesh_object();
  settings_->setVisible(object.has_value());
  if (!object) return;
  const MeshSpec& mesh = *session_.study().objects[*object].mesh;
  const auto* const unit = std::ranges::find(length_units, mesh.metres_per_unit, &LengthUnit::metres);
  const int other = mesh.metres_per_unit ? -1 : 0;
  units_->setPlaceholderText(QString("%1 m").arg(mesh.metres_per_unit.value_or(1.0)));
  units_->setCurrentIndex(unit == length_units.end() ? other : static_cast<int>(unit - length_units.begin()) + 1);
  up_->setCurrentIndex(choice_of(mesh.up));
  forward_->setCurrentIndex(choice_of(mesh.forward));
}

void ScenePanel::fill_tree(const Layout& layout) {
  std::map<std::string, QTreeWidgetItem*> items;
  for (const ObjectSpec& object : session_.study().objects)
    items[object.name] = add_row(tree_->invisibleRootItem(), object.name);
  for (const Scene::Part& part : layout.scene.parts) {
    const auto id = static_cast<PartId>(part_items_.size());
    std::string path = part.object;
    QTreeWidgetItem* holder = items[path];
    for (const std::string& group : part.groups) {
      path += '\n' + group;
      if (!items.contains(path)) items[path] = add_row(holder, group);
      holder = items[path];
    }
    QTreeWidgetItem* const item = part.name.empty() ? holder : add_row(holder, part.name);
    item->setData(0, part_role, id);
    if (part.see_through) item->setForeground(0, Qt::gray);
    items[path + '\n' + part.name] = item;
    part_items_.push_back(item);
  }
}

void ScenePanel::refresh() {
  const std::shared_ptr<const Layout>& layout = session_.stage()->run().world().layout;
  if (std::exchange(listed_, layout) == layout) return;
  const QSignalBlocker quiet(tree_);
  const int objects_before = tree_->topLevelItemCount();
  const std::optional<std::size_t> was_current = current_mesh_object();
  tree_->clear();
  part_items_.clear();
  fill_tree(*layout);
  session_.showing.selected = no_part;
  const int last = tree_->topLevelItemCount() - 1;
  tree_->setCurrentItem(tree_->topLevelItem(last == objects_before ? last : static_cast<int>(was_current.value_or(0))));
  if (tree_->currentItem()) tree_->currentItem()->setExpanded(true);
  show_mesh_settings();
}

void ScenePanel::select(PartId part) {
  tree_->setCurrentItem(part >= 0 ? part_items_[static_cast<std::size_t>(part)] : nullptr);
}

void ScenePanel::show_menu(const QPoint& where) {
  const std::optional<std::size_t> object = current_mesh_object();
  if (!object) return;
  QMenu menu;
  const auto offer = [&](const QString& label, const std::function<void(MeshSpec&)>& change) {
    menu.addAction(
        label, [this, object, change] { session_.edit([&](Study& study) { change(*study.objects[*object].mesh); }); });
  };
  const Reference name{tree_->currentItem()->text(0).toStdString(), {}};
  if (tree_->currentItem()->parent()) {
    offer("Make see-through", [name](MeshSpec& mesh) { mesh.see_through.push_back(name); });
    offer("Hide (it then blocks nothing)", [name](MeshSpec& mesh) { mesh.hide.push_back(name); });
    menu.addSeparator();
  }
  offer("Make all parts solid", [](MeshSpec& mesh) { mesh.see_through.clear(); });
  offer("Show all hidden parts", [](MeshSpec& mesh) { mesh.hide.clear(); });
  menu.exec(tree_->viewport()->mapToGlobal(where));
}

}  // namespace crewfit
