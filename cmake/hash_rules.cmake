# Writes OUTPUT, a header with a hash of FILES that ignores their comments and spacing.
set(code "")
foreach(path IN LISTS FILES)
  file(READ ${path} text)
  string(REGEX REPLACE "//[^\n]*" "" text "${text}")
  string(REGEX REPLACE "[ \t\r\n]" "" text "${text}")
  string(APPEND code "${text}")
endforeach()
string(SHA256 hash "${code}")
string(SUBSTRING ${hash} 0 16 hash)
file(WRITE ${OUTPUT} "#pragma once
namespace sandlot::generated {
inline constexpr unsigned long long rules_hash = 0x${hash};
}
")
