#include "core/import/cad/cad_reader.h"

#include <fmt/format.h>

#include <IGESCAFControl_Reader.hxx>
#include <IGESData_IGESModel.hxx>
#include <Interface_Check.hxx>
#include <Interface_CheckIterator.hxx>
#include <Interface_Static.hxx>
#include <STEPCAFControl_ExternFile.hxx>
#include <STEPCAFControl_Reader.hxx>
#include <TDocStd_Document.hxx>
#include <Transfer_TransientProcess.hxx>
#include <XCAFApp_Application.hxx>
#include <XSControl_TransferReader.hxx>
#include <XSControl_WorkSession.hxx>
#include <random>
#include <sstream>

#include "core/base/text.h"
#include "core/import/cad/assembly.h"
#include "core/scene/import_model.h"

namespace crewfit {
namespace {

Error damaged(std::string_view format, std::string_view detail = "") {
  return {.what =
              fmt::format("cannot be read as {}; it may be damaged{}{}", format, detail.empty() ? "" : ": ", detail)};
}

/// An entity that is lost may be a surface, and a hole lets a hand through.
void note_lost_entities(const Handle(XSControl_WorkSession) & session, Model& model) {
  int lost = 0;
  std::string first;
  for (const Interface_CheckIterator& checks :
       {session->ModelCheckList(false), session->TransferReader()->TransientProcess()->CheckList(true)})
    for (checks.Start(); checks.More(); checks.Next())
      if (checks.Value()->HasFailed() && lost++ == 0) first = decode_text(trimmed(checks.Value()->CFail(1)));
  if (lost > 0)
    model.warnings.push_back(
        fmt::format("{} of its entities could not be read, so surfaces may be missing (the first: {})", lost, first));
}

Status read_step(const Path& file, const std::string& text, Handle(TDocStd_Document) & document, Model& model) {
  if (text.find("ISO-10303-21") == std::string::npos) return damaged("STEP", "it does not begin with ISO-10303-21");
  if (text.rfind("END-ISO-10303-21") == std::string::npos)
    return Error{.what = "the file is cut off: it does not end with END-ISO-10303-21"};
  STEPCAFControl_Reader reader;
  Interface_Static::SetIVal("read.stepcaf.subshapes.name", 1);
  reader.SetGDTMode(false);
  reader.SetViewMode(false);
  std::istringstream stream(text);
  STEPControl_Reader& plain = reader.ChangeReader();
  if (plain.ReadStream(text_of(file).c_str(), stream) != IFSelect_RetDone) return damaged("STEP");
  if (const Handle(Interface_Check) syntax = plain.Model()->GlobalCheck(); syntax->HasFailed())
    return damaged("STEP", trimmed(syntax->CFail(1)));
  TColStd_SequenceOfAsciiString lengths;
  TColStd_SequenceOfAsciiString angles;
  TColStd_SequenceOfAsciiString solid_angles;
  plain.FileUnits(lengths, angles, solid_angles);
  if (!lengths.IsEmpty()) model.metres_per_unit = metres_per(lengths.First().ToCString());
  const bool transferred = reader.Transfer(document);
  for (const Handle(STEPCAFControl_ExternFile) & other : reader.ExternFiles())
    if (other->GetLoadStatus() != IFSelect_RetDone || !other->GetTransferStatus())
      return Error{.what = fmt::format("this assembly needs \"{}\", which cannot be read",
                                       other->GetName() ? other->GetName()->ToCString() : "another file")};
  if (!transferred) return Error{.what = "the file holds no surfaces"};
  note_lost_entities(plain.WS(), model);
  return Done{};
}

/// IGES is cards of 80 columns. The last one counts the others.
Result<std::string> checked_cards(std::string_view text) {
  constexpr std::size_t section_column = 72;
  constexpr std::string_view sections = "SGDP";
  std::string cards;
  std::array<double, sections.size()> counts{};
  std::vector<std::string_view> lines = split(text, text.find('\n') == std::string_view::npos ? '\r' : '\n');
  if (lines.size() == 1)
    for (lines.clear(); text.size() >= 80; text.remove_prefix(80)) lines.push_back(text.substr(0, 80));
  for (const std::string_view line : lines) {
    if (line.size() < 80) continue;
    // Letters beyond ASCII may have made a line longer than its columns.
    const std::size_t end = line.find_last_of("0123456789") + 1;
    const char section = end >= 80 ? line[end - 8] : line[section_column];
    cards += fmt::format("{}{}\n", line.substr(0, section_column), line.substr(std::max<std::size_t>(end, 80) - 8, 8));
    if (const std::size_t at = sections.find(section); at != std::string_view::npos) ++counts[at];
    if (section != 'T') continue;
    for (std::size_t i = 2; i < counts.size(); ++i)
      if (counts[i] < parse_number(line.substr(8 * i + 1, 7)).value_or(0))
        return damaged("IGES", fmt::format("its {} section is shorter than its last line says", sections[i]));
    return cards;
  }
  return cards.empty() ? damaged("IGES") : Error{.what = "the file is cut off: its terminate line is missing"};
}

Status read_iges(const std::string& text, Handle(TDocStd_Document) & document, Model& model) {
  const Result<std::string> cards = checked_cards(text);
  if (!cards) return cards.error();
  // This reader takes only files.
  const Path copy = std::filesystem::temp_directory_path() / fmt::format("crewfit-{:x}.igs", std::random_device()());
  if (Status written = write_file(copy, *cards); !written) return written;
  IGESCAFControl_Reader reader;
  const IFSelect_ReturnStatus status = reader.ReadFile(text_of(copy).c_str());
  std::filesystem::remove(copy);
  if (status != IFSelect_RetDone) return damaged("IGES");
  model.metres_per_unit = reader.IGESModel()->GlobalSection().UnitValue() / 1000;
  if (!reader.Transfer(document)) return Error{.what = "the file holds no surfaces"};
  note_lost_entities(reader.WS(), model);
  return Done{};
}

}  // namespace

Result<Model> read_cad(const Path& file) {
  const Result<std::string> bytes = read_file(file, model_size_limit);
  if (!bytes) return bytes.error();
  const bool is_iges = extension_of(file).starts_with(".ig");
  try {
    Handle(TDocStd_Document) document;
    XCAFApp_Application::GetApplication()->NewDocument("BinXCAF", document);
    Model model;
    const std::string text = decode_text(*bytes);
    const Status read = is_iges ? read_iges(text, document, model) : read_step(file, text, document, model);
    if (!read) return read.error();
    // OpenCASCADE has made millimetres of everything, even of a unit that we do not know by name.
    if (!(model.metres_per_unit > 0.0)) model.metres_per_unit = 0.001;
    add_assembly(document, text_of(file.stem()), model);
    return model;
  } catch (const Standard_Failure& failure) {
    return damaged(is_iges ? "IGES" : "STEP", failure.GetMessageString());
  }
}

}  // namespace crewfit
