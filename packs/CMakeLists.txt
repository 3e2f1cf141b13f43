# Compiles the built-in packs into the bytes that the core, native and WASM alike, is built with.
# The tool cannot link the core, which needs its output, so it has the few files that it uses.
find_package(tomlplusplus REQUIRED)
set(root ${PROJECT_SOURCE_DIR})
add_executable(compile_packs compile_packs.cpp ${root}/server/formats/pack_text.cpp
  ${root}/common/base/spelling.cpp ${root}/common/base/unicode.cpp ${root}/common/base/wire.cpp
  ${root}/common/rules/columns.cpp ${root}/common/rules/faults.cpp ${root}/common/rules/pack.cpp)
set_target_properties(compile_packs PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(compile_packs PRIVATE ${root})
target_link_libraries(compile_packs PRIVATE tomlplusplus::tomlplusplus)
target_compile_options(compile_packs PRIVATE -O0)  # It runs once, for a moment.

file(MAKE_DIRECTORY ${SANDLOT_GENERATED})
add_custom_target(sandlot_packs)

# Compiles the files that the next version of the rules adds into NAME_pack.inc. Within a shelf of
# the palette, materials come in the order of the files and of their lines.
macro(add_packs name)
  list(APPEND pack_files ${ARGN})
  list(APPEND pack_arguments --version ${ARGN})
  add_custom_command(
    OUTPUT ${SANDLOT_GENERATED}/${name}_pack.inc
    COMMAND compile_packs ${SANDLOT_GENERATED}/${name}_pack.inc ${pack_arguments}
    DEPENDS compile_packs ${pack_files}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Compiling the packs of the ${name} rules")
  add_custom_target(${name}_pack DEPENDS ${SANDLOT_GENERATED}/${name}_pack.inc)
  add_dependencies(sandlot_packs ${name}_pack)
endmacro()

# These are released, so only their words and colours may change.
add_packs(kinetic earth.toml fire.toml lab.toml metals.toml life.toml machines.toml circuits.toml)
add_packs(vivid vivid.toml nuclear.toml)
