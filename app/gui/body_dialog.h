#pragma once

#include <QDialog>
#include <QFormLayout>
#include <QLabel>
#include <QTreeWidget>

#include "app/gui/session.h"

namespace crewfit {

/// One crew member's kit, mobility and measurements. Each change is made to the study at once.
class BodyDialog : public QDialog {
 public:
  BodyDialog(Session& session, QWidget* parent);

  void refresh();

 private:
  /// `scale` takes the study's value to the one shown.
  void add_number(QFormLayout& form, const QString& name, const QString& unit, Range range, double scale,
                  const std::function<double&(MemberSpec&)>& value);
  void add_person_choice(QFormLayout& form);

  Session& session_;
  std::vector<std::function<void(MemberSpec&)>> show_values_;
  QLabel* summary_;
  QTreeWidget* dimensions_;
};

}  // namespace crewfit
