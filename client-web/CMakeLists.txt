# Builds the WASM module and the page, and makes them into a library for the server.
include(ExternalProject)
find_program(SANDLOT_EMCMAKE emcmake REQUIRED)
find_program(SANDLOT_NPM npm REQUIRED)

# Emscripten is shown only the headers that it needs, never the system's own.
find_path(SANDLOT_HWY_HEADERS hwy/highway.h REQUIRED)
find_file(SANDLOT_XXHASH_HEADER xxhash.h REQUIRED)
set(headers ${CMAKE_BINARY_DIR}/wasm-headers)
file(COPY ${SANDLOT_HWY_HEADERS}/hwy ${SANDLOT_XXHASH_HEADER} DESTINATION ${headers}
     FOLLOW_SYMLINK_CHAIN)

set(wasm ${CMAKE_BINARY_DIR}/wasm)
ExternalProject_Add(sandlot_wasm
  SOURCE_DIR ${PROJECT_SOURCE_DIR}
  BINARY_DIR ${wasm}
  CONFIGURE_COMMAND ${SANDLOT_EMCMAKE} ${CMAKE_COMMAND} -G ${CMAKE_GENERATOR}
    -S <SOURCE_DIR> -B <BINARY_DIR> -DCMAKE_BUILD_TYPE=Release -DSANDLOT_WASM_HEADERS=${headers}
    -DSANDLOT_TESTS=${SANDLOT_TESTS} -DSANDLOT_WERROR=${SANDLOT_WERROR}
  # Debian's Emscripten looks for its Node modules here.
  BUILD_COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=/usr/share/nodejs ${CMAKE_COMMAND} --build .
  BUILD_ALWAYS ON
  BUILD_BYPRODUCTS ${wasm}/core.wasm
  INSTALL_COMMAND "")

set(modules ${PROJECT_SOURCE_DIR}/node_modules)
add_custom_command(
  OUTPUT ${modules}/.package-lock.json
  COMMAND ${SANDLOT_NPM} ci --no-audit --no-fund
  DEPENDS ${PROJECT_SOURCE_DIR}/package-lock.json
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMENT "Installing the page's packages")

set(page ${CMAKE_BINARY_DIR}/page)
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS src/*)
add_custom_command(
  OUTPUT ${page}/main.js ${page}/main.css
  COMMAND ${modules}/.bin/esbuild ${CMAKE_CURRENT_SOURCE_DIR}/src/main.tsx --outdir=${page}
          --bundle --minify --format=esm --target=es2022 --log-level=warning
  DEPENDS ${page_sources} ${modules}/.package-lock.json
  COMMENT "Bundling the page")

set(files ${CMAKE_CURRENT_SOURCE_DIR}/index.html ${CMAKE_CURRENT_SOURCE_DIR}/icon.svg
          ${page}/main.js ${page}/main.css ${wasm}/core.wasm)
add_custom_command(
  OUTPUT ${page}/assets.cpp
  COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" -DOUTPUT=${page}/assets.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/embed_page.cmake
  DEPENDS ${files} ${PROJECT_SOURCE_DIR}/cmake/embed_page.cmake
  COMMENT "Embedding the page"
  VERBATIM)

add_library(sandlot_page STATIC ${page}/assets.cpp)
target_include_directories(sandlot_page PRIVATE ${PROJECT_SOURCE_DIR})
add_dependencies(sandlot_page sandlot_wasm)
