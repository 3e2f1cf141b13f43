add_wasm_module(core room.cpp view.cpp tools.cpp people.cpp)
