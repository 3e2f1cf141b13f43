# Builds the WASM module and the page, and makes them into a library for the server.
include(ExternalProject)
find_program(SANDLOT_EMCMAKE emcmake REQUIRED)
find_program(SANDLOT_NPM npm REQUIRED)
find_program(SANDLOT_BROTLI brotli REQUIRED)
find_program(SANDLOT_ZOPFLI zopfli REQUIRED)

# Emscripten is shown only the headers that it needs, never the system's own.
find_path(SANDLOT_HWY_HEADERS hwy/highway.h REQUIRED)
find_file(SANDLOT_XXHASH_HEADER xxhash.h REQUIRED)
find_path(SANDLOT_RAPIDJSON_HEADERS rapidjson/writer.h REQUIRED)
find_path(SANDLOT_UTFCPP_HEADERS utf8cpp/utf8.h REQUIRED)
find_path(SANDLOT_BOOST_HEADERS boost/describe.hpp REQUIRED)
set(headers ${CMAKE_BINARY_DIR}/wasm-headers)
file(COPY ${SANDLOT_HWY_HEADERS}/hwy ${SANDLOT_XXHASH_HEADER} ${SANDLOT_RAPIDJSON_HEADERS}/rapidjson
     ${SANDLOT_UTFCPP_HEADERS}/utf8cpp DESTINATION ${headers} FOLLOW_SYMLINK_CHAIN)
foreach(part describe describe.hpp mp11 mp11.hpp)
  file(COPY ${SANDLOT_BOOST_HEADERS}/boost/${part} DESTINATION ${headers}/boost
       FOLLOW_SYMLINK_CHAIN)
endforeach()

set(wasm ${CMAKE_BINARY_DIR}/wasm)
ExternalProject_Add(sandlot_wasm
  SOURCE_DIR ${PROJECT_SOURCE_DIR}
  BINARY_DIR ${wasm}
  CONFIGURE_COMMAND ${SANDLOT_EMCMAKE} ${CMAKE_COMMAND} -G ${CMAKE_GENERATOR}
    -S <SOURCE_DIR> -B <BINARY_DIR> -DCMAKE_BUILD_TYPE=Release -DSANDLOT_WASM_HEADERS=${headers}
    -DSANDLOT_TESTS=${SANDLOT_TESTS} -DSANDLOT_WERROR=${SANDLOT_WERROR}
    -DSANDLOT_GENERATED=${SANDLOT_GENERATED}
  DEPENDS sandlot_packs
  # Debian's Emscripten looks for its Node modules here.
  BUILD_COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=/usr/share/nodejs ${CMAKE_COMMAND} --build .
  BUILD_ALWAYS ON
  BUILD_BYPRODUCTS ${wasm}/core.wasm ${wasm}/extra.wasm
  INSTALL_COMMAND "")

set(generated ${SANDLOT_GENERATED})
add_subdirectory(bindings)

set(modules ${PROJECT_SOURCE_DIR}/node_modules)
add_custom_command(
  OUTPUT ${modules}/.package-lock.json
  COMMAND ${SANDLOT_NPM} ci --no-audit --no-fund
  DEPENDS ${PROJECT_SOURCE_DIR}/package-lock.json
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMENT "Installing the page's packages")

set(page ${CMAKE_BINARY_DIR}/page)
# src/app/later.tsx is fetched when it is wanted, and chunk.js is what it shares with the rest.
set(scripts ${page}/main.js ${page}/chunk.js ${page}/later.js)
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS src/*)
add_custom_command(
  OUTPUT ${scripts} ${page}/main.css
  COMMAND ${modules}/.bin/esbuild ${CMAKE_CURRENT_SOURCE_DIR}/src/main.tsx --outdir=${page}
          --bundle --splitting --chunk-names=[name] --minify --format=esm --target=es2022 --log-level=warning
          --alias:generated=${generated} --alias:lucide-icon=${modules}/lucide-preact/dist/esm/icons
  DEPENDS ${page_sources} ${generated}/types.ts ${modules}/.package-lock.json
  COMMENT "Bundling the page"
  VERBATIM)

set(workers ${page}/steps.js ${page}/playback.js)
add_custom_command(
  OUTPUT ${workers}
  COMMAND ${modules}/.bin/esbuild ${CMAKE_CURRENT_SOURCE_DIR}/src/core/workers/steps.ts
          ${CMAKE_CURRENT_SOURCE_DIR}/src/core/workers/playback.ts --outdir=${page}
          --bundle --minify --target=es2022 --log-level=warning --alias:generated=${generated}
  DEPENDS ${page_sources} ${generated}/types.ts ${modules}/.package-lock.json
  COMMENT "Bundling the page's workers"
  VERBATIM)

file(GLOB shipped_packs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/packs/shipped/*.toml)
set(files ${shipped_packs} ${CMAKE_CURRENT_SOURCE_DIR}/index.html ${CMAKE_CURRENT_SOURCE_DIR}/icon.svg
          ${CMAKE_CURRENT_SOURCE_DIR}/no-such-room.html
          ${scripts} ${workers} ${page}/main.css ${wasm}/core.wasm ${wasm}/extra.wasm)
add_custom_command(
  OUTPUT ${page}/assets.cpp
  COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" -DOUTPUT=${page}/assets.cpp -DZOPFLI=${SANDLOT_ZOPFLI}
          -DBROTLI=${SANDLOT_BROTLI} -P ${PROJECT_SOURCE_DIR}/cmake/embed_page.cmake
  DEPENDS ${files} ${PROJECT_SOURCE_DIR}/cmake/embed_page.cmake
  COMMENT "Embedding the page"
  VERBATIM)

add_library(sandlot_page STATIC ${page}/assets.cpp)
target_include_directories(sandlot_page PRIVATE ${PROJECT_SOURCE_DIR})
add_dependencies(sandlot_page sandlot_wasm sandlot_bindings)
