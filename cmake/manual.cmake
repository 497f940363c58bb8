# The manual as a site with a search, which F1 opens. The program works without it.
find_program(CREWFIT_MKDOCS mkdocs)
if(CREWFIT_MKDOCS)
  file(GLOB_RECURSE manual_sources CONFIGURE_DEPENDS docs/* data/manual/theme/* data/manual/*.py)
  set(site "${PROJECT_BINARY_DIR}/manual")
  add_custom_command(OUTPUT "${site}/index.html" DEPENDS mkdocs.yml ${manual_sources}
    COMMAND "${CREWFIT_MKDOCS}" build --quiet --strict --config-file "${PROJECT_SOURCE_DIR}/mkdocs.yml" --site-dir "${site}"
    COMMENT "Building the manual" VERBATIM)
  add_custom_target(crewfit_manual DEPENDS "${site}/index.html")
  add_dependencies(crewfit crewfit_manual)
  install(DIRECTORY "${site}" DESTINATION share/crewfit)
endif()
