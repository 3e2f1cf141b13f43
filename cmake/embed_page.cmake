# Writes OUTPUT, a C++ file that holds each of FILES, plain and compressed. See server/web/assets.hpp.
function(as_literal path result)
  file(READ ${path} hex HEX)
  file(SIZE ${path} size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  set(${result} "{\"${escaped}\", ${size}}" PARENT_SCOPE)
endfunction()

set(rows "")
set(hashes "")
foreach(path IN LISTS FILES)
  cmake_path(GET path FILENAME name)
  file(SHA256 ${path} hash)
  string(APPEND hashes ${hash})
  # Browsers take only gzip over plain http, and zopfli writes the smallest.
  execute_process(COMMAND ${ZOPFLI} --i10 -c ${path} OUTPUT_FILE ${OUTPUT}.gz COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND ${BROTLI} -c ${path} OUTPUT_FILE ${OUTPUT}.br COMMAND_ERROR_IS_FATAL ANY)
  as_literal(${path} plain)
  as_literal(${OUTPUT}.gz gzipped)
  as_literal(${OUTPUT}.br brotli)
  string(APPEND rows "    {\"${name}\", ${plain}, ${gzipped}, ${brotli}},\n")
endforeach()
file(REMOVE ${OUTPUT}.gz ${OUTPUT}.br)
string(SHA256 build ${hashes})
string(SUBSTRING ${build} 0 12 build)

file(WRITE ${OUTPUT} "#include \"server/web/assets.hpp\"
namespace sandlot {
static constexpr Asset assets[] = {
${rows}};
std::span<const Asset> page_assets() { return assets; }
std::string_view page_build() { return \"${build}\"; }
}
")
