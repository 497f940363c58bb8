#include "app/gui/panels/score_curve.h"

#include <fmt/format.h>

#include <QMouseEvent>
#include <QPainter>

#include "app/render/qt_support.h"
#include "report/wording/score_wording.h"

namespace crewfit {

ScoreCurve::ScoreCurve(Session& session, const Tracks& tracks, std::function<void(double)> scrub)
    : session_(session), tracks_(tracks), scrub_(std::move(scrub)) {
  setObjectName("score_curve");
  setFixedHeight(58);
  hide();
  session.watch(this, [this] { setVisible(session_.view.scores && session_.shown_member()); });
}

void ScoreCurve::paintEvent(QPaintEvent* /*event*/) {
  constexpr int label_width = 108;
  QPainter painter(this);
  painter.fillRect(rect(), palette().base());
  const ScoreMethod method = instant_method_for(session_.view.method);
  const std::optional<std::size_t> member = session_.shown_member();
  const Moment* const worst = member ? session_.run().appraisals[*member].worst(method) : nullptr;
  if (worst == nullptr) return;
  painter.drawText(
      QRect(8, 0, label_width - 8, height()), Qt::AlignVCenter | Qt::TextWordWrap,
      to_qt(fmt::format("{}, {} at worst", method_title(method), value_text(method, *worst->value(method)))));
  // Map each method's value so that a taller bar is always worse.
  const auto size_of = [&](double value) {
    if (method == ScoreMethod::endurance) return 1 / std::sqrt(std::max(value, 10.0));
    if (method == ScoreMethod::comfort) return std::max(20 - value, 1.0);
    return method == ScoreMethod::strength ? 105 - value : value;
  };
  const double scale = (height() - 4) / std::max(size_of(*worst->value(method)), 1e-9);
  painter.setClipRect(rect().adjusted(label_width + 2, 0, 0, 0));
  const std::vector<Moment>& moments = session_.run().appraisals[*member].moments;
  for (std::size_t i = 0; i + 1 < moments.size(); ++i) {
    const std::optional<double> value = moments[i].value(method);
    if (!value) continue;
    painter.fillRect(QRectF(QPointF(tracks_.x_of(moments[i].time), height() - scale * size_of(*value)),
                            QPointF(tracks_.x_of(moments[i + 1].time) + 1, height())),
                     to_qt(severity_colour(severity_of(method, *value))));
  }
  if (!session_.view.time) return;
  const double now = tracks_.x_of(*session_.view.time) + 1;
  painter.drawLine(QPointF(now, 0), QPointF(now, height()));
}

void ScoreCurve::mousePressEvent(QMouseEvent* event) { mouseMoveEvent(event); }
void ScoreCurve::mouseMoveEvent(QMouseEvent* event) { scrub_(tracks_.time_at(event->position().x())); }

}  // namespace crewfit
