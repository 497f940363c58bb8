#include <Interface_Check.hxx>
#include <Interface_EntityIterator.hxx>
#include <Interface_Graph.hxx>
#include <Interface_Static.hxx>
#include <STEPCAFControl_ExternFile.hxx>
#include <STEPCAFControl_Reader.hxx>
#include <StepBasic_Product.hxx>
#include <StepData_StepModel.hxx>
#include <StepRepr_RepresentationItem.hxx>
#include <TCollection_HAsciiString.hxx>
#include <TransferBRep.hxx>
#include <Transfer_TransientProcess.hxx>
#include <XSControl_TransferReader.hxx>
#include <XSControl_WorkSession.hxx>
#include <deque>
#include <sstream>

#include "core/base/text.h"
#include "core/base/units.h"
#include "core/import/cad/assembly.h"
#include "core/import/cad/cad_reader.h"
#include "core/scene/import_model.h"

namespace crewfit {
namespace {

using Entity = Handle(Standard_Transient);

constexpr std::size_t deepest_link = 64;

bool is_any_of(const Entity& entity, std::initializer_list<const char*> kinds) {
  return std::ranges::any_of(kinds, [&](const char* kind) { return entity->IsKind(kind); });
}

/// The name of the product whose shape contains the entity. It is "" if that shape has no product, and nullopt if the
/// entity is in no shape, as with construction geometry.
std::optional<std::string> product_holding(const Entity& start, const Interface_Graph& graph) {
  std::optional<std::string> found;
  std::set<const Standard_Transient*> seen;
  for (std::deque<Entity> waiting{start}; !waiting.empty(); waiting.pop_front()) {
    const Entity entity = waiting.front();
    if (const auto product = Handle(StepBasic_Product)::DownCast(entity))
      return product->Name().IsNull() ? "" : product->Name()->ToCString();
    if (entity->IsKind("StepShape_ShapeRepresentation")) found = "";
    const auto follow = [&](const Interface_EntityIterator& links, std::initializer_list<const char*> kinds) {
      for (; links.More(); links.Next())
        if (is_any_of(links.Value(), kinds) &&
            !is_any_of(links.Value(),
                       {"StepVisual_StyledItem", "StepRepr_RepresentationRelationshipWithTransformation"}) &&
            seen.insert(links.Value().get()).second)
          waiting.push_back(links.Value());
    };
    if (is_any_of(entity,
                  {"StepRepr_RepresentationItem", "StepShape_ShapeRepresentation", "StepRepr_RepresentationMap"}))
      follow(graph.Sharings(entity),
             {"StepRepr_RepresentationItem", "StepShape_ShapeRepresentation", "StepRepr_RepresentationMap",
              "StepRepr_ShapeRepresentationRelationship", "StepShape_ShapeDefinitionRepresentation"});
    else
      follow(graph.Shareds(entity),
             {"StepShape_ShapeRepresentation", "StepRepr_PropertyDefinition", "StepBasic_ProductDefinition",
              "StepBasic_ProductDefinitionFormation", "StepBasic_Product"});
  }
  return found;
}

/// Describes the first damaged record that holds or places shapes, or returns "". The part that is lost is unknown.
std::string broken_structure_in(const Handle(StepData_StepModel) & entities) {
  if (const Handle(Interface_Check) syntax = entities->GlobalCheck(); syntax->HasFailed())
    refuse("cannot be read as STEP; it may be damaged: {}", trimmed(syntax->CFail(1)));
  for (int i = 1; i <= entities->NbEntities(); ++i) {
    const Handle(Interface_Check) check = entities->Check(i, true);
    if (!check->HasFailed() ||
        !is_any_of(entities->Value(i),
                   {"StepShape_ConnectedFaceSet", "StepShape_SolidModel", "StepShape_ShellBasedSurfaceModel",
                    "StepRepr_ProductDefinitionUsage", "StepRepr_ItemDefinedTransformation", "StepRepr_MappedItem",
                    "StepShape_ContextDependentShapeRepresentation", "StepRepr_ShapeRepresentationRelationship"}))
      continue;
    for (int k = 1; k <= check->NbFails(); ++k)
      if (const std::string_view cause = check->CFail(k); lower_case(cause).find("string") == std::string::npos)
        return fmt::format("a damaged record, #{} ({})", entities->IdentLabel(entities->Value(i)), trimmed(cause));
  }
  return "";
}

class StepReader {
 public:
  StepReader(const SourceFile& source, ModelBuilder& builder) : source_(source), builder_(builder) {}

