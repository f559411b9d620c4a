takt_add_program(example_server SOURCES server.cpp LINK takt::takt)

takt_needs("the SDL2 examples" present takt::sdl2)
if(present)
  takt_add_program(example_smallest SOURCES smallest.cpp LINK takt::sdl2)
  takt_add_program(example_no_fixed_step SOURCES no_fixed_step.cpp LINK takt::sdl2)
endif()

takt_needs("the network example" present takt_commands CLI11 libenet)
if(present)
  takt_add_program(example_lockstep SOURCES lockstep.cpp
    LINK takt_commands CLI11::CLI11 ${takt_target_libenet})
endif()
