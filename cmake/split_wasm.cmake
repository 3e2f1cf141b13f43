# Makes two modules of the linked module INPUT, and shrinks each. extra.wasm gets the functions that
# only the EXTRA_OBJECTS define, those that match EXTRA_FUNCTIONS, the exports that match
# EXTRA_EXPORTS, and whatever only all those can reach. core.wasm gets the rest, and placeholders for
# the others until the page loads them. OBJECTS are all that were linked, and NM lists an object's
# symbols.
set(features --enable-simd --enable-bulk-memory --enable-mutable-globals --enable-sign-ext
             --enable-nontrapping-float-to-int)

function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY OUTPUT_VARIABLE output)
  set(output ${output} PARENT_SCOPE)
endfunction()

# `kinds` are the letters of nm.
function(functions_in objects kinds result)
  run(${NM} --defined-only --format=posix ${objects})
  string(REGEX MATCHALL "[^\n ]+ [${kinds}] " lines "${output}")
  list(TRANSFORM lines REPLACE " . $" "")
  set(${result} ${lines} PARENT_SCOPE)
endfunction()

# The names of each `kind` of thing, "export" or "func", that these exports of a module cannot reach.
function(unreached_by module exports kind result)
  list(TRANSFORM exports REPLACE "(.+)" "{\"name\": \"root \\1\", \"export\": \"\\1\", \"root\": true}")
  list(JOIN exports "," roots)
  file(WRITE roots.json "[${roots}]")
  run(${WASM_METADCE} ${features} ${module} -f roots.json -o reached.wasm)
  string(REGEX MATCHALL "unused: ${kind}\\$[^\n]+" lines "${output}")
  list(TRANSFORM lines REPLACE "^unused: ${kind}\\$(.+)\\$[0-9]+$" "\\1")
  set(${result} ${lines} PARENT_SCOPE)
endfunction()

list(REMOVE_ITEM OBJECTS ${EXTRA_OBJECTS})
# The linker may take an inline function that all share from one of these objects, and that copy may
# call others which only this object has. So inline functions go only by what reaches them.
functions_in("${EXTRA_OBJECTS}" Tt set_aside)
functions_in("${OBJECTS}" TtW current)
list(REMOVE_ITEM set_aside ${current})
unreached_by(${INPUT} "" export exports)
list(FILTER exports EXCLUDE REGEX ${EXTRA_EXPORTS})
list(FILTER current INCLUDE REGEX ${EXTRA_FUNCTIONS})
list(APPEND set_aside ${current})
# A function in the table counts as reached, so a trial split takes those out first.
string(JOIN "\n" names ${set_aside})
file(WRITE extra.txt ${names})
run(${WASM_SPLIT} ${features} ${INPUT} --quiet -g --split-funcs @extra.txt -o1 trial.wasm -o2 unused.wasm)
unreached_by(trial.wasm "${exports}" func seldom)
string(JOIN "\n" names ${set_aside} ${seldom})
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
