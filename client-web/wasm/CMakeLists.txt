add_wasm_module(core past.cpp people.cpp room.cpp tools.cpp view.cpp)
set_target_properties(core PROPERTIES UNITY_BUILD ON)
