#include <IGESCAFControl_Reader.hxx>
#include <IGESData_IGESEntity.hxx>
#include <IGESData_IGESModel.hxx>
#include <Interface_Check.hxx>
#include <Transfer_TransientProcess.hxx>
#include <XSControl_TransferReader.hxx>
#include <XSControl_WorkSession.hxx>

#include "core/base/text.h"
#include "core/import/cad/assembly.h"
#include "core/import/cad/cad_reader.h"

namespace crewfit {
namespace {

/// Normalises the text to 80-column IGES records, and checks their number against the final (terminate) record.
std::string checked_cards(std::string_view text) {
  constexpr std::size_t section_column = 72;
  constexpr std::string_view sections = "SGDP";
  std::string cards;
  std::array<double, sections.size()> counts{};
  std::vector<std::string_view> lines = split(text, text.find('\n') == std::string_view::npos ? '\r' : '\n');
  if (lines.size() == 1)
    for (lines.clear(); text.size() >= 80; text.remove_prefix(80)) lines.push_back(text.substr(0, 80));
  for (const std::string_view line : lines) {
    if (line.size() < 80) continue;
    // Multi-byte characters can make a line longer than 80 bytes.
    const std::size_t end = line.find_last_of("0123456789") + 1;
    const char section = end >= 80 ? line[end - 8] : line[section_column];
    cards += fmt::format("{}{}\n", line.substr(0, section_column), line.substr(std::max<std::size_t>(end, 80) - 8, 8));
    if (const std::size_t at = sections.find(section); at != std::string_view::npos) ++counts[at];
    if (section != 'T') continue;
    for (std::size_t i = 2; i < counts.size(); ++i)
      if (counts[i] < parse_number(line.substr(8 * i + 1, 7)).value_or(0))
        refuse("cannot be read as IGES; it may be damaged: its {} section is shorter than its last line says",
               sections[i]);
    return cards;
  }
  refuse("{}", cards.empty() ? "cannot be read as IGES; it may be damaged"
                             : "the file is cut off: its terminate line is missing");
}

bool is_constructive_solid(int type) {
  return (type >= 150 && type <= 168) || type == 180 || type == 184 || type == 430;
}

bool is_surface_or_solid(int type) {
  return std::ranges::count(std::array{114, 118, 120, 122, 128, 140, 143, 144, 186, 408, 510, 514}, type) > 0;
}

void add_lost_entities(const IGESCAFControl_Reader& reader, ModelBuilder& builder) {
  const Handle(IGESData_IGESModel) entities = reader.IGESModel();
  const Handle(Transfer_TransientProcess) transfers = reader.WS()->TransferReader()->TransientProcess();
  for (int i = 1; i <= entities->NbEntities(); ++i) {
    const Handle(IGESData_IGESEntity) entity = entities->Entity(i);
    const int type = entity->TypeNumber();
    const Handle(Transfer_Binder) result = transfers->Find(entity);
    const bool has_failed = entities->IsErrorEntity(i) || (!result.IsNull() && result->Check()->HasFailed());
    const bool is_lost = is_surface_or_solid(type) && has_failed && (result.IsNull() || !result->HasResult());
    if (is_lost || is_constructive_solid(type))
      builder.add_unread(
          {.name = entity->HasName() ? entity->NameValue()->ToCString() : builder.root.name},
          fmt::format("{} (IGES entity {})", is_lost ? "a damaged surface" : "a constructive solid", type));
  }
}

}  // namespace

void read_iges(const SourceFile& source, ModelBuilder& builder) {
  const TemporaryFolder folder;
  IGESCAFControl_Reader reader;
  if (reader.ReadFile(text_of(folder.write("copy.igs", checked_cards(source.bytes))).c_str()) != IFSelect_RetDone)
    refuse("cannot be read as IGES; it may be damaged");
  const double millimetres = reader.IGESModel()->GlobalSection().UnitValue();
  builder.model.metres_per_unit = (millimetres > 0 ? millimetres : 1.0) / 1000;
  Handle(TDocStd_Document) document = new_document();
  if (reader.Transfer(document)) add_assembly(document, {}, builder);
  add_lost_entities(reader, builder);
}

}  // namespace crewfit
