#pragma once

#include <string>

namespace takt::test {

/// Whether the shell command succeeded.
bool shell(const std::string& command);
/// Gives the keyboard to no window at all.
void take_focus_away();

}  // namespace takt::test
