# The shared core. Built natively for the server and the tests, and by Emscripten for the page.
file(GLOB_RECURSE rule_files CONFIGURE_DEPENDS
  brush/* history/ledger.* history/tagged_stage.* materials/* sim/* sync/stage.* world/*)

set(rules_hash ${CMAKE_BINARY_DIR}/generated/rules_hash.hpp)
add_custom_command(
  OUTPUT ${rules_hash}
  COMMAND ${CMAKE_COMMAND} "-DFILES=${rule_files}" -DOUTPUT=${rules_hash}
          -P ${PROJECT_SOURCE_DIR}/cmake/hash_rules.cmake
  DEPENDS ${rule_files} ${PROJECT_SOURCE_DIR}/cmake/hash_rules.cmake
  COMMENT "Hashing the rules"
  VERBATIM)

add_library(sandlot_common STATIC ${rules_hash})
target_include_directories(sandlot_common PUBLIC ${PROJECT_SOURCE_DIR} ${CMAKE_BINARY_DIR})

compile_together(sandlot_common world
  materials/*.cpp render/*.cpp sim/*.cpp sim/behaviours/*.cpp starters/*.cpp world/*.cpp)
compile_together(sandlot_common commands brush/*.cpp history/*.cpp protocol/*.cpp sync/*.cpp)
compile_together(sandlot_common parsers protocol/wire.cpp scene/*.cpp)
# Highway compiles a file once for each instruction set, so those files stay apart.
set_source_files_properties(sim/crowds.cpp sim/heat_stencil.cpp sim/scan.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_options(sandlot_common PRIVATE $<$<CONFIG:Release>:-O3>)

if(EMSCRIPTEN)
  target_include_directories(sandlot_common SYSTEM PUBLIC ${SANDLOT_WASM_HEADERS})
  target_compile_definitions(sandlot_common PRIVATE HWY_COMPILE_ONLY_STATIC)
else()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(hwy REQUIRED IMPORTED_TARGET GLOBAL libhwy)
  pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
  target_link_libraries(sandlot_common PUBLIC PkgConfig::hwy)
  target_include_directories(sandlot_common SYSTEM PRIVATE ${xxhash_INCLUDE_DIRS})
  # The scans are written for vectors of a fixed width, up to 32 bytes.
  target_compile_definitions(sandlot_common PUBLIC
    "HWY_DISABLED_TARGETS=(HWY_AVX3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
endif()
