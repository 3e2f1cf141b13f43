# Each is also a test: a short run from its seeds, which goes the same way every time.
add_library(fuzz_main OBJECT main.cpp)
target_link_libraries(fuzz_main PUBLIC sandlot_room powder_files)
foreach(target client_messages delta headers pack powder_save replay scene server_messages world_file)
  add_executable(fuzz_${target} ${target}.cpp)
  target_link_libraries(fuzz_${target} PRIVATE fuzz_main)
  target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
  add_test(NAME fuzz/${target} COMMAND sh -c
    "rm -rf short/${target} && mkdir -p short/${target} && ./fuzz_${target} -seed=1 -runs=2000 -timeout=60 short/${target}")
endforeach()
target_sources(fuzz_headers PRIVATE ${PROJECT_SOURCE_DIR}/server/web/proxies.cpp)
