# Debian's Python comes first, since its packages are those that scripts/setup installs.
if(NOT Python_EXECUTABLE AND EXISTS /etc/debian_version)
  set(Python_EXECUTABLE /usr/bin/python3 CACHE FILEPATH "The Python to build the package for")
endif()
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 REQUIRED)
set(Python_EXECUTABLE "${Python_EXECUTABLE}" PARENT_SCOPE)
set(CREWFIT_PYTHON_FOLDER lib/python3/dist-packages/crewfit CACHE STRING "Where the package goes, below the prefix")

set(package "${PROJECT_BINARY_DIR}/python/crewfit")
pybind11_add_module(crewfit_python NO_EXTRAS module.cpp workspace.cpp)
target_link_libraries(crewfit_python PRIVATE crewfit_study)
target_compile_definitions(crewfit_python PRIVATE CREWFIT_VERSION="${PROJECT_VERSION}")
set_target_properties(crewfit_python PROPERTIES OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY "$<1:${package}>")
crewfit_unify(crewfit_python)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # Our own symbols stay inside the module, so that calls to them are direct and no other module's can replace them.
  target_link_options(crewfit_python PRIVATE "LINKER:--exclude-libs,ALL")
endif()
add_dependencies(crewfit_python crewfit)

file(GLOB modules CONFIGURE_DEPENDS crewfit/*.py crewfit/*.pyi crewfit/py.typed)
file(MAKE_DIRECTORY "${package}")
foreach(module IN LISTS modules)
  configure_file("${module}" "${package}/" COPYONLY)
endforeach()

# programs.txt leads from the package to Crewfit's programs.
file(RELATIVE_PATH installed_programs "/${CREWFIT_PYTHON_FOLDER}" /bin)
file(CONFIGURE OUTPUT "${package}/programs.txt" CONTENT "../..")
file(CONFIGURE OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/programs.txt" CONTENT "${installed_programs}")
install(TARGETS crewfit_python DESTINATION "${CREWFIT_PYTHON_FOLDER}")
install(FILES ${modules} "${CMAKE_CURRENT_BINARY_DIR}/programs.txt" DESTINATION "${CREWFIT_PYTHON_FOLDER}")

math(EXPR next_minor "${Python_VERSION_MINOR} + 1")
set(crewfit_python_depends
  ", python3 (>= 3.${Python_VERSION_MINOR}), python3 (<< 3.${next_minor}), python3-numpy, python3-pandas, python3-tqdm" PARENT_SCOPE)
