// Run under Weston. With an argument it has a keyboard, and waits for Space; without, it has none.

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <cstdio>
#include <takt/adapters/glfw.hpp>
#include <takt/takt.hpp>

int main(int argc, char** /*argv*/) {
  const bool has_keyboard = argc > 1;
  if (glfwInit() != GLFW_TRUE) return 1;
  std::printf("%s\n", glfwGetVersionString());
  glfwWindowHint(GLFW_VISIBLE, has_keyboard ? GLFW_TRUE : GLFW_FALSE);
  GLFWwindow* window = glfwCreateWindow(400, 300, "takt", nullptr, nullptr);
  if (!window) return 1;
  glfwMakeContextCurrent(window);
  takt::Context ctx;
  {
    takt::glfw::Adapter adapter{ctx.events, window};
    do {
      if (has_keyboard) glfwSwapBuffers(window);  // Wayland shows only a window that has drawn
      adapter.poll();
      ctx.tick();
    } while (has_keyboard && !ctx.pressed(takt::Key::Space));
  }
  std::printf("the key at W is %s\n", ctx.events.layout().prompt(takt::Key::W).c_str());
  glfwTerminate();
}
