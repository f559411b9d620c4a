takt_needs("the benchmark" present fmt takt_arena takt::replay takt::console)
if(present)
  add_library(takt_bench_table STATIC table.cpp)
  takt_set_flags(takt_bench_table)
  target_link_libraries(takt_bench_table PUBLIC fmt::fmt)
  takt_add_program(takt_bench
    SOURCES features.cpp frames.cpp main.cpp network.cpp shapes.cpp steadiness.cpp timers.cpp
    LINK takt_bench_table takt_arena takt::replay takt::console)
  target_include_directories(takt_bench PRIVATE ../tests)

  find_path(TAKT_ASIO asio/steady_timer.hpp)
  if(TAKT_ASIO)
    add_library(asio INTERFACE IMPORTED)
    target_include_directories(asio INTERFACE ${TAKT_ASIO})
  endif()
  takt_needs("the benchmark against event loops" present libuv libevent_core asio)
  if(present)
    takt_add_program(takt_bench_loops SOURCES event_loops.cpp LINK takt_bench_table takt::takt
      ${takt_target_libuv} ${takt_target_libevent_core} ${takt_target_asio})
    add_dependencies(takt_bench takt_bench_loops)
  endif()

  takt_needs("the benchmark of state" present cereal)
  if(present)
    takt_add_program(takt_bench_state SOURCES state.cpp LINK takt_bench_table takt::replay cereal::cereal)
    add_dependencies(takt_bench takt_bench_state)
  endif()

  takt_needs("the pacer's benchmark" present SDL3)
  if(present)
    takt_add_program(takt_bench_pacer SOURCES pacer.cpp LINK takt_bench_table takt::takt SDL3::SDL3)
    add_dependencies(takt_bench takt_bench_pacer)
  endif()

  # Two Luas cannot share a process, so each has a program of its own.
  get_property(luas GLOBAL PROPERTY TAKT_LUAS)
  foreach(lua ${luas})
    string(MAKE_C_IDENTIFIER ${lua} id)
    get_target_property(library takt_${id}_objects TAKT_LUA_TARGET)
    takt_add_program(takt_bench_${id} SOURCES lua.cpp
                     LINK takt_bench_table takt_${id}_objects ${library})
    target_compile_definitions(takt_bench_${id} PRIVATE TAKT_LUA_NAME="${lua}")
    add_dependencies(takt_bench takt_bench_${id})
  endforeach()
endif()
