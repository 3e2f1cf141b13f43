add_wasm_module(probe probe.cpp)
