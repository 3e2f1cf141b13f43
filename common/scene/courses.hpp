// The courses that are built in, from the first lesson to the hardest. tests/courses has a solution
// of each.
#pragma once

#include "common/scene/starters.hpp"

namespace sandlot {

inline constexpr Size course_size{480, 200};

std::span<const Starter> built_in_courses();
// Null if there is none of that name.
const Starter* find_course(std::string_view name);

// With a run ready.
Snapshot course_snapshot(const Starter& course);
// As key_of_course() gives it.
Checksum key_of(const Starter& course);

}  // namespace sandlot
