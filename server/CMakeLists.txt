find_package(Threads REQUIRED)
# Linked statically, so that the image and the packages need no Boost at run time.
set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS url)
find_package(BZip2 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(GIF REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL 3 REQUIRED)
find_package(PNG REQUIRED)
find_package(spdlog REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libraries REQUIRED IMPORTED_TARGET
  libbson-1.0 libpq libsodium libutf8proc libzstd minizip prometheus-cpp-core sqlite3)

find_package(box2d 2.4 REQUIRED)
add_library(sandlot_mechanics STATIC)
compile_together(sandlot_mechanics mechanics mechanics/*.cpp)
target_link_libraries(sandlot_mechanics PUBLIC sandlot_common PRIVATE box2d::box2d spdlog::spdlog)

add_library(sandlot_png STATIC)
compile_together(sandlot_png png pictures/*.cpp)
target_link_libraries(sandlot_png PUBLIC sandlot_common PRIVATE PNG::PNG)

if(NOT SANDLOT_SANITIZE)
  add_executable(draw_starters tools/draw_starters.cpp)
  target_link_libraries(draw_starters PRIVATE sandlot_mechanics sandlot_png)
  set(pictures ${CMAKE_BINARY_DIR}/page/starter_pictures.cpp)
  add_custom_command(OUTPUT ${pictures} COMMAND draw_starters ${pictures} DEPENDS draw_starters
    COMMENT "Drawing the starters")
  add_library(sandlot_starter_pictures STATIC ${pictures})
endif()
target_include_directories(sandlot_starter_pictures PRIVATE ${PROJECT_SOURCE_DIR})

# Rooms and their store, which have no sockets, so that the tests can run them on a simulated network.
add_library(sandlot_room STATIC)
compile_together(sandlot_room room *.cpp access/*.cpp host/*.cpp room/*.cpp store/*.cpp)
compile_together(sandlot_room formats formats/*.cpp)
target_link_libraries(sandlot_room
  PUBLIC sandlot_common sandlot_mechanics sandlot_png Threads::Threads
  PRIVATE Boost::url BZip2::BZip2 GIF::GIF PkgConfig::libraries nlohmann_json::nlohmann_json spdlog::spdlog
    tomlplusplus::tomlplusplus)

add_executable(sandlot)
compile_together(sandlot net net/*.cpp)
compile_together(sandlot front bots/*.cpp cli/*.cpp web/*.cpp)
target_compile_definitions(sandlot PRIVATE SANDLOT_VERSION="${PROJECT_VERSION}")
target_link_libraries(sandlot PRIVATE
  sandlot_room sandlot_page sandlot_starter_pictures Boost::headers CLI11::CLI11 nlohmann_json::nlohmann_json
  OpenSSL::SSL spdlog::spdlog)
set_target_properties(sandlot PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})

# The tarball brings its libraries. An RPATH, unlike a RUNPATH, finds those that they need too.
set_target_properties(sandlot PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/sandlot")
target_link_options(sandlot PRIVATE LINKER:--disable-new-dtags LINKER:-z,relro,-z,now)
install(TARGETS sandlot)
