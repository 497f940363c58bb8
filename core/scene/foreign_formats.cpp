#include "core/scene/foreign_formats.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/base/text.h"

namespace crewfit {
namespace {

struct ForeignFormat {
  std::string_view extensions;
  std::string_view what;
  std::string_view instead;
};

constexpr auto foreign_formats = std::to_array<ForeignFormat>({
    {".jt", "a JT file", "STEP or VRML"},
    {".usd .usda .usdc .usdz", "a USD file", "glTF or FBX"},
    {".catpart .catproduct .catshape .cgr .model", "a CATIA file", "STEP or VRML"},
    {".sldprt .sldasm", "a SolidWorks file", "STEP"},
    {".prt .asm", "an NX, Creo or Solid Edge file", "STEP"},
    {".par .psm", "a Solid Edge file", "STEP"},
    {".ipt .iam", "an Inventor file", "STEP"},
    {".f3d .f3z", "a Fusion file", "STEP"},
    {".fcstd", "a FreeCAD file", "STEP"},
    {".x_t .x_b .xmt_txt .xmt_bin", "a Parasolid file", "STEP"},
    {".sat .sab", "an ACIS file", "STEP"},
    {".3dm", "a Rhino file", "STEP or glTF"},
    {".skp", "a SketchUp file", "Collada or glTF"},
    {".rvt .rfa", "a Revit file", "FBX or IFC 2x3"},
    {".nwd .nwc", "a Navisworks file", "FBX"},
    {".dwg", "an AutoCAD file", "IGES or STL"},
    {".max .c4d .ma .mb", "an animation program's own file", "FBX or glTF"},
    {".pss .fig", "a Jack file", "VRML"},
    {".stpz .wrz", "a compressed file", "STEP or VRML with no compression"},
});

}  // namespace

std::string advice_on_foreign_format(const Path& file) {
  // Creo numbers each version that it saves, as in "seat.prt.3".
  const bool is_numbered = file.has_extension() && parse_number(extension_of(file).substr(1));
  const std::string extension = extension_of(is_numbered ? file.stem() : file);
  for (const auto& [extensions, what, instead] : foreign_formats)
    if (is_one_of(extension, extensions))
      return fmt::format("this is {}, which Crewfit does not read; export it as {}", what, instead);
  return "";
}

}  // namespace crewfit
