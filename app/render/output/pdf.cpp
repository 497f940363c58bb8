#include "app/render/output/pdf.h"

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgRenderer>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextDocument>
#include <QTextTable>

#include "app/render/qt_support.h"

namespace crewfit {
namespace {

/// In document pixels, at 96 to the inch.
constexpr int text_width = 660;

constexpr std::string_view style = R"(<style>
body { font-family: sans-serif; font-size: 9pt; color: #1d2530 } h1 { font-size: 17pt } h2 { font-size: 13pt; margin-top: 18px }
.verdict { font-size: 12pt; font-weight: bold; background-color: #f3f5f8 }
.pass { color: #17703c } .fail { color: #b3261e } .marginal { color: #8a5a00 } .quiet { color: #5b6675; font-size: 8pt }
table { border-collapse: collapse; margin-top: 8px; margin-bottom: 8px }
th, td { font-size: 8pt; padding: 2px; border-bottom: 1px solid #d5dae1 }
</style>)";

/// Rasterises each SVG chart at high resolution, because QTextDocument does not support SVG.
void picture_charts(QString& html, QTextDocument& document) {
  constexpr int sharpness = 3;
  for (qsizetype start = 0; (start = html.indexOf("<svg", start)) >= 0;) {
    const qsizetype length = html.indexOf("</svg>", start) + 6 - start;
    QSvgRenderer chart(html.mid(start, length).toUtf8());
    QImage image(chart.defaultSize() * sharpness, QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    chart.render(&painter);
    painter.end();
    const QString name = QString("chart:%1").arg(start);
    document.addResource(QTextDocument::ImageResource, QUrl(name), image);
    const int width = chart.defaultSize().width() > 600 ? text_width - 20 : text_width / 2 - 15;
    html.replace(start, length, QString(R"(<img src="%1" width="%2">)").arg(name).arg(width));
  }
}

/// The table of figures that starts at this block, or null. Figures and their captions are a table of one row.
QTextTable* figures_starting_at(const QTextBlock& block) {
  QTextTable* const table = QTextCursor(block).currentTable();
  return table != nullptr && table->rows() == 1 && table->firstPosition() == block.position() ? table : nullptr;
}

/// Adds page breaks to keep a heading with what follows it, and a picture with its caption.
void keep_together(QTextDocument& document) {
  const auto bounds_of = [&](const QTextBlock& block) {
    QRectF bounds = document.documentLayout()->blockBoundingRect(block);
    if (figures_starting_at(block) != nullptr) bounds |= document.documentLayout()->blockBoundingRect(block.next());
    return bounds;
  };
  const auto page_at = [&](double height) { return std::floor(height / document.pageSize().height()); };
  for (QTextBlock block = document.begin(); block.next().isValid(); block = block.next()) {
    const QRectF bounds = bounds_of(block);
    if (QTextTable* const figures = figures_starting_at(block)) {
      if (page_at(bounds.top()) == page_at(bounds.bottom() - 1)) continue;
      QTextTableFormat format = figures->format();
      format.setPageBreakPolicy(QTextFormat::PageBreak_AlwaysBefore);
      figures->setFormat(format);
    } else {
      if (block.blockFormat().headingLevel() == 0 ||
          page_at(bounds.bottom() - 1) == page_at(bounds_of(block.next()).bottom() - 1))
        continue;
      QTextBlockFormat format;
      format.setPageBreakPolicy(QTextFormat::PageBreak_AlwaysBefore);
      QTextCursor(block).mergeBlockFormat(format);
    }
    // Force a full layout: Qt's incremental layout loses whole paragraphs.
    document.markContentsDirty(0, document.characterCount());
    document.documentLayout()->documentSize();
  }
}

}  // namespace

std::string pdf_of(const std::string& html) {
  QString text = to_qt(html);
  const qsizetype first = text.indexOf("<style>");
  text.replace(first, text.indexOf("</style>") + 8 - first, to_qt(style));
  text.replace("<img alt=", QString(R"(<img width="%1" alt=)").arg(text_width / 2 - 15));
  QTextDocument document;
  picture_charts(text, document);
  document.setHtml(text);

  QBuffer buffer;
  buffer.open(QIODevice::WriteOnly);
  {
    QPdfWriter writer(&buffer);
    writer.setPageSize(QPageSize(QPageSize::A4));
    writer.setPageMargins({15, 15, 15, 15}, QPageLayout::Millimeter);
    writer.setTitle(document.metaInformation(QTextDocument::DocumentTitle));
    writer.setCreator("Crewfit");
    const double scale = static_cast<double>(writer.width()) / text_width;
    const QRectF page(0, 0, text_width, writer.height() / scale - 24);
    document.setPageSize(page.size());
    document.documentLayout()->documentSize();
    keep_together(document);
    QPainter painter(&writer);
    for (int number = 0; number < document.pageCount(); ++number) {
      if (number > 0) writer.newPage();
      painter.setTransform(QTransform::fromScale(scale, scale));
      QFont small = painter.font();
      small.setPixelSize(10);
      painter.setFont(small);
      painter.drawText(QRectF(0, page.height(), text_width, 24), Qt::AlignRight | Qt::AlignBottom,
                       QString("%1 of %2").arg(number + 1).arg(document.pageCount()));
      painter.translate(0, -number * page.height());
      document.drawContents(&painter, page.translated(0, number * page.height()));
    }
  }
  return buffer.data().toStdString();
}

}  // namespace crewfit
