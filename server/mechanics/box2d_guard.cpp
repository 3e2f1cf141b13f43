#include "server/mechanics/box2d_guard.hpp"

#include <box2d/box2d.h>
#include <spdlog/spdlog.h>

#include <csetjmp>
#include <mutex>

namespace sandlot {
namespace {

// Where a failed assertion goes on from, while this thread is in run_box2d().
thread_local std::jmp_buf* way_out = nullptr;

void make_first_contact() {
  b2World world({0, 0});
  b2BodyDef definition;
  definition.type = b2_dynamicBody;
  b2CircleShape ball;
  ball.m_radius = 1;
  for (int i = 0; i < 2; ++i) world.CreateBody(&definition)->CreateFixture(&ball, 1);
  world.Step(0, 1, 1);
}

}  // namespace

bool run_box2d(const std::function<void()>& work) {
  static std::once_flag table_filled;
  std::call_once(table_filled, make_first_contact);

  struct Guard {
    ~Guard() { way_out = nullptr; }
    std::jmp_buf here;
  } guard;
  if (setjmp(guard.here) != 0) return false;
  way_out = &guard.here;
  work();
  return true;
}

}  // namespace sandlot

// The C library's assert() calls this, and a program's own takes the place of the library's. It
// jumps because it cannot throw: its callers are compiled to expect no exception.
extern "C" [[gnu::noreturn]] void __assert_fail(const char* assertion, const char* file,
                                                unsigned line, const char* /*function*/) noexcept {
  spdlog::error("{}:{}: the assertion {} failed", file, line, assertion);
  if (sandlot::way_out != nullptr) std::longjmp(*sandlot::way_out, 1);
  std::abort();
}
