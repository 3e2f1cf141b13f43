add_wasm_module(core bridge.cpp)
