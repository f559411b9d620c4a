takt_add_program(example_server SOURCES server.cpp LINK takt::takt)

takt_needs("the SDL2 examples" present takt::sdl2 SDL2)
# On Windows SDL.h renames main, and SDL2main has the real one. It must come before SDL2.
set(sdl2 $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> takt::sdl2)
if(present)
  takt_add_program(example_smallest SOURCES smallest.cpp LINK ${sdl2})
  takt_add_program(example_no_fixed_step SOURCES no_fixed_step.cpp LINK ${sdl2})
endif()

takt_needs("the fighter" present takt::sdl2 takt::enet)
if(present)
  takt_add_program(example_fighter SOURCES fighter/main.cpp LINK ${sdl2} takt::enet)
endif()
