# The shared core. Built natively for the server and the tests, and by Emscripten for the page.
add_library(sandlot_common STATIC)
target_include_directories(sandlot_common PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(sandlot_common PRIVATE ${SANDLOT_GENERATED})

# The WASM optimises `world` for speed and the other units for size. A file that is named twice is in
# the later unit.
compile_together(sandlot_common world
  passes/*.cpp passes/heat/*.cpp passes/motion/*.cpp passes/reactions/*.cpp
  passes/sweep/*.cpp passes/wind/*.cpp render/*.cpp state/*.cpp)
compile_together(sandlot_common commands engine/*.cpp history/*.cpp protocol/*.cpp replica/*.cpp sync/*.cpp)
compile_together(sandlot_common tiles
  passes/air/*.cpp passes/levelling/*.cpp render/air_picture.cpp
  state/air.cpp state/delta.cpp state/flow.cpp state/rough_delta.cpp engine/cutout.cpp sync/window.cpp)
compile_together(sandlot_common solids
  passes/forces/*.cpp passes/weather/*.cpp brush/*.cpp passes/solids/*.cpp render/rigging.cpp render/stress_picture.cpp state/joints.cpp)
compile_together(sandlot_common tiles
  brush/brush.cpp brush/spans.cpp brush/stir.cpp state/pieces.cpp passes/solids/breaking.cpp
  passes/solids/cargo.cpp passes/solids/islands_pass.cpp passes/solids/pieces_pass.cpp passes/solids/support_pass.cpp)
compile_together(sandlot_common devices
  passes/behaviours/*.cpp passes/blasts/*.cpp passes/machines/*.cpp passes/slow/*.cpp
  passes/heat/phase_change.cpp passes/reactions/smothering.cpp passes/displacement.cpp passes/sweep/every_cell.cpp
  render/streaks.cpp state/mixtures.cpp)
compile_together(sandlot_common world
  passes/levelling/bodies.cpp passes/levelling/clinging.cpp passes/levelling/levelling_pass.cpp
  passes/levelling/pouring.cpp passes/vector/suspension.cpp)
compile_together(sandlot_common seldom
  passes/machines/lasers.cpp passes/machines/pistons.cpp passes/machines/pumps.cpp passes/behaviours/plants.cpp
  passes/behaviours/pyrotechnics.cpp passes/behaviours/dye.cpp passes/behaviours/magma.cpp passes/behaviours/animals.cpp
  passes/behaviours/creatures.cpp passes/behaviours/senses.cpp passes/slow/growth.cpp passes/registry.cpp render/picture_clip.cpp
  render/figures.cpp state/signs.cpp)
compile_together(sandlot_common scenery render/scenery/*.cpp render/grid.cpp render/rendering.cpp)
compile_together(sandlot_common compose render/scenery/compose.cpp)
compile_together(sandlot_common haze render/haze/*.cpp)
compile_together(sandlot_common seldom render/fireballs.cpp render/sounds.cpp render/scenery/noise.cpp)
compile_together(sandlot_common seldom state/characters.cpp state/course.cpp)
compile_together(sandlot_common characters
  characters/*.cpp engine/character_commands.cpp engine/runs.cpp render/sprites.cpp sync/cast.cpp)
compile_together(sandlot_common flow passes/flow/*.cpp)
compile_together(sandlot_common retired passes/retired/*.cpp passes/retired/cell_flow/*.cpp)
compile_together(sandlot_common parsers base/*.cpp rules/*.cpp rules/classic/*.cpp scene/*.cpp)
compile_together(sandlot_common courses scene/courses.cpp)
compile_together(sandlot_common world base/mirror_stream.cpp)
# Highway compiles a file once for each instruction set, so those files stay apart.
file(GLOB vector_sources CONFIGURE_DEPENDS passes/vector/*.cpp passes/retired/vector/*.cpp)
target_sources(sandlot_common PRIVATE ${vector_sources})
set_source_files_properties(passes/retired/vector/currents.cpp passes/vector/multigrid.cpp
  PROPERTIES COMPILE_OPTIONS -fwrapv)
target_compile_options(sandlot_common PRIVATE -Werror=switch $<$<CONFIG:Release>:-O3>)

if(EMSCRIPTEN)
  target_include_directories(sandlot_common SYSTEM PUBLIC ${SANDLOT_WASM_HEADERS})
  target_compile_definitions(sandlot_common PRIVATE HWY_COMPILE_ONLY_STATIC)
  # Little of a frame's time goes on commands, parsing or what is done a tile at a time, and much of
  # the download would.
  set(units ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/sandlot_common.dir/Unity)
  set_source_files_properties(${units}/unity_commands_cxx.cxx ${units}/unity_parsers_cxx.cxx
    ${units}/unity_solids_cxx.cxx ${units}/unity_seldom_cxx.cxx
    PROPERTIES COMPILE_OPTIONS -Oz)
  set_source_files_properties(${units}/unity_tiles_cxx.cxx ${units}/unity_devices_cxx.cxx
    ${units}/unity_flow_cxx.cxx ${units}/unity_retired_cxx.cxx ${units}/unity_scenery_cxx.cxx
    ${units}/unity_characters_cxx.cxx
    PROPERTIES COMPILE_OPTIONS -Os)
  # These cost a tenth or so of the speed of falling sand, and keep the first load under its limit.
  set_source_files_properties(${units}/unity_world_cxx.cxx PROPERTIES COMPILE_OPTIONS "-O2;-fno-unroll-loops")
  set_source_files_properties(${units}/unity_haze_cxx.cxx ${units}/unity_compose_cxx.cxx
    PROPERTIES COMPILE_OPTIONS -O2)
  set_property(SOURCE ${vector_sources} APPEND PROPERTY COMPILE_OPTIONS -O2)
  # Clang would keep a block's value for its neighbour's turn, and could then not use vectors.
  set_property(SOURCE passes/retired/vector/currents.cpp passes/vector/multigrid.cpp
    APPEND PROPERTY COMPILE_OPTIONS -mllvm -enable-load-pre=false)
  set_source_files_properties(base/hash.cpp base/sort.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
  add_dependencies(sandlot_common sandlot_packs)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(hwy REQUIRED IMPORTED_TARGET GLOBAL libhwy)
  pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
  target_link_libraries(sandlot_common PUBLIC PkgConfig::hwy)
  target_include_directories(sandlot_common SYSTEM PRIVATE ${xxhash_INCLUDE_DIRS})
  # The scans are written for vectors of a fixed width, up to 32 bytes.
  target_compile_definitions(sandlot_common PUBLIC
    "HWY_DISABLED_TARGETS=(HWY_AVX3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
endif()
