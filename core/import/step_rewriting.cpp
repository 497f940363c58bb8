#include "core/import/step_rewriting.h"

#include <set>

#include "core/base/text.h"
#include "core/import/model_builder.h"
#include "core/import/step_records.h"
#include "core/import/xml.h"

namespace crewfit {
namespace {

using Record = StepRecords::Record;

bool holds_any_of(std::string_view type, std::string_view names) {
  return std::ranges::any_of(words(names),
                             [&](std::string_view name) { return type.find(name) != std::string_view::npos; });
}

bool is_triangulated(std::string_view type) {
  return type.ends_with("TRIANGULATED_FACE") || type.ends_with("TRIANGULATED_SURFACE_SET");
}

bool is_tessellated_body(std::string_view type) { return type == "TESSELLATED_SOLID" || type == "TESSELLATED_SHELL"; }

/// Whether OpenCASCADE would skip this item although it may be an obstacle.
bool would_be_dropped(const Record& item) {
  const std::string_view type = item.type.empty() ? item.arguments : item.type;
  if (holds_any_of(
          type,
          "MANIFOLD_SOLID_BREP BREP_WITH_VOIDS FACETED_BREP _SURFACE_MODEL ADVANCED_FACE FACE_SURFACE MAPPED_ITEM"))
    return false;
  if (holds_any_of(type, "ANNOTATION STYLED_ITEM")) return false;
  if (holds_any_of(type, "SOLID TESSELLATED_GEOMETRIC_SET B_SPLINE_SURFACE TRIMMED_SURFACE BOUNDED_SURFACE"))
    return true;
  return !holds_any_of(
      type,
      "GEOMETRIC_SET PLACEMENT POINT CURVE LINE CIRCLE ELLIPSE DIRECTION VECTOR WIRE EDGE VERTEX _ITEM "
      "PLANE SURFACE CAMERA TEXT DRAUGHTING CALLOUT TRANSFORMATION PATH LOOP COORDINATES_LIST");
}

class StepRewriter {
 public:
  StepRewriter(std::string_view text, std::vector<StepItem>& items) : file_(text), items_(items) {
    if (!file_.records.empty()) last_id_ = file_.records.rbegin()->first;
  }

  std::string rewrite(const std::function<std::string(std::string_view)>& relink) {
    for (const auto& [id, record] : file_.records)
      if (record.type.ends_with("SHAPE_REPRESENTATION"))
        for (const std::string_view item : StepRecords::items_in(argument(record, 1))) shown_.insert(item);
    for (const auto& [id, record] : file_.records)
      if (is_tessellated_body(record.type)) take_body(id, record);
    for (const auto& [id, record] : file_.records) {
      if (record.type.find("SHAPE_REPRESENTATION") != std::string_view::npos &&
          !holds_any_of(record.type, "RELATIONSHIP DEPENDENT"))
        take_items(id, record);
      if (record.type.starts_with("DOCUMENT") || record.type.ends_with("EXTERNAL_IDENTIFICATION_ASSIGNMENT"))
        take_link(id, record, relink);
    }
    return text();
  }

 private:
  static std::string_view argument(const Record& record, std::size_t index) {
    const std::vector<std::string_view> arguments = StepRecords::items_in(record.arguments);
    if (index >= arguments.size()) refuse("cannot be read as STEP; it may be damaged: a {} lacks a value", record.type);
    return arguments[index];
  }

  std::string add_record(const std::string& body) {
    changed_[++last_id_] = body;
    return fmt::format("#{}", last_id_);
  }

  std::string marker_for(StepItem item, std::string_view name) {
    items_.push_back(std::move(item));
    return fmt::format("GEOMETRIC_SET('{}{}:{}',({}))", step_marker, items_.size() - 1, StepRecords::string_in(name),
                       add_record("CARTESIAN_POINT('',(1.,0.,0.))"));
  }

  static std::vector<Vec3f> vectors_in(std::string_view list) {
    std::vector<Vec3f> vectors;
    for (const std::string_view triple : StepRecords::items_in(list)) {
      const std::vector<std::string_view> numbers = StepRecords::items_in(triple);
      if (numbers.size() != 3) refuse("a point of its triangles has {} coordinates", numbers.size());
      vectors.emplace_back(Vec3(number_in(numbers[0]), number_in(numbers[1]), number_in(numbers[2])).cast<float>());
    }
    return vectors;
  }

  /// STEP counts from 1.
  static std::vector<std::uint32_t> corners_in(std::string_view list) {
    std::vector<std::uint32_t> corners;
    for (const std::string_view index : StepRecords::items_in(list)) corners.push_back(index_in(index) - 1);
    return corners;
  }

