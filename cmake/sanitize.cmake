# Builds with SANDLOT_SANITIZE, which needs Clang. They take the page from the release build.
add_compile_options(-fsanitize=${SANDLOT_SANITIZE} -fno-sanitize-recover=all -gline-tables-only)
add_link_options(-fsanitize=${SANDLOT_SANITIZE})
add_compile_definitions(_GLIBCXX_ASSERTIONS)

add_library(sandlot_page STATIC ${PROJECT_SOURCE_DIR}/build/release/page/assets.cpp)
target_include_directories(sandlot_page PRIVATE ${PROJECT_SOURCE_DIR})
add_subdirectory(common)
add_subdirectory(server)

# The rest is left unoptimised: it takes longer to compile than it runs.
target_compile_options(sandlot_common PRIVATE -O1)

if(SANDLOT_SANITIZE MATCHES address)
  # Fuzzers follow coverage. In the step, which parses nothing, that would only slow every test.
  file(GLOB_RECURSE followed common/*.cpp server/access/*.cpp server/formats/*.cpp
       server/host/room_names.cpp server/room/*.cpp)
  list(FILTER followed EXCLUDE REGEX "/common/(materials|render|sim|world)/")
  set_source_files_properties(${followed} TARGET_DIRECTORY sandlot_common sandlot_room
    PROPERTIES COMPILE_OPTIONS "-fsanitize=fuzzer-no-link")
endif()
