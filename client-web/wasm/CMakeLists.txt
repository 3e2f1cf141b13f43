add_wasm_module(core room.cpp view.cpp tools.cpp past.cpp people.cpp)
