# How Emscripten builds a module: a bare .wasm file with SIMD, and no JavaScript of its own.
# Without bulk memory, memcpy is a slow loop. Every browser that has SIMD has these other features too.
set(wasm_features -msimd128 -mbulk-memory -msign-ext -mnontrapping-fptoint)
add_compile_options(${wasm_features} -fno-c++-static-destructors -fno-exceptions -fno-rtti $<$<CONFIG:Release>:-O3>)
# With -Os or -Oz, Emscripten 3.1.6 would otherwise inline nothing, not even an accessor.
add_compile_options(-finline-functions)

# Linking with -Oz only shrinks what the compiler has made, and costs no speed.
function(add_wasm_module name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE sandlot_common)
  target_link_options(${name} PRIVATE
    "$<$<CONFIG:Release>:-Oz>" -sMALLOC=emmalloc
    ${wasm_features} --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sFILESYSTEM=0
    -sTOTAL_STACK=1048576 -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0)
  set_target_properties(${name} PROPERTIES
    SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
endfunction()