  void read() {
    STEPCAFControl_Reader reader;
    Interface_Static::SetIVal("read.stepcaf.subshapes.name", 1);
    reader.SetGDTMode(false);
    reader.SetViewMode(false);
    std::istringstream stream(rewritten(source_.path, source_.bytes));
    STEPControl_Reader& plain = reader.ChangeReader();
    // The path tells OpenCASCADE where to look for the assembly's other files.
    if (plain.ReadStream(text_of(folder_.path / "assembly.stp").c_str(), stream) != IFSelect_RetDone)
      refuse("cannot be read as STEP; it may be damaged");
    const std::string broken = broken_structure_in(plain.StepModel());
    if (!broken.empty()) lost_.emplace("", broken);
    builder_.model.metres_per_unit = unit_of(plain);
    Handle(TDocStd_Document) document = new_document();
    const bool has_shapes = reader.Transfer(document);
    audit(plain.WS());
    for (const Handle(STEPCAFControl_ExternFile) & other : reader.ExternFiles()) {
      const std::string name = other->GetName().IsNull() ? "" : other->GetName()->ToCString();
      const std::string given = given_names_.contains(name) ? given_names_.at(name) : name;
      if (other->GetLoadStatus() == IFSelect_RetDone) {
        const std::string cause = broken_structure_in(Handle(StepData_StepModel)::DownCast(other->GetWS()->Model()));
        if (!cause.empty()) lost_.emplace(text_of(path_from_text(given).stem()), cause);
        audit(other->GetWS());
      } else {
        lost_.emplace(text_of(path_from_text(given).stem()),
                      fmt::format(R"(its shape in "{}", which cannot be read)", given));
      }
    }
    if (has_shapes) add_assembly(document, markers_, builder_);
    for (const auto& [name, what] : lost_)
      builder_.add_unread({.name = name.empty() ? builder_.root.name : name}, what);
  }

 private:
  /// The file's unit in metres. Millimetres do for an unknown unit, since OpenCASCADE converts everything to them.
  static double unit_of(STEPControl_Reader& reader) {
    NCollection_Sequence<TCollection_AsciiString> lengths;
    NCollection_Sequence<TCollection_AsciiString> angles;
    NCollection_Sequence<TCollection_AsciiString> solid_angles;
    reader.FileUnits(lengths, angles, solid_angles);
    return lengths.IsEmpty() ? 0.001 : metres_per(lengths.First().ToCString()).value_or(0.001);
  }

  std::string rewritten(const Path& file, std::string_view text) {
    if (open_files_.size() == deepest_link) refuse("its files need one another more than {} deep", deepest_link);
    open_files_.push_back(std::filesystem::weakly_canonical(file));
    std::string result =
        rewrite_step(text, items_, [&](std::string_view name) { return copy_of(file.parent_path(), name); });
    open_files_.pop_back();
    return result;
  }

  /// Writes a rewritten copy of a file that the assembly refers to, if that file exists. Returns the copy's name.
  std::string copy_of(const Path& folder, std::string_view name) {
    std::error_code ignored;
    Path file = folder / path_from_text(name);
    // The path may be from the author's machine, so fall back to the file name alone.
    if (!std::filesystem::exists(file, ignored)) file = folder / file.filename();
    file = std::filesystem::weakly_canonical(file, ignored);
    if (copies_.contains(file)) return copies_.at(file);
    if (std::ranges::count(open_files_, file) > 0) return std::string(name);
    std::string copy = fmt::format("{}.stp", given_names_.size());
    given_names_[copy] = name;
    try {
      if (const Result<std::string> bytes = read_file(file, model_size_limit))
        folder_.write(copy, rewritten(file, builder_.decoded(*bytes, source_.encoding)));
    } catch (const std::runtime_error& failure) {
      refuse(R"(in "{}", which it needs: {})", name, failure.what());
    }
    return copies_[file] = copy;
  }

  /// Collects the markers, and records each face or solid that OpenCASCADE failed to convert.
  void audit(const Handle(XSControl_WorkSession) & session) {
    const Handle(Transfer_TransientProcess) transfers = session->TransferReader()->TransientProcess();
    for (int i = 1; i <= session->Model()->NbEntities(); ++i) {
      const auto item = Handle(StepRepr_RepresentationItem)::DownCast(session->Model()->Value(i));
      if (item.IsNull()) continue;
      const Handle(Transfer_Binder) result = transfers.IsNull() ? Handle(Transfer_Binder)() : transfers->Find(item);
      const bool is_read = !result.IsNull() && result->HasResult();
      const std::string_view name = item->Name().IsNull() ? "" : item->Name()->ToCString();
      bool is_lost = !is_read && is_any_of(item, {"StepShape_FaceSurface", "StepShape_ManifoldSolidBrep"});
      if (name.starts_with(step_marker)) {
        const std::size_t colon = name.find(':');
        const StepItem& own = items_.at(std::stoul(std::string(name.substr(step_marker.size()))));
        if (is_read) markers_.push_back({TransferBRep::ShapeResult(result), std::string(name.substr(colon + 1)), &own});
        is_lost = !is_read && !own.mesh.triangles.empty();
      }
      if (const std::optional<std::string> product = is_lost ? product_holding(item, session->Graph()) : std::nullopt)
        lost_.emplace(*product, "faces that are damaged, or that belong to no product");
    }
  }

  const SourceFile& source_;
  ModelBuilder& builder_;
  TemporaryFolder folder_;
  std::vector<StepItem> items_;
  std::vector<MarkedItem> markers_;
  std::vector<Path> open_files_;
  std::map<Path, std::string> copies_;
  std::map<std::string, std::string> given_names_;
  std::map<std::string, std::string> lost_;
};

}  // namespace

void read_step(const SourceFile& source, ModelBuilder& builder) { StepReader(source, builder).read(); }

}  // namespace crewfit
