#include "app/gui/panels/scene_tree.h"

#include <fmt/format.h>

#include <QDropEvent>
#include <QHeaderView>
#include <QMenu>
#include <QMimeData>
#include <QScrollBar>

#include "app/gui/session/selection_edits.h"
#include "app/gui/view/viewport.h"
#include "app/gui/widgets/form.h"
#include "app/gui/widgets/icons.h"
#include "app/render/qt_support.h"
#include "study/edit/additions.h"
#include "study/edit/placement.h"
#include "study/keys/write_study.h"

namespace crewfit {
namespace {

using Kind = Element::Kind;

constexpr int row_role = Qt::UserRole;
constexpr int eye_column = 1;

std::string_view icon_of(const ObjectSpec& object) {
  if (object.seat) return "seat";
  if (object.cylinder) return "cylinder";
  if (object.sphere) return "sphere";
  return object.box || object.mesh ? "box" : "group";
}

void show_flags(QTreeWidgetItem& item, bool invisible, bool see_through, bool excluded) {
  static const std::array eyes{icon("eye"), icon("hidden")};
  QFont font = item.font(0);
  font.setStrikeOut(excluded);
  font.setItalic(see_through);
  if (excluded || see_through) item.setFont(0, font);
  if (excluded || invisible) item.setForeground(0, QColor(128, 136, 148));
  if (excluded) item.setToolTip(0, "Excluded: it is not drawn, and blocks nothing.");
  if (!excluded) item.setIcon(eye_column, eyes[invisible ? 1 : 0]);
  item.setToolTip(eye_column, "Hide or show. What is hidden still blocks.");
}

/// Hides the items that neither match nor have a matching ancestor or descendant. Returns whether the subtree matches.
bool filter(QTreeWidgetItem& item, const QString& text, bool holder_matches) {
  const bool matches = item.text(0).contains(text, Qt::CaseInsensitive);
  bool holds_a_match = false;
  for (int i = 0; i < item.childCount(); ++i) holds_a_match |= filter(*item.child(i), text, holder_matches || matches);
  item.setHidden(!matches && !holder_matches && !holds_a_match);
  if (holds_a_match && !text.isEmpty()) item.setExpanded(true);
  return matches || holds_a_match;
}

}  // namespace

SceneTree::SceneTree(Session& session, const Actions& actions) : session_(session), actions_(actions) {
  setObjectName("scene_tree");
  setColumnCount(2);
  setHeaderHidden(true);
  setIndentation(13);
  setUniformRowHeights(true);
  setSelectionMode(QAbstractItemView::ExtendedSelection);
  setDragDropMode(QAbstractItemView::DragDrop);
  setEditTriggers(QAbstractItemView::NoEditTriggers);
  setExpandsOnDoubleClick(false);
  header()->setStretchLastSection(false);
  header()->setMinimumSectionSize(24);
  header()->setSectionResizeMode(0, QHeaderView::Stretch);
  header()->resizeSection(eye_column, 26);
  connect(this, &QTreeWidget::itemSelectionChanged, this, [this] {
    std::vector<Element> chosen;
    for (const QTreeWidgetItem* const item : selectedItems()) chosen.push_back(*element_of(item));
    revealed_ = chosen.empty() ? Element{} : chosen.back();
    session_.select(*revealed_, chosen);
  });
  connect(this, &QTreeWidget::itemClicked, this, [this](const QTreeWidgetItem* item, int column) {
    const Element* const element = element_of(item);
    if (element && column == eye_column && !item->icon(eye_column).isNull())
      toggle_flag(session_, {*element}, PartFlag::invisible);
    if (element && element->kind == Kind::view) actions_.show_view->trigger();
  });
  connect(this, &QTreeWidget::itemDoubleClicked, this, [this](const QTreeWidgetItem*, int column) {
    if (column != eye_column && session_.selection().kind != Kind::view) actions_.frame->trigger();
  });
  connect(this, &QTreeWidget::itemChanged, this, [this](const QTreeWidgetItem* item) {
    listed_.clear();
    if (const Element* const element = element_of(item))
      rename_element(session_, *element, item->text(0).trimmed().toStdString());
  });
  for (const auto changed : {&QTreeWidget::itemExpanded, &QTreeWidget::itemCollapsed})
    connect(this, changed, this, [this](const QTreeWidgetItem* item) { note_opening(*item); });
  session.watch(this, [this] { refresh(); });
}

void SceneTree::note_opening(const QTreeWidgetItem& item) {
  const Element* const element = element_of(&item);
  if (element == nullptr) return;
  std::erase(opened_, *element);
  if (item.isExpanded()) opened_.push_back(*element);
}

/// Branches that opened only to show a selection or a search are closed again.
void SceneTree::open_as_chosen() {
  for (const Row& row : rows_)
    if (row.item->childCount() > 0) row.item->setExpanded(std::ranges::count(opened_, row.element) > 0);
  for (int i = 0; i < topLevelItemCount(); ++i) filter(*topLevelItem(i), search_, false);
}

const Element* SceneTree::element_of(const QTreeWidgetItem* item) const {
  const QVariant row = item ? item->data(0, row_role) : QVariant();
  return row.isValid() ? &rows_[row.toUInt()].element : nullptr;
}

/// A key of all that the rows depend on. It leaves out placements, so that moving or posing rebuilds nothing.
std::string SceneTree::contents() const {
  Study bare{.objects = session_.study().objects};
  std::string text = std::to_string(session_.open_count());
  for (ObjectSpec& object : bare.objects) {
    object.position = object.rotation = Vec3::Zero();
    for (SiteSpec& site : object.sites) site.position.reset();
    if (const PlacedObject* const placed = find_named(session_.layout().objects, object.name); placed && object.mesh)
      text += fmt::format("{}{}", fmt::ptr(placed->model.get()), placed->is_missing);
  }
  const Study& study = session_.study();
  for (const std::vector<std::string>& names :
       {names_of(study.crew), names_of(study.postures), names_of(study.measures), names_of(study.views),
        names_of(study.volumes)})
    text += fmt::format("{}\t", fmt::join(names, "\n"));
  return text + format_study(bare);
}

QTreeWidgetItem* SceneTree::add_row(QTreeWidgetItem* parent, const Element& element, std::string_view icon_name) {
  auto* const item = new QTreeWidgetItem(parent, {to_qt(element.name)});
  item->setData(0, row_role, static_cast<uint>(rows_.size()));
  item->setIcon(0, icon(icon_name));
  item->setToolTip(0, element.name.size() > 16 ? plain_tooltip(element.name) : QString());
  Qt::ItemFlags flags = Qt::ItemIsEnabled | Qt::ItemIsSelectable;
  flags.setFlag(Qt::ItemIsEditable, element.kind != Kind::part);
  flags.setFlag(Qt::ItemIsDragEnabled,
                element.kind == Kind::object || element.kind == Kind::member || element.kind == Kind::posture);
  flags.setFlag(Qt::ItemIsDropEnabled, element.kind == Kind::object || element.kind == Kind::member);
  item->setFlags(flags);
  rows_.push_back({element, item});
  return item;
}

QTreeWidgetItem* SceneTree::add_heading(const QString& text) {
  auto* const item = new QTreeWidgetItem(this, {text});
  QFont bold = font();
  bold.setWeight(QFont::DemiBold);
  item->setFont(0, bold);
  item->setFlags(Qt::ItemIsEnabled | Qt::ItemIsDropEnabled);
  item->setExpanded(true);
  return item;
}

void SceneTree::add_parts(QTreeWidgetItem* parent, const ObjectSpec& object, const Model& model) {
  const std::vector<bool> invisible = flagged_nodes(object, model, PartFlag::invisible);
  const std::vector<bool> see_through = flagged_nodes(object, model, PartFlag::see_through);
  const std::vector<bool> excluded = flagged_nodes(object, model, PartFlag::excluded);
  std::vector<QTreeWidgetItem*> items(model.nodes.size());
  for (std::size_t i = 0; i < items.size(); ++i) {
    const Model::Node& node = model.nodes[i];
    if (!node.is_part() && model.parts_under(i).empty()) continue;
    items[i] = add_row(node.parent < 0 ? parent : items[static_cast<std::size_t>(node.parent)],
                       {Kind::part, node.name, object.name, i}, node.is_part() ? "part" : "group");
    show_flags(*items[i], invisible[i], see_through[i], excluded[i]);
  }
}

void SceneTree::add_object(QTreeWidgetItem* parent, const ObjectSpec& object) {
  QTreeWidgetItem* const item = add_row(parent, {Kind::object, object.name}, icon_of(object));
  if (object.mesh || object.has_plain_shape()) show_flags(*item, object.invisible, object.see_through, object.hide);
  for (const ObjectSpec& child : session_.study().objects)
    if (child.parent && child.parent->text == object.name) add_object(item, child);
  for (const SiteSpec& site : object.sites) add_row(item, {Kind::site, site.name, object.name}, "control");
  const PlacedObject* const placed = object.mesh ? find_named(session_.layout().objects, object.name) : nullptr;
  if (placed && placed->is_missing) item->setIcon(0, badge_icon(Verdict::unsolved));
  if (placed && placed->model) add_parts(item, object, *placed->model);
}

void SceneTree::add_crew() {
  if (session_.study().crew.empty()) return;
  QTreeWidgetItem* const heading = add_heading("Crew");
  for (const MemberSpec& member : session_.study().crew) add_row(heading, {Kind::member, member.name}, "person");
}

void SceneTree::add_saved_things() {
  const Study& study = session_.study();
  for (const auto& [title, kind, icon_name, names] :
       {std::tuple{"Postures", Kind::posture, "pose", names_of(study.postures)},
        {"Measures", Kind::measure, "tape", names_of(study.measures)},
        {"Volumes", Kind::volume, "envelope", names_of(study.volumes)},
        {"Views", Kind::view, "camera", names_of(study.views)}}) {
    QTreeWidgetItem* const heading = names.empty() ? nullptr : add_heading(title);
    for (const std::string& name : names) add_row(heading, {kind, name}, icon_name);
  }
}

void SceneTree::rebuild() {
  const int scrolled = verticalScrollBar()->value();
  clear();
  rows_.clear();
  add_crew();
  add_saved_things();
  QTreeWidgetItem* const heading = add_heading("Objects");
  for (const ObjectSpec& object : session_.study().objects)
    if (!object.parent) add_object(heading, object);
  open_as_chosen();
  if (const auto row = std::ranges::find(rows_, revealed_, &Row::element); row != rows_.end())
    for (QTreeWidgetItem* item = row->item->parent(); item != nullptr; item = item->parent()) item->setExpanded(true);
  doItemsLayout();
  verticalScrollBar()->setValue(scrolled);
}

void SceneTree::refresh() {
  if (state() == QAbstractItemView::EditingState || state() == QAbstractItemView::DraggingState) return;
  const QSignalBlocker quiet(this);
  if (std::string now = contents(); now != listed_) {
    listed_ = std::move(now);
    rebuild();
  }
  const auto row = std::ranges::find(rows_, session_.selection(), &Row::element);
  if (row == rows_.end()) {
    clearSelection();
    revealed_.reset();
    return;
  }
  const bool is_new = std::exchange(revealed_, row->element) != row->element;
  if (!is_new && row->item->isSelected() && selectedItems().size() == std::ssize(session_.all_selected())) return;
  if (is_new) open_as_chosen();
  setAutoScroll(is_new);
  setCurrentItem(row->item, 0, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
  setAutoScroll(true);
  const std::vector<Element> chosen = session_.all_selected();
  for (const Row& other : rows_)
    if (std::ranges::count(chosen, other.element) > 0) other.item->setSelected(true);
  if (is_new) scrollToItem(row->item);
}

void SceneTree::search_for(const QString& text) {
  const QSignalBlocker quiet(this);
  search_ = text.trimmed();
  open_as_chosen();
  if (currentItem() != nullptr && currentItem()->isSelected()) scrollToItem(currentItem());
}

void SceneTree::selectAll() {
  std::vector<Element> found;
  for (const Row& row : rows_)
    if (!search_.isEmpty() && row.item->text(0).contains(search_, Qt::CaseInsensitive)) found.push_back(row.element);
  if (!found.empty()) session_.select(found.back(), found);
}

void SceneTree::rename_selection() {
  const auto row = std::ranges::find(rows_, session_.selection(), &Row::element);
  if (row == rows_.end()) return;
  setFocus();
  editItem(row->item);
}

QMimeData* SceneTree::mimeData(const QList<QTreeWidgetItem*>& items) const {
  QMimeData* const carried = QTreeWidget::mimeData(items);
  const Element* const element = element_of(items.value(0));
  if (carried && element && element->kind == Kind::member)
    carried->setData(person_mime_type, QByteArray::fromStdString(element->name));
  return carried;
}

void SceneTree::drop(const Element& dragged, const Element* target) {
  const std::string onto = target ? target->name : "";
  revealed_.reset();
  const bool is_onto_seat =
      target != nullptr && target->kind == Kind::object && std::ranges::count(seat_names(session_.study()), onto) > 0;
  if (dragged.kind == Kind::object && (target == nullptr || target->kind == Kind::object))
    session_.try_edit("Re-parent " + dragged.name, [&](Study& study) { return set_parent(study, dragged.name, onto); });
  else if (dragged.kind == Kind::member && is_onto_seat)
    session_.edit("Seat " + dragged.name, [&](Study& study) { sit_down(*find_named(study.crew, dragged.name), onto); });
  else if (dragged.kind == Kind::posture && target && target->kind == Kind::member)
    session_.edit("Pose " + onto,
                  [&](Study& study) { find_named(study.crew, onto)->posture = Reference{dragged.name}; });
  else
    session_.refuse("Drop an object on its new parent, a person on a seat, or a posture on a person.");
}

void SceneTree::dropEvent(QDropEvent* event) {
  // The tree is rebuilt from the study, so Qt must not move rows itself.
  event->setDropAction(Qt::IgnoreAction);
  setState(QAbstractItemView::NoState);
  drop(Element(session_.selection()), element_of(itemAt(event->position().toPoint())));
  viewport()->update();
}

void SceneTree::contextMenuEvent(QContextMenuEvent* event) {
  QMenu menu;
  const Element chosen = session_.selection();
  for (const std::string& seat :
       chosen.kind == Kind::member ? seat_names(session_.study()) : std::vector<std::string>{})
    menu.addAction(icon("seat"), "Sit in " + to_qt(seat).replace('&', "&&"), this,
                   [this, chosen, target = Element{Kind::object, seat}] { drop(chosen, &target); });
  for (QAction* const action :
       {actions_.frame, actions_.hide, actions_.isolate, actions_.see_through, actions_.exclude, actions_.rename,
        actions_.duplicate, actions_.remove, actions_.relink, actions_.add_checks})
    if (action->isEnabled()) menu.addAction(action);
  menu.exec(event->globalPos());
}

QWidget* make_scene_panel(SceneTree* tree) {
  auto* const search = new QLineEdit;
  search->setObjectName("search");
  search->setPlaceholderText("Search (Ctrl+F)");
  search->setClearButtonEnabled(true);
  search->setToolTip("Return selects all that is found.");
  QObject::connect(search, &QLineEdit::returnPressed, tree, [tree] {
    tree->selectAll();
    tree->setFocus();
  });
  search->addAction(icon("search"), QLineEdit::LeadingPosition);
  QObject::connect(search, &QLineEdit::textChanged, tree, [tree](const QString& text) { tree->search_for(text); });
  auto* const panel = new QWidget;
  QVBoxLayout* const column = tight_column(panel);
  auto* const top = new QHBoxLayout;
  top->setContentsMargins(6, 0, 6, 6);
  top->addWidget(search);
  column->addLayout(top);
  column->addWidget(tree);
  return panel;
}

}  // namespace crewfit
