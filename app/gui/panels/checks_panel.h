#pragma once

#include <QLabel>
#include <QTreeWidget>

#include "app/gui/session/actions.h"
#include "app/gui/session/session.h"

namespace crewfit {

/// Lists the check results, grouped by crew member. Selecting a row shows that check in the 3D view.
class ChecksPanel : public QWidget {
 public:
  ChecksPanel(Session& session, const Actions& actions);

 private:
  void refresh();
  void fill_member(QTreeWidgetItem& heading, std::size_t member);
  void row_chosen();

  Session& session_;
  QLabel* summary_;
  QTreeWidget* rows_;
};

}  // namespace crewfit
