file(GLOB bridge_sources CONFIGURE_DEPENDS *.cpp)
add_wasm_module(core ${bridge_sources})
set_target_properties(core PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(core PRIVATE -Oz)
# Further rounds of shrinking take another 2% off the download.
target_link_options(core PRIVATE "$<$<CONFIG:Release>:-sBINARYEN_EXTRA_PASSES=-Oz,--converge>")
