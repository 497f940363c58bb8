#include "tests/support/archives.h"

#include <fmt/format.h>
#include <zip.h>

#include "core/base/text.h"
#include "tests/support/files.h"

namespace crewfit {

std::string zipped(const NamedFiles& files) {
  const Scratch scratch;
  zip_t* const archive = zip_open(text_of(scratch / "a.zip").c_str(), ZIP_CREATE, nullptr);
  for (const auto& [name, bytes] : files)
    zip_file_add(archive, name.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
  zip_close(archive);
  return scratch.read("a.zip");
}

std::string xlsx_of(const Sheets& sheets) {
  const std::string office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const std::string main = R"(xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main")";
  const std::string head = R"(<?xml version="1.0"?>)";
  const auto link = [&](std::size_t id, const char* type, const std::string& target) {
    return fmt::format(R"(<Relationship Id="r{}" Type="{}/{}" Target="{}"/>)", id, office, type, target);
  };
  const auto links = [&](const std::string& all) {
    return fmt::format(
        R"({}<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{}</Relationships>)",
        head, all);
  };
  NamedFiles files{{"[Content_Types].xml",
                    head + R"(<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>)"},
                   {"_rels/.rels", links(link(1, "officeDocument", "xl/workbook.xml"))}};
  std::string strings;
  std::string listed;
  std::string linked = link(0, "sharedStrings", "sharedStrings.xml");
  int string_count = 0;
  for (std::size_t id = 1; id <= sheets.size(); ++id) {
    std::string rows;
    for (const std::vector<std::string>& row : sheets[id - 1].second) {
      rows += "<row>";
      for (const std::string& cell : row) {
        rows += parse_number(cell) ? fmt::format("<c><v>{}</v></c>", cell)
                                   : fmt::format(R"(<c t="s"><v>{}</v></c>)", string_count++);
        if (!parse_number(cell)) strings += fmt::format("<si><t>{}</t></si>", cell);
      }
      rows += "</row>";
    }
    files.emplace_back(fmt::format("xl/worksheets/sheet{}.xml", id),
                       fmt::format("{}<worksheet {}><sheetData>{}</sheetData></worksheet>", head, main, rows));
    listed += fmt::format(R"(<sheet name="{0}" sheetId="{1}" r:id="r{1}" state="{2}"/>)", sheets[id - 1].first, id,
                          sheets[id - 1].first == "Hidden" ? "hidden" : "visible");
    linked += link(id, "worksheet", fmt::format("worksheets/sheet{}.xml", id));
  }
  files.emplace_back("xl/sharedStrings.xml", fmt::format("{}<sst {}>{}</sst>", head, main, strings));
  files.emplace_back("xl/workbook.xml", fmt::format(R"({}<workbook {} xmlns:r="{}"><sheets>{}</sheets></workbook>)",
                                                    head, main, office, listed));
  files.emplace_back("xl/_rels/workbook.xml.rels", links(linked));
  return zipped(files);
}

std::string ods_of(const Sheets& sheets) {
  std::string content = R"(<?xml version="1.0"?><office:document-content)";
  for (const char* const name : {"office", "style", "table", "text"})
    content += fmt::format(R"( xmlns:{0}="urn:oasis:names:tc:opendocument:xmlns:{0}:1.0")", name);
  content += R"(><office:automatic-styles><style:style style:name="Hidden" style:family="table">)"
             R"(<style:table-properties table:display="false"/></style:style></office:automatic-styles>)";
  content += "<office:body><office:spreadsheet>";
  for (const auto& [name, rows] : sheets) {
    content += fmt::format(R"(<table:table table:name="{0}" table:style-name="{0}">)", name);
    for (auto row = rows.begin(); row != rows.end();) {
      const auto next =
          std::find_if(row, rows.end(), [&](const std::vector<std::string>& other) { return other != *row; });
      content += fmt::format(R"(<table:table-row table:number-rows-repeated="{}">)", next - row);
      for (const std::string& cell : *row)
        content +=
            fmt::format("<table:table-cell office:value-type={}><text:p>{}</text:p></table:table-cell>",
                        parse_number(cell) ? fmt::format(R"("float" office:value="{}")", cell) : R"("string")", cell);
      content += "</table:table-row>";
      row = next;
    }
    content += "</table:table>";
  }
  return zipped({{"mimetype", "application/vnd.oasis.opendocument.spreadsheet"},
                 {"content.xml", content + "</office:spreadsheet></office:body></office:document-content>"}});
}

}  // namespace crewfit
