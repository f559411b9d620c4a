#pragma once

// Catching what the game's code throws. It is inline, so it goes by the game's compiler flags and
// not the library's.

#include <exception>
#include <string>

namespace takt::detail {

/// Gives what `function()` gives or, if that throws, what `on_failure()` gives inside the handler.
template <class Function, class OnFailure>
auto attempt(Function&& function, [[maybe_unused]] OnFailure on_failure) -> decltype(function()) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
  try {
    return function();
  } catch (...) {
    return on_failure();
  }
#else
  return function();
#endif
}

/// Inside a handler. As a template, it is compiled only where it is used.
template <class Text = std::string>
Text describe_exception() {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
  try {
    throw;
  } catch (const std::exception& error) {
    return error.what();
  } catch (...) {  // NOLINT(bugprone-empty-catch): it is described below
  }
#endif
  return "an exception that is no std::exception";
}

}  // namespace takt::detail
