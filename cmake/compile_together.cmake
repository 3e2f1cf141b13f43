# Adds the files that match the patterns to a target, as one unit. Our libraries' headers take far
# longer to compile than our use of them, and one rule can then be inlined into another. Names in
# unnamed namespaces must therefore differ within a unit.
function(compile_together target unit)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  target_sources(${target} PRIVATE ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${unit})
endfunction()
