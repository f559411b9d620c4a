takt_needs("the benchmark" present fmt takt_arena)
if(present)
  takt_add_program(takt_bench SOURCES frames.cpp main.cpp table.cpp timers.cpp
                   LINK takt::takt takt_arena fmt::fmt)
endif()
