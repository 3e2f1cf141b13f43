# Configured twice: by you, for the server and the tests, and by client-web/ under Emscripten, for
# the WASM modules.
cmake_minimum_required(VERSION 3.25)
project(sandlot VERSION 0.3.0 LANGUAGES CXX)

option(SANDLOT_TESTS "Build the tests and benchmarks" OFF)
option(SANDLOT_WERROR "Treat warnings as errors" OFF)
set(SANDLOT_SANITIZE "" CACHE STRING "The sanitizers to build with, such as address,undefined")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

add_compile_options(-Wall -Wextra -Wshadow $<$<BOOL:${SANDLOT_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 finds overlaps that are not there in std::string's operator+.
  add_compile_options(-Wno-restrict)
endif()

find_program(SANDLOT_CCACHE ccache)
if(SANDLOT_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${SANDLOT_CCACHE})
endif()

include(cmake/compile_together.cmake)

if(EMSCRIPTEN)
  include(cmake/wasm_module.cmake)
  add_subdirectory(common)
  add_subdirectory(client-web/wasm)
  if(SANDLOT_TESTS)
    add_subdirectory(tests/wasm)
  endif()
  return()
endif()

# tsconfig.json names this folder too.
set(SANDLOT_GENERATED ${CMAKE_BINARY_DIR}/generated)
add_subdirectory(packs)
if(SANDLOT_SANITIZE)
  include(cmake/sanitize.cmake)
else()
  add_subdirectory(common)
  add_subdirectory(client-web)
  add_subdirectory(server)
endif()
include(GNUInstallDirs)
install(FILES CHANGELOG.md README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
if(SANDLOT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
