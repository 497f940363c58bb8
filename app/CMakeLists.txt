find_package(CLI11 REQUIRED)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
pkg_check_modules(xlsxwriter REQUIRED IMPORTED_TARGET xlsxwriter)

crewfit_library(crewfit_app OWN_PRECOMPILED_HEADER EXCEPT "^main"
  USES crewfit_study Qt6::Widgets Qt6::OpenGLWidgets Qt6::Svg
  PRIVATE PkgConfig::epoxy PkgConfig::xlsxwriter CLI11::CLI11 spdlog::spdlog)
target_precompile_headers(crewfit_app PRIVATE <QImage> <QPainter> <QWidget>)
target_compile_definitions(crewfit_app PRIVATE CREWFIT_VERSION="${PROJECT_VERSION}")

add_executable(crewfit main.cpp)
target_link_libraries(crewfit PRIVATE crewfit_app)

# The program looks for its examples, smart objects and requirements, as for its importer, beside itself.
add_custom_target(crewfit_examples
  COMMAND "${CMAKE_COMMAND}" -E copy_directory "${PROJECT_SOURCE_DIR}/data/examples" "$<TARGET_FILE_DIR:crewfit-import>/examples"
  COMMAND "${CMAKE_COMMAND}" -E copy_directory "${PROJECT_SOURCE_DIR}/data/objects" "$<TARGET_FILE_DIR:crewfit-import>/objects"
  COMMAND "${CMAKE_COMMAND}" -E copy_directory "${PROJECT_SOURCE_DIR}/data/requirements" "$<TARGET_FILE_DIR:crewfit-import>/requirements")
add_dependencies(crewfit crewfit-import crewfit-import-cad crewfit_examples)
