#include "adapters/desktop.hpp"

#include <X11/Xlib.h>

#include <cstdlib>

namespace takt::test {

bool shell(const std::string& command) { return std::system(command.c_str()) == 0; }

void take_focus_away() {
  Display* display = XOpenDisplay(nullptr);
  XSetInputFocus(display, None, RevertToNone, CurrentTime);
  XCloseDisplay(display);
}

}  // namespace takt::test
