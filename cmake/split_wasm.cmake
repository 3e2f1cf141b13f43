# Makes two modules of the linked module INPUT, and shrinks each. The functions that only the RETIRED
# objects define go to retired.wasm, and the rest to core.wasm, where placeholders stand for them until
# the page loads the other. OBJECTS are all that were linked, and NM lists an object's symbols.
function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY OUTPUT_VARIABLE output)
  set(output ${output} PARENT_SCOPE)
endfunction()

function(functions_in objects result)
  run(${NM} --defined-only --format=posix ${objects})
  string(REGEX MATCHALL "[^\n ]+ [TtW] " lines "${output}")
  list(TRANSFORM lines REPLACE " . $" "")
  set(${result} ${lines} PARENT_SCOPE)
endfunction()

list(REMOVE_ITEM OBJECTS ${RETIRED})
functions_in("${RETIRED}" retired)
functions_in("${OBJECTS}" current)
list(REMOVE_ITEM retired ${current})
list(JOIN retired "\n" names)
file(WRITE retired.txt ${names})

set(features --enable-simd --enable-bulk-memory --enable-mutable-globals)
# Split first: the optimiser merges functions that are alike, whichever module they belong to.
run(${WASM_SPLIT} ${features} ${INPUT} --quiet --split-funcs @retired.txt
    -o1 ${FOLDER}/core.wasm -o2 ${FOLDER}/retired.wasm)
foreach(module core retired)
  # A second round finds a little more. A large function that is inlined into its one caller
  # compresses less well than the call.
  run(${WASM_OPT} ${features} ${FOLDER}/${module}.wasm -o ${FOLDER}/${module}.wasm
      --strip-producers --strip-target-features --low-memory-unused --zero-filled-memory
      -Oz -Oz --one-caller-inline-max-function-size 12)
endforeach()
