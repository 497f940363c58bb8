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
#include "report/pages/templates.h"

namespace crewfit {
namespace {

/// In document pixels, at 96 to the inch.
constexpr int text_width = 660;
constexpr int figure_width = text_width / 2 - 15;

/// Replaces each figure's chart with a picture at high resolution, because QTextDocument does not support SVG.
void picture_charts(Json& values, QTextDocument& document) {
  constexpr int sharpness = 3;
  const Json* const drawing = values.find("chart");
  if (drawing == nullptr || drawing->kind == Json::Kind::null) {
    for (Json& item : values.items) picture_charts(item, document);
    return;
  }
  QSvgRenderer chart(QByteArray::fromStdString(render_template("chart.svg", *drawing)));
  QImage image(chart.defaultSize() * sharpness, QImage::Format_RGB32);
  image.fill(Qt::white);
  QPainter painter(&image);
  chart.render(&painter);
  painter.end();
  const std::string url = "chart:" + std::to_string(image.cacheKey());
  document.addResource(QTextDocument::ImageResource, QUrl(to_qt(url)), image);
  std::erase_if(values.items, [](const Json& item) { return item.key == "chart"; });
  values.add("url", url);
  if (chart.defaultSize().width() > 600) values.add("print_width", text_width - 20);
}

/// The short table that starts at this block, or null. Figures with their captions, and a requirement, are a table of
/// one row.
QTextTable* short_table_at(const QTextBlock& block) {
  QTextTable* const table = QTextCursor(block).currentTable();
  return table != nullptr && table->rows() <= 24 && table->firstPosition() == block.position() ? table : nullptr;
}

/// The first block from here on that is not a heading.
QTextBlock block_under(QTextBlock block) {
  while (block.blockFormat().headingLevel() > 0 && block.next().isValid()) block = block.next();
  return block;
}

/// Adds page breaks to keep a heading with what follows it, a picture with its caption, and a short table whole.
void keep_together(QTextDocument& document) {
  const auto bounds_of = [&](const QTextBlock& block) {
    QRectF bounds = document.documentLayout()->blockBoundingRect(block);
    if (const QTextTable* const table = short_table_at(block))
      for (QTextBlock inner = block; inner.isValid() && inner.position() <= table->lastPosition(); inner = inner.next())
        bounds |= document.documentLayout()->blockBoundingRect(inner);
    return bounds;
  };
  const auto page_at = [&](double height) { return std::floor(height / document.pageSize().height()); };
  for (QTextBlock block = document.begin(); block.next().isValid(); block = block.next()) {
    const QRectF bounds = bounds_of(block);
    if (QTextTable* const table = short_table_at(block)) {
      if (page_at(bounds.top()) == page_at(bounds.bottom() - 1)) continue;
      QTextTableFormat format = table->format();
      format.setPageBreakPolicy(QTextFormat::PageBreak_AlwaysBefore);
      table->setFormat(format);
    } else {
      const QTextBlock body = block_under(block);
      if (body == block || page_at(bounds.bottom() - 1) == page_at(bounds_of(body).bottom() - 1)) continue;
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

std::string pdf_of(std::string_view page_template, Json values) {
  QTextDocument document;
  picture_charts(values, document);
  // This also selects the style sheet for print.
  values.add("print_width", figure_width);
  document.setHtml(to_qt(render_template(page_template, values)));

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

bool wants_pdf(const Path& folder, bool is_asked_for) {
  std::error_code ignored;
  return is_asked_for || std::filesystem::exists(folder / "report.pdf", ignored);
}

}  // namespace crewfit
