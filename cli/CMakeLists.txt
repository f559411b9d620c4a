# The demo's rules stand alone, for the tests and the benchmark.
add_library(takt_arena STATIC demo/arena.cpp)
takt_set_flags(takt_arena)
target_include_directories(takt_arena PUBLIC .)
target_link_libraries(takt_arena PUBLIC takt::takt)

takt_needs("the takt command" present CLI11 fmt libutf8proc takt::bindings takt::replay takt::trace
           takt::enet)
if(NOT present)
  return()
endif()

add_library(takt_commands STATIC
  app.cpp demo/demo.cpp demo/hud.cpp demo/menu.cpp demo/online.cpp demo/quick_save.cpp
  demo/scene.cpp demo/touch_controls.cpp headless.cpp input_file.cpp recordings.cpp saved_games.cpp viewer.cpp)
takt_set_flags(takt_commands)
target_include_directories(takt_commands PUBLIC ../src) # for support/files.hpp
target_link_libraries(takt_commands PUBLIC takt_arena takt::bindings takt::replay takt::trace fmt::fmt
                      takt::enet ${takt_target_libutf8proc})

takt_add_program(takt_command SOURCES main.cpp LINK takt_commands CLI11::CLI11)
set_target_properties(takt_command PROPERTIES OUTPUT_NAME takt
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                      INSTALL_RPATH "$ORIGIN/../${CMAKE_INSTALL_LIBDIR}")
include(utf8.cmake)
takt_use_utf8(takt_command)
target_compile_definitions(takt_command PRIVATE TAKT_VERSION="${PROJECT_VERSION}")

# Scripts are in the 5.1 dialect, whichever Lua takt::lua is for.
takt_needs("takt run" present takt_lua5_1_objects)
if(present)
  find_package(Threads REQUIRED)
  target_sources(takt_command PRIVATE run/run.cpp run/script_host.cpp run/script_view.cpp run/watchdog.cpp)
  get_target_property(lua takt_lua5_1_objects TAKT_LUA_TARGET)
  target_link_libraries(takt_command PRIVATE takt_lua5_1_objects ${lua} Threads::Threads)
else()
  target_sources(takt_command PRIVATE run/no_lua.cpp)
endif()

takt_needs("the takt command's window" present takt::sdl2 SDL2_ttf fontconfig)
if(present)
  target_sources(takt_commands PRIVATE window/sdl_canvas.cpp window/window.cpp)
  target_link_libraries(takt_commands PRIVATE takt::sdl2 ${takt_target_SDL2_ttf}
                        ${takt_target_fontconfig})
takt_needs("the takt command's inspector" present takt::inspector)
  if(present)
    target_sources(takt_commands PRIVATE window/imgui_sdl.cpp window/inspector_pane.cpp)
    target_link_libraries(takt_commands PRIVATE takt::inspector)
  else()
    target_sources(takt_commands PRIVATE window/no_inspector.cpp)
  endif()
else()
  target_sources(takt_commands PRIVATE window/no_window.cpp)
endif()

if(TAKT_INSTALL)
  install(TARGETS takt_command)
endif()
