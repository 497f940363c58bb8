find_package(TinyGLTF REQUIRED)
find_path(MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)

crewfit_library(crewfit_report USES crewfit_document PRIVATE TinyGLTF::TinyGLTF)
target_include_directories(crewfit_report SYSTEM PRIVATE "${MUSTACHE_INCLUDE_DIR}")
crewfit_embed_folder(crewfit_report shipped_templates templates)

# What a program links to call study/crewfit.h, whose answer is written here.
add_library(crewfit_study INTERFACE)
target_link_libraries(crewfit_study INTERFACE crewfit_report)
