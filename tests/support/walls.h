#pragma once

#include "core/io/files.h"

namespace crewfit {

// One wall in each format that assimp cannot write: 2 m square, across the x axis at 0.36 m, and in that format's own
// usual unit and up axis.

/// Each name with its bytes.
NamedFiles walls_in_many_formats();

/// A STEP file in millimetres of one product, "wall", whose shape has this item. Records from #100 may come with it.
std::string step_with(std::string_view item, std::string_view records = "");

std::string three_mf_with(std::string_view attributes, std::string_view resources, std::string_view build,
                          NamedFiles more = {});

/// A glTF file with these keys, whose one buffer is "wall.bin".
std::string gltf_with(std::string_view keys);

constexpr std::string_view three_mf_wall =
    R"(<mesh><vertices><vertex x="360" y="-1000" z="0"/><vertex x="360" y="1000" z="0"/><vertex x="360" y="1000" z="2000"/>
<vertex x="360" y="-1000" z="2000"/></vertices><triangles><triangle v1="0" v2="1" v3="2"/><triangle v1="0" v2="2" v3="3"/>
</triangles></mesh>)";

constexpr std::string_view step_corners =
    "#100=COORDINATES_LIST('',4,((360.,-1000.,0.),(360.,1000.,0.),(360.,1000.,2000.),(360.,-1000.,2000.)));\n";

}  // namespace crewfit
