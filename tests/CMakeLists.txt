find_package(GTest REQUIRED)
find_package(benchmark REQUIRED)
find_package(assimp REQUIRED)
find_package(fcl REQUIRED)
find_package(hwy REQUIRED)
find_package(orocos_kdl REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(ompl REQUIRED)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)
find_package(Qt6 REQUIRED COMPONENTS Test)
include(GoogleTest)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp support/*.h)
add_library(crewfit_test_support STATIC ${support_sources})
target_link_libraries(crewfit_test_support PUBLIC crewfit_study PRIVATE PkgConfig::libzip)
target_compile_definitions(crewfit_test_support PRIVATE CREWFIT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  CREWFIT_CMAKE="${CMAKE_COMMAND}")

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp oracle/*.cpp oracle/*.h)
list(FILTER test_sources EXCLUDE REGEX "/tests/window/")
add_executable(crewfit_tests ${test_sources})
target_link_libraries(crewfit_tests PRIVATE crewfit_test_support GTest::gmock_main assimp::assimp fcl hwy::hwy
  meshoptimizer::meshoptimizer ${orocos_kdl_LIBRARIES})
target_precompile_headers(crewfit_tests PRIVATE "${PROJECT_SOURCE_DIR}/cmake/precompiled.h" <gmock/gmock.h>)
add_dependencies(crewfit_tests crewfit crewfit_crane_cab)
if(CREWFIT_SANITIZE STREQUAL "thread")
  # The tests count allocations with an operator new of their own.
  target_link_options(crewfit_test_support INTERFACE -fno-sanitize-link-c++-runtime)
endif()
if(CREWFIT_SANITIZE)
  set(time_limit 3600)
else()
  set(time_limit 600)
endif()
# Those that take over about five seconds. `scripts/test -LE slow` runs the rest.
string(JOIN ":" slow_tests
  ReachOracle.* ReachMotion.* Field.ASummary* Field.TheSkin* Field.ReachesAre* Pages/Manual.* VolumesAgreeWithDirectSolves.*
  LazySeatSearch.* FitAgreesWithRun.* SeatSearchKeepsUpWithAGrid.* SeatChoice/* OnlyWhatChanged.* Estimate.* FitCommand.*
  ScannedObjects.* Tasks.InTheOperationsRoom* Maintenance.* AHandStaysOnTheHandle.* Carrying.* Sitting/* RandomEdits.*
  CommandLine.InTheExample* CommandLine.NamesStay* CommandLine.WithNoDisplay* PublicHeader.* Installing.* Outputs.ARunThat*
  MeasuredPeople.* Volumes.APanel* Volumes.FewerPlaces* SurveyCases.EachIs* ScoreChecks.TheImproved* SolvePostureAtRandom.*
  SweepCommand.* FixSearch.* SeededLifts.* UnevenFloors.* StandingCases.TheLarge*)
gtest_discover_tests(crewfit_tests DISCOVERY_MODE PRE_TEST TEST_FILTER "${slow_tests}" PROPERTIES TIMEOUT ${time_limit} LABELS slow)
gtest_discover_tests(crewfit_tests DISCOVERY_MODE PRE_TEST TEST_FILTER "-${slow_tests}" PROPERTIES TIMEOUT ${time_limit})

file(GLOB window_sources CONFIGURE_DEPENDS window/*.cpp window/*.h)
add_executable(crewfit_window_tests ${window_sources})
target_precompile_headers(crewfit_window_tests PRIVATE "${PROJECT_SOURCE_DIR}/cmake/precompiled.h" <gmock/gmock.h> <QTest>)
target_link_libraries(crewfit_window_tests PRIVATE crewfit_app crewfit_test_support GTest::gmock Qt6::Test)
add_dependencies(crewfit_window_tests crewfit)
find_program(XVFB_RUN xvfb-run)
if(XVFB_RUN)
  # A server that resets when its last client goes signals xvfb-run, which may then fail to clean up.
  set(virtual_display "${XVFB_RUN}" -a -s "-screen 0 1600x900x24 -noreset")
endif()
add_test(NAME Window COMMAND ${virtual_display} $<TARGET_FILE:crewfit_window_tests>)
# The longest test starts first, or a core would idle while it ends.
set_tests_properties(Window PROPERTIES TIMEOUT 1200 COST 1000 LABELS slow)

if(CREWFIT_PYTHON)
  add_test(NAME Python COMMAND "${Python_EXECUTABLE}" -m pytest -q -p no:cacheprovider "${CMAKE_CURRENT_SOURCE_DIR}/python")
  set_tests_properties(Python PROPERTIES TIMEOUT 900 COST 100 LABELS slow ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python")
endif()

add_executable(crewfit_crane_cab figures/crane_cab.cpp)
target_link_libraries(crewfit_crane_cab PRIVATE crewfit_options crewfit_open_cascade)

add_executable(crewfit_body_sheet figures/body_sheet.cpp)
target_link_libraries(crewfit_body_sheet PRIVATE crewfit_app crewfit_test_support)

add_executable(crewfit_grasp_sheet figures/grasp_sheet.cpp)
target_link_libraries(crewfit_grasp_sheet PRIVATE crewfit_app crewfit_test_support)

# Every build compiles these, so that they stay sound. Only that of scripts/fuzz can link them.
foreach(name protocols files meshes)
  if(CREWFIT_SANITIZE MATCHES "fuzzer")
    add_executable(crewfit_fuzz_${name} fuzz/${name}.cpp)
    target_link_options(crewfit_fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(crewfit_fuzz_${name} OBJECT fuzz/${name}.cpp)
  endif()
endforeach()
target_link_libraries(crewfit_fuzz_protocols PRIVATE crewfit_study)
target_link_libraries(crewfit_fuzz_files PRIVATE crewfit_study)
target_link_libraries(crewfit_fuzz_meshes PRIVATE crewfit_mesh_readers PkgConfig::libzip)

file(GLOB benchmark_sources CONFIGURE_DEPENDS benchmarks/*.cpp)
add_executable(crewfit_benchmarks ${benchmark_sources})
target_link_libraries(crewfit_benchmarks PRIVATE crewfit_test_support benchmark::benchmark_main fcl ${orocos_kdl_LIBRARIES}
  ${OMPL_LIBRARIES})
target_include_directories(crewfit_benchmarks SYSTEM PRIVATE ${OMPL_INCLUDE_DIRS})

foreach(target crewfit_test_support crewfit_tests crewfit_window_tests crewfit_benchmarks)
  crewfit_unify(${target})
endforeach()

# The tests' own code takes little of their time to run, and much of the build's to optimise.
if(NOT MSVC)
  foreach(target crewfit_tests crewfit_window_tests)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endforeach()
endif()

if(UNIX)
  add_executable(crewfit_window_benchmarks benchmarks/window/window_benchmark.cpp)
  target_link_libraries(crewfit_window_benchmarks PRIVATE crewfit_app crewfit_test_support benchmark::benchmark assimp::assimp Qt6::Test)
  add_dependencies(crewfit_window_benchmarks crewfit)
endif()
