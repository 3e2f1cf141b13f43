# Builds with SANDLOT_SANITIZE, which needs Clang. They take the page and its pictures from the release build.
add_library(sandlot_page STATIC ${PROJECT_SOURCE_DIR}/build/release/page/assets.cpp)
add_library(sandlot_starter_pictures STATIC ${PROJECT_SOURCE_DIR}/build/release/page/starter_pictures.cpp)
target_include_directories(sandlot_page PRIVATE ${PROJECT_SOURCE_DIR})

# Clang 14 cannot compile the function check in a coroutine, and the vptr check raises a false alarm
# when descriptors run out.
add_compile_options(-fsanitize=${SANDLOT_SANITIZE} -fno-sanitize=function,vptr
  -fno-sanitize-recover=all -gline-tables-only)
add_link_options(-fsanitize=${SANDLOT_SANITIZE})
add_compile_definitions(_GLIBCXX_ASSERTIONS)
add_subdirectory(common)
add_subdirectory(server)

# The rest is left unoptimised: it takes longer to compile than it runs.
target_compile_options(sandlot_common PRIVATE -O1)

if(SANDLOT_SANITIZE MATCHES address)
  # Fuzzers follow coverage, and the comparisons in parsers. In the step, either would only slow
  # every test.
  set(coverage -fsanitize-coverage=inline-8bit-counters,pc-table)
  target_compile_options(sandlot_room PRIVATE -O1 ${coverage})
  set(units ${CMAKE_BINARY_DIR}/common/CMakeFiles/sandlot_common.dir/Unity)
  set_source_files_properties(${units}/unity_commands_cxx.cxx TARGET_DIRECTORY sandlot_common
    PROPERTIES COMPILE_OPTIONS ${coverage})
  set_source_files_properties(${units}/unity_parsers_cxx.cxx TARGET_DIRECTORY sandlot_common
    PROPERTIES COMPILE_OPTIONS ${coverage},trace-cmp)
endif()
