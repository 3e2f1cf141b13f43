find_package(GTest REQUIRED)
find_library(SANDLOT_RAPIDCHECK rapidcheck REQUIRED)
find_program(SANDLOT_NODE node REQUIRED)
find_package(GIF REQUIRED)
find_package(nlohmann_json REQUIRED)
include(GoogleTest)

# These have the label "slow". `./run quick` leaves them out, and so does CI under the sanitizers,
# where each would take from ten seconds to minutes.
set(slow_scripts "^program/(cards|class|disk|fairness|hardening|migration|pack|roles|saving|sim|store)\\.test")
string(JOIN : slow_tests
  Classic.* Kinetic.* Vivid.* Starters.* Lessons.* Crowd.* ViewFeed.Gives* ViewFeed.My* Limits.* Feeds.A* Feeds.One* Recovery.EveryClient*
  Prediction.MyStrokesNever* Prediction.AStrokeIsOn* Saving.TheJournalLeads* *.TwoPaintersAndALate*
  Delta.OfDirtyCells* EveryMaterial.ComesToRest* EveryMaterial.NoDirection* Ecology.TheTerrarium*
  Flow.ADamBreak* Blasts.AWorldFull* Hand.TheCastle* Pieces.Tumble* AirPressure.DrivesSteam*
  RiggedStarters.* Car.KeepsItsWheels* Balloons.OfLightGas* Balloons.HotAir* ViewFeed.APiece* MediumLaw.* Weather.Lifts*
  Vent.* Rivers.* BuiltInCourses.* Burning.AProp* HouseFire.* Craters.ABuried* Haze.*)

# Tests of the whole program and of the page. Those with a browser get the machine to themselves.
function(add_script_tests)
  file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${ARGN})
  foreach(script IN LISTS scripts)
    add_test(NAME ${script} COMMAND ${SANDLOT_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/${script})
    set_tests_properties(${script} PROPERTIES
      TIMEOUT 600
      ENVIRONMENT "SANDLOT_BUILD=${CMAKE_BINARY_DIR};SANDLOT_SANITIZED=${SANDLOT_SANITIZE}")
    # The long ones start first, so that no core idles at the end.
    set_tests_properties(${script} PROPERTIES COST 100)
    if(script MATCHES ${slow_scripts})
      set_tests_properties(${script} PROPERTIES LABELS slow)
    elseif(script MATCHES "^browser/")
      set_tests_properties(${script} PROPERTIES RUN_SERIAL ON)
    endif()
  endforeach()
endfunction()

if(SANDLOT_SANITIZE STREQUAL thread)
  add_script_tests(program/*.test.js)
  return()
endif()

# What support/powder_files.hpp needs.
find_package(BZip2 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(bson REQUIRED IMPORTED_TARGET libbson-1.0)
add_library(powder_files INTERFACE)
target_link_libraries(powder_files INTERFACE BZip2::BZip2 PkgConfig::bson)

add_library(sandlot_netsim STATIC)
compile_together(sandlot_netsim network netsim/network.cpp netsim/measures.cpp)
target_link_libraries(sandlot_netsim PUBLIC sandlot_room)

add_executable(cpp_tests)
compile_together(cpp_tests tests unit/*_test.cpp pins/*_test.cpp netsim/*_test.cpp)
compile_together(cpp_tests hosting hosting/*_test.cpp)
compile_together(cpp_tests scenes scenes/*_test.cpp)
target_sources(cpp_tests PRIVATE ${PROJECT_SOURCE_DIR}/server/bots/witness.cpp)
# The tests' own code takes longer to optimise than to run.
target_compile_options(cpp_tests PRIVATE $<$<CONFIG:Release>:-O1>)
target_compile_definitions(cpp_tests PRIVATE SANDLOT_SOURCE="${PROJECT_SOURCE_DIR}")
target_link_libraries(cpp_tests PRIVATE sandlot_netsim powder_files GIF::GIF GTest::gtest_main
  nlohmann_json::nlohmann_json ${SANDLOT_RAPIDCHECK})
set(discovery DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
gtest_discover_tests(cpp_tests TEST_FILTER -${slow_tests} ${discovery})
gtest_discover_tests(cpp_tests TEST_FILTER ${slow_tests} ${discovery} LABELS slow)

if(SANDLOT_SANITIZE)
  add_subdirectory(fuzz)
  add_script_tests(program/*.test.js)
  return()
endif()
add_script_tests(*/*.test.js)

add_executable(native_checksums wasm/native_checksums.cpp)
target_link_libraries(native_checksums PRIVATE sandlot_common)

find_package(benchmark REQUIRED)
add_custom_target(benches DEPENDS step_bench tick_bench netsim_bench characters_bench)
add_executable(step_bench EXCLUDE_FROM_ALL bench/step_bench.cpp)
target_link_libraries(step_bench PRIVATE sandlot_room benchmark::benchmark)

add_executable(tick_bench EXCLUDE_FROM_ALL bench/tick_bench.cpp)
target_link_libraries(tick_bench PRIVATE sandlot_room)

add_executable(netsim_bench EXCLUDE_FROM_ALL bench/netsim_bench.cpp)
target_link_libraries(netsim_bench PRIVATE sandlot_netsim)

add_executable(characters_bench EXCLUDE_FROM_ALL bench/characters_bench.cpp)
target_link_libraries(characters_bench PRIVATE sandlot_netsim)

# Never built here. It only tells the linter how the fuzz targets compile.
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*.cpp)
add_library(fuzz_sources OBJECT EXCLUDE_FROM_ALL ${fuzz_sources})
target_link_libraries(fuzz_sources PRIVATE sandlot_room powder_files)
