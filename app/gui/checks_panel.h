#pragma once

#include <QTreeWidget>

#include "app/gui/session.h"

namespace crewfit {

/// The chosen member's checks. Selecting a row shows that reach.
class ChecksPanel : public QTreeWidget {
 public:
  explicit ChecksPanel(Session& session);

  void refresh();

  std::function<void(std::optional<std::size_t>)> check_chosen;

 private:
  Session& session_;
};

}  // namespace crewfit
