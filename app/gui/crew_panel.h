#pragma once

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QSlider>

#include "app/gui/body_dialog.h"

namespace crewfit {

/// Chooses a crew member, and changes their size and harness.
class CrewPanel : public QWidget {
 public:
  explicit CrewPanel(Session& session);

  void refresh();

  std::function<void(std::size_t)> member_chosen;

 private:
  void resize_body(double percentile);

  Session& session_;
  QComboBox* member_;
  QComboBox* sex_;
  QSlider* slider_;
  QDoubleSpinBox* percentile_;
  QComboBox* harness_;
  QLabel* facts_;
  QLabel* overlaps_;
  BodyDialog* body_;
};

}  // namespace crewfit
