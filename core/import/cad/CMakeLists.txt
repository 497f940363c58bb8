# A program of its own, since loading OpenCASCADE and Coin would slow every import.
find_package(Coin REQUIRED CONFIG)
file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(crewfit-import-cad ${sources})
target_link_libraries(crewfit-import-cad PRIVATE crewfit_importer crewfit_open_cascade Coin::Coin)
crewfit_unify(crewfit-import-cad)
