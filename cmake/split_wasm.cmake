# Makes two modules of the linked module INPUT, and shrinks each. extra.wasm gets the functions that
# only the RETIRED objects define, and those that only the exports matching EXTRA_EXPORTS can reach.
# core.wasm gets the rest, and placeholders for the others until the page loads them. OBJECTS are all
# that were linked, and NM lists an object's symbols.
set(features --enable-simd --enable-bulk-memory --enable-mutable-globals --enable-sign-ext
             --enable-nontrapping-float-to-int)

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

# The names of each `kind` of thing, "export" or "func", that these exports cannot reach.
function(unreached_by exports kind result)
  list(TRANSFORM exports REPLACE "(.+)" "{\"name\": \"root \\1\", \"export\": \"\\1\", \"root\": true}")
  list(JOIN exports "," roots)
  file(WRITE roots.json "[${roots}]")
  run(${WASM_METADCE} ${features} ${INPUT} -f roots.json -o reached.wasm)
  string(REGEX MATCHALL "unused: ${kind}\\$[^\n]+" lines "${output}")
  list(TRANSFORM lines REPLACE "^unused: ${kind}\\$(.+)\\$[0-9]+$" "\\1")
  set(${result} ${lines} PARENT_SCOPE)
endfunction()

list(REMOVE_ITEM OBJECTS ${RETIRED})
functions_in("${RETIRED}" retired)
functions_in("${OBJECTS}" current)
list(REMOVE_ITEM retired ${current})
unreached_by("" export exports)
list(FILTER exports EXCLUDE REGEX ${EXTRA_EXPORTS})
unreached_by("${exports}" func seldom)
string(JOIN "\n" names ${retired} ${seldom})
file(WRITE extra.txt ${names})

# Split first: the optimiser merges functions that are alike, whichever module they belong to.
run(${WASM_SPLIT} ${features} ${INPUT} --quiet --split-funcs @extra.txt
    -o1 ${FOLDER}/core.wasm -o2 ${FOLDER}/extra.wasm)
foreach(module core extra)
  # A second round finds a little more. A large function that is inlined into its one caller
  # compresses less well than the call.
  run(${WASM_OPT} ${features} ${FOLDER}/${module}.wasm -o ${FOLDER}/${module}.wasm
      --strip-producers --strip-target-features --low-memory-unused --zero-filled-memory
      -Oz -Oz --one-caller-inline-max-function-size 12)
endforeach()
