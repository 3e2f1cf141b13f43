// Makes Box2D safe to call from many rooms of one process.
//
// Box2D fills a global table at its first contact, with no lock. And Debian builds it with its
// assertions on, so that one odd pile in one room would abort the server.
#pragma once

#include <functional>

namespace sandlot {

// Runs `work`, and returns false if an assertion failed in it. It is then left at that point, with
// no destructor run, and the Box2D objects that it was using must not be touched again.
bool run_box2d(const std::function<void()>& work);

}  // namespace sandlot