  /// The arguments are a name, the coordinates, their count, normals, for a face a link, indices into the coordinates,
  /// and then triangles or else strips and fans, which index those indices if there are any.
  Mesh mesh_of(const Record& face) {
    const std::vector<std::string_view> arguments = StepRecords::items_in(face.arguments);
    const bool is_complex = face.type.starts_with("COMPLEX");
    const std::size_t at = face.type.ends_with("FACE") ? 5 : 4;
    if (arguments.size() != at + (is_complex ? 3 : 2)) refuse("a {} has {} values", face.type, arguments.size());
    const auto [entry, is_new] = coordinates_.try_emplace(arguments[1]);
    if (is_new) entry->second = vectors_in(argument(file_.at(arguments[1]), 2));
    const std::vector<Vec3f>& coordinates = entry->second;
    std::vector<Vec3f> chosen;
    for (const std::uint32_t index : corners_in(arguments[at])) {
      if (index >= coordinates.size())
        refuse("a triangle names point {}, but there are only {}", index + 1, coordinates.size());
      chosen.push_back(coordinates[index]);
    }
    std::vector<TriangleIndices> triangles;
    for (const std::string_view list : StepRecords::items_in(arguments[at + 1]))
      (is_complex ? add_strip : add_triples)(corners_in(list), triangles);
    for (const std::string_view list : StepRecords::items_in(is_complex ? arguments[at + 2] : ""))
      add_fan(corners_in(list), triangles);
    const std::vector<Vec3f> normals = vectors_in(arguments[3]);
    return mesh_from(chosen.empty() ? coordinates : chosen,
                     normals.size() > 1 ? std::span(normals) : std::span<const Vec3f>(), triangles,
                     [](std::uint32_t) { return Colour{}; });
  }

  void take_body(StepRecords::Id id, const Record& body) {
    // If the file has the exact B-rep too, read that instead.
    if (body.type != "TESSELLATED_GEOMETRIC_SET" && shown_.contains(argument(body, 2))) {
      changed_[id] = placeholder;
      return;
    }
    StepItem item;
    for (const std::string_view reference : StepRecords::items_in(argument(body, 1))) {
      const Record& piece = file_.at(reference);
      if (is_triangulated(piece.type))
        append(item.mesh, mesh_of(piece));
      else if (!holds_any_of(piece.type, "EDGE VERTEX CURVE POINT COORDINATES_LIST"))
        item.unread = fmt::format("a shape of the kind {}", piece.type);
      in_bodies_.insert(reference);
    }
    changed_[id] = marker_for(std::move(item), argument(body, 0));
  }

  void take_items(StepRecords::Id id, const Record& shape) {
    std::vector<std::string> kept;
    for (const std::string_view reference : StepRecords::items_in(argument(shape, 1))) {
      if (reference == "$" || in_bodies_.contains(reference)) continue;
      const Record& item = file_.at(reference);
      const StepRecords::Id own = *StepRecords::id_in(reference);
      if (item.type == "TESSELLATED_GEOMETRIC_SET" && !changed_.contains(own)) take_body(own, item);
      if (is_triangulated(item.type) && !changed_.contains(own))
        changed_[own] = marker_for({mesh_of(item)}, argument(item, 0));
      if (changed_.contains(own) || !would_be_dropped(item)) {
        kept.emplace_back(reference);
        continue;
      }
      const std::string_view kind =
          item.type.empty() ? item.arguments.substr(1, item.arguments.find('(', 1) - 1) : item.type;
      kept.push_back(add_record(marker_for({.unread = fmt::format("a shape of the kind {}", kind)}, "")));
    }
    const bool is_plain =
        holds_any_of(shape.type, "BREP SURFACE WIREFRAME PARAMETERS") && !shape.type.starts_with("TESSELLATED");
    changed_[id] = fmt::format("{}({},({}),{})", is_plain ? shape.type : "SHAPE_REPRESENTATION", argument(shape, 0),
                               fmt::join(kept, ","), argument(shape, 2));
  }

  void take_link(StepRecords::Id id, const Record& record, const std::function<std::string(std::string_view)>& relink) {
    std::vector<std::string> arguments;
    for (const std::string_view value : StepRecords::items_in(record.arguments)) {
      const std::string name = lower_case(StepRecords::string_in(value));
      const bool is_step = name.ends_with(".stp") || name.ends_with(".step") || name.ends_with(".p21");
      arguments.push_back(is_step ? fmt::format("'{}'", relink(StepRecords::string_in(value))) : std::string(value));
    }
    changed_[id] = fmt::format("{}({})", record.type, fmt::join(arguments, ","));
  }

  std::string text() {
    std::string text =
        "ISO-10303-21;\nHEADER;\nFILE_DESCRIPTION((''),'2;1');\nFILE_NAME('','',(''),(''),'','','');\n"
        "FILE_SCHEMA(('AUTOMOTIVE_DESIGN'));\nENDSEC;\nDATA;\n";
    for (const auto& [id, record] : file_.records)
      if (changed_.contains(id))
        continue;
      else if (record.type == "COORDINATES_LIST" || is_triangulated(record.type))
        text += fmt::format("#{}={};\n", id, placeholder);
      else
        text += fmt::format("#{}={}{};\n", id, record.type, record.arguments);
    for (const auto& [id, body] : changed_) text += fmt::format("#{}={};\n", id, body);
    return text + "ENDSEC;\nEND-ISO-10303-21;\n";
  }

  /// Replaces a record that is no longer needed, so that references to it stay valid.
  static constexpr std::string_view placeholder = "DESCRIPTIVE_REPRESENTATION_ITEM('','')";

  StepRecords file_;
  std::vector<StepItem>& items_;
  StepRecords::Id last_id_ = 0;
  std::map<StepRecords::Id, std::string> changed_;
  std::set<std::string_view> shown_;
  std::set<std::string_view> in_bodies_;
  std::map<std::string_view, std::vector<Vec3f>> coordinates_;
};

}  // namespace

std::string rewrite_step(std::string_view text, std::vector<StepItem>& items,
                         const std::function<std::string(std::string_view)>& relink) {
  return StepRewriter(text, items).rewrite(relink);
}

}  // namespace crewfit
