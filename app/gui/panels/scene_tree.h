#pragma once

#include <QTreeWidget>

#include "app/gui/session/actions.h"
#include "app/gui/session/session.h"

namespace crewfit {

/// A tree of everything in the study except its checks. Dragging an object onto another re-parents it, and dragging a
/// person onto a seat seats them.
class SceneTree : public QTreeWidget {
 public:
  SceneTree(Session& session, const Actions& actions);

  /// Shows only the items whose names contain `text`, with their ancestors and descendants.
  void search_for(const QString& text);
  /// Selects the items that match the search, but not their ancestors.
  void selectAll() override;
  void rename_selection();

 protected:
  QMimeData* mimeData(const QList<QTreeWidgetItem*>& items) const override;
  void dropEvent(QDropEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;

 private:
  struct Row {
    Element element;
    QTreeWidgetItem* item;
  };

  void refresh();
  std::string contents() const;
  void rebuild();
  void note_opening(const QTreeWidgetItem& item);
  void open_as_chosen();
  QTreeWidgetItem* add_row(QTreeWidgetItem* parent, const Element& element, std::string_view icon_name);
  QTreeWidgetItem* add_heading(const QString& text);
  void add_object(QTreeWidgetItem* parent, const ObjectSpec& object);
  void add_parts(QTreeWidgetItem* parent, const ObjectSpec& object, const Model& model);
  void add_crew();
  void add_saved_things();
  const Element* element_of(const QTreeWidgetItem* item) const;
  void drop(const Element& dragged, const Element* target);

  Session& session_;
  const Actions& actions_;
  std::vector<Row> rows_;
  std::string listed_;
  std::optional<Element> revealed_;
  std::vector<Element> opened_;  ///< The branches that the user opened.
  QString search_;
};

/// The tree under its search box.
QWidget* make_scene_panel(SceneTree* tree);

}  // namespace crewfit
