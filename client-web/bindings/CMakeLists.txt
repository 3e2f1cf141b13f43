# Generates what TypeScript knows of the core and the server, from the C++. The page imports the
# files as "generated/types", "generated/exports" and "generated/answers".
find_package(Boost 1.81 CONFIG REQUIRED)
find_program(SANDLOT_NODE node REQUIRED)
file(MAKE_DIRECTORY ${generated})

add_executable(write_types write_types.cpp)
target_link_libraries(write_types PRIVATE sandlot_common Boost::headers)
target_compile_options(write_types PRIVATE -O0)  # It runs once, for a millisecond.
add_custom_command(
  OUTPUT ${generated}/types.ts
  COMMAND write_types ${generated}/types.ts
  DEPENDS write_types
  COMMENT "Generating the core's types for TypeScript")

add_executable(write_answers write_answers.cpp)
target_link_libraries(write_answers PRIVATE sandlot_common Boost::headers)
target_compile_options(write_answers PRIVATE -O0)
add_custom_command(
  OUTPUT ${generated}/answers.ts
  COMMAND write_answers ${generated}/answers.ts
  DEPENDS write_answers
  COMMENT "Generating the server's answers for TypeScript")

file(GLOB bridge_sources CONFIGURE_DEPENDS ../wasm/*.cpp)
add_custom_command(
  OUTPUT ${generated}/exports.ts
  COMMAND ${SANDLOT_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/write_exports.js ${generated}/exports.ts
          ${bridge_sources}
  DEPENDS write_exports.js ${bridge_sources}
  COMMENT "Generating the core's exports for TypeScript")

add_custom_target(sandlot_bindings
  DEPENDS ${generated}/types.ts ${generated}/exports.ts ${generated}/answers.ts)
