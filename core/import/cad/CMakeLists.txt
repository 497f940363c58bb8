# A program of its own, since loading OpenCASCADE would slow every import.
file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(crewfit-import-cad ${sources})
target_link_libraries(crewfit-import-cad PRIVATE crewfit_importer crewfit_open_cascade)
