find_package(nlohmann_json REQUIRED)
find_package(fcl REQUIRED)
find_package(hwy REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
pkg_check_modules(libuv REQUIRED IMPORTED_TARGET libuv)

# It includes itself once for each instruction set, and so shares neither a unit nor a precompiled header.
add_library(crewfit_simd STATIC collision/wide_tree_simd.cpp)
target_link_libraries(crewfit_simd PRIVATE crewfit_options hwy::hwy)

crewfit_library(crewfit_core OWN_PRECOMPILED_HEADER EXCEPT "^import/|_simd"
  PRIVATE crewfit_simd fcl nlohmann_json::nlohmann_json PkgConfig::libuv TBB::tbb ICU::uc)

find_package(assimp REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(pugixml REQUIRED)
pkg_check_modules(draco REQUIRED IMPORTED_TARGET draco)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)
pkg_search_module(orcus REQUIRED IMPORTED_TARGET liborcus-0.17 liborcus-0.18)
# Its package file names a folder that Debian does not install, so only its libraries are taken from that.
pkg_search_module(orcus_model REQUIRED liborcus-spreadsheet-model-0.17 liborcus-spreadsheet-model-0.18)
pkg_search_module(ixion REQUIRED IMPORTED_TARGET libixion-0.17 libixion-0.18)

# What both importer programs and the fuzzer use.
file(GLOB shared_sources CONFIGURE_DEPENDS import/*.cpp import/*.h)
add_library(crewfit_importer STATIC ${shared_sources})
target_link_libraries(crewfit_importer PUBLIC crewfit_core pugixml::pugixml)
crewfit_unify(crewfit_importer)

file(GLOB reader_sources CONFIGURE_DEPENDS import/mesh/*.cpp import/mesh/*.h)
list(FILTER reader_sources EXCLUDE REGEX "/main\\.cpp$")
add_library(crewfit_mesh_readers STATIC ${reader_sources})
target_link_libraries(crewfit_mesh_readers PUBLIC crewfit_importer
  PRIVATE assimp::assimp meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json PkgConfig::draco PkgConfig::libzip
    PkgConfig::orcus PkgConfig::ixion ${orcus_model_LINK_LIBRARIES})
crewfit_unify(crewfit_mesh_readers)
add_executable(crewfit-import import/mesh/main.cpp)
target_link_libraries(crewfit-import PRIVATE crewfit_mesh_readers)

add_subdirectory(import/cad)
