find_package(nlohmann_json REQUIRED)
find_package(hwy REQUIRED)
pkg_check_modules(libuv REQUIRED IMPORTED_TARGET libuv)

# It includes itself once for each instruction set, and so shares neither a unit nor a precompiled header.
add_library(crewfit_simd STATIC collision/wide_tree_simd.cpp)
target_link_libraries(crewfit_simd PRIVATE crewfit_options hwy::hwy)

crewfit_library(crewfit_core OWN_PRECOMPILED_HEADER EXCEPT "^import/|_simd"
  PRIVATE crewfit_simd nlohmann_json::nlohmann_json PkgConfig::libuv TBB::tbb)

add_library(crewfit_importer STATIC import/importer.cpp import/importer.h)
target_link_libraries(crewfit_importer PUBLIC crewfit_core)

find_package(assimp REQUIRED)
file(GLOB importer_sources CONFIGURE_DEPENDS import/*.cpp import/*.h)
list(FILTER importer_sources EXCLUDE REGEX "/importer\\.[a-z]+$")
add_executable(crewfit-import ${importer_sources})
target_link_libraries(crewfit-import PRIVATE crewfit_importer assimp::assimp)

add_subdirectory(import/cad)
