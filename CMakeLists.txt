cmake_minimum_required(VERSION 3.25)
set(CMAKE_USER_MAKE_RULES_OVERRIDE "${CMAKE_CURRENT_LIST_DIR}/cmake/flags.cmake")
project(Crewfit VERSION 0.2.0 LANGUAGES C CXX)

option(CREWFIT_TESTS "Build the tests and benchmarks" ON)
option(CREWFIT_PYTHON "Build the Python package" OFF)
option(CREWFIT_UNITY "Compile each folder as one unit" ON)
option(CREWFIT_WARNINGS_AS_ERRORS "Stop at a compiler warning" ON)

set(CREWFIT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

find_package(PkgConfig REQUIRED)
find_package(Eigen3 REQUIRED)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(TBB REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Gui Widgets OpenGLWidgets Svg)
include(cmake/tools.cmake)
include(cmake/targets.cmake)
include(cmake/open_cascade.cmake)
include(cmake/layers.cmake)
foreach(layer IN LISTS crewfit_layers)
  if(CREWFIT_PYTHON OR NOT layer STREQUAL "python")
    add_subdirectory(${layer})
  endif()
endforeach()
add_custom_target(crewfit_layers
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" -P "${PROJECT_SOURCE_DIR}/cmake/check_layers.cmake"
  COMMENT "Checking which folder uses which" VERBATIM)
add_dependencies(crewfit crewfit_layers)

include(cmake/manual.cmake)
include(cmake/install.cmake)

if(CREWFIT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
