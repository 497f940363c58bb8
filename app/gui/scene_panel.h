#pragma once

#include <QComboBox>
#include <QTreeWidget>

#include "app/gui/session.h"

namespace crewfit {

/// The objects and their parts as a tree, and the selected mesh's units and axes.
class ScenePanel : public QWidget {
 public:
  explicit ScenePanel(Session& session);

  void refresh();
  void select(PartId part);

  std::function<void(PartId)> part_selected;

 private:
  void fill_tree(const Layout& layout);
  void show_mesh_settings();
  void show_menu(const QPoint& where);
  std::optional<std::size_t> current_mesh_object() const;
  QComboBox* add_setting(const QString& name, const QStringList& choices,
                         const std::function<void(MeshSpec&, int)>& apply);

  Session& session_;
  QTreeWidget* tree_;
  QWidget* settings_;
  QComboBox* units_;
  QComboBox* up_;
  QComboBox* forward_;
  std::shared_ptr<const Layout> listed_;
  std::vector<QTreeWidgetItem*> part_items_;
};

}  // namespace crewfit
