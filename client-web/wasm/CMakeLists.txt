file(GLOB bridge_sources CONFIGURE_DEPENDS *.cpp)
add_wasm_module(whole ${bridge_sources})
set_target_properties(whole PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(whole PRIVATE -Oz)
# Functions keep their names, and stay apart, until the module has been split.
target_link_options(whole PRIVATE -O1 -g2 -Wl,--no-demangle)

# The page loads core.wasm, and extra.wasm only for old rules, haze, characters, replays, clips, the sheets on
# materials, and these: the passes that is_seldom() names, behave_seldom(), and the views of air and stress.
set(extra_functions
  MachinesPass3run fly_particles pull_loose_cells hold_sticky_cells run_weather StressPass3run tend_joints
  behave_seldom AirPicture6update StressPicture6update)
list(JOIN extra_functions "|" extra_functions)
# CMAKE_NM may be the system's, which cannot read WASM objects.
find_program(SANDLOT_WASM_NM emnm REQUIRED)
find_program(SANDLOT_WASM_SPLIT wasm-split REQUIRED)
find_program(SANDLOT_WASM_METADCE wasm-metadce REQUIRED)
find_program(SANDLOT_WASM_OPT wasm-opt REQUIRED)
set(objects "$<TARGET_OBJECTS:sandlot_common>;$<TARGET_OBJECTS:whole>")
add_custom_command(
  OUTPUT ${CMAKE_BINARY_DIR}/core.wasm ${CMAKE_BINARY_DIR}/extra.wasm
  COMMAND ${CMAKE_COMMAND} -DINPUT=$<TARGET_FILE:whole> -DFOLDER=${CMAKE_BINARY_DIR} "-DOBJECTS=${objects}"
          "-DEXTRA_OBJECTS=$<FILTER:${objects},INCLUDE,/passes/retired/|/unity_retired_|/unity_haze_|/unity_characters_>" -DNM=${SANDLOT_WASM_NM}
          "-DEXTRA_FUNCTIONS=^_ZN7sandlot[0-9]+(${extra_functions})E"
          "-DEXTRA_EXPORTS=clip|^copy_|_records$|^show_playback$|tank|^material_card$|character|course" -DWASM_METADCE=${SANDLOT_WASM_METADCE}
          -DWASM_SPLIT=${SANDLOT_WASM_SPLIT} -DWASM_OPT=${SANDLOT_WASM_OPT}
          -P ${PROJECT_SOURCE_DIR}/cmake/split_wasm.cmake
  DEPENDS whole ${PROJECT_SOURCE_DIR}/cmake/split_wasm.cmake
  COMMENT "Splitting the WASM module"
  VERBATIM)
add_custom_target(page_modules ALL DEPENDS ${CMAKE_BINARY_DIR}/core.wasm)
