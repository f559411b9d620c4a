takt_add_library(takt SOURCES
  actions/action_system.cpp actions/action_values.cpp actions/action_view.cpp actions/actions.cpp
  actions/binding.cpp actions/prompts.cpp actions/queries.cpp actions/rebinding.cpp
  actions/router.cpp actions/settings.cpp actions/setup.cpp actions/triggers.cpp
  context/context.cpp context/controls.cpp context/engine.cpp context/events.cpp
  context/frames.cpp context/local_clock.cpp
  context/network.cpp context/snapshots.cpp context/steps.cpp context/tasks.cpp context/time.cpp
  frame/accumulator.cpp frame/frame_driver.cpp frame/frame_history.cpp frame/pacer.cpp
  frame/smoother.cpp
  input/button_table.cpp input/event_queue.cpp input/input.cpp input/input_view.cpp
  input/layout.cpp input/names.cpp input/step_feed.cpp input/virtual_key.cpp
  network/lockstep.cpp network/outbox.cpp network/packet.cpp
  schedule/callback_pool.cpp schedule/due_list.cpp schedule/firing.cpp schedule/key_sort.cpp
  schedule/local_timers.cpp schedule/loops.cpp schedule/scheduler.cpp schedule/task_runner.cpp
  schedule/timer_groups.cpp schedule/timer_names.cpp schedule/timer_set.cpp schedule/timers.cpp
  schedule/wheel.cpp
  state/actions_part.cpp state/archive.cpp state/determinism.cpp state/hashing.cpp
  state/local_clocks_part.cpp state/state.cpp state/time_and_input_parts.cpp state/timers_part.cpp
  time/clock.cpp time/cooldown.cpp time/effects.cpp time/exact.cpp time/format.cpp
  time/game_clock.cpp time/local_clocks.cpp time/log.cpp time/stopwatch.cpp)
# Each folder is compiled as one unit. Those that a frame runs through share one, so that their
# calls can be inline.
set_target_properties(takt_takt PROPERTIES OUTPUT_NAME takt UNITY_BUILD ${TAKT_UNITY}
                      UNITY_BUILD_MODE GROUP)
get_target_property(sources takt_takt SOURCES)
foreach(source ${sources})
  cmake_path(GET source PARENT_PATH folder)
  string(REGEX REPLACE "actions|frame|input" context folder ${folder})
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
endforeach()

# It includes windows.h, whose macros must not reach the others.
set_source_files_properties(frame/pacer.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

takt_add_library(adapters NEEDS takt::takt SOURCES adapters/feeder.cpp adapters/key_codes.cpp)
takt_add_library(sdl2 NEEDS takt::adapters SDL2 SOURCES adapters/sdl2.cpp)
takt_add_library(sdl3 NEEDS takt::adapters SDL3 SOURCES adapters/sdl3.cpp)
takt_add_library(glfw NEEDS takt::adapters glfw3 SOURCES adapters/glfw.cpp)

takt_add_library(replay NEEDS takt::takt libxxhash SOURCES
  replay/format.cpp replay/inspect.cpp replay/player.cpp replay/reader.cpp replay/recorder.cpp
  replay/writer.cpp)
takt_add_library(bindings NEEDS takt::takt tomlplusplus SOURCES
  bindings/document.cpp bindings/files.cpp)

takt_add_library(console NEEDS takt::takt libutf8proc SOURCES
  console/line_editor.cpp console/text_console.cpp)

takt_add_library(trace NEEDS takt::takt nlohmann_json SOURCES inspector/trace.cpp)

set(TAKT_IMGUI imgui CACHE STRING "The Dear ImGui for takt::inspector: a target or a pkg-config name")
takt_add_library(inspector NEEDS takt::takt ${TAKT_IMGUI} SOURCES
  inspector/inspector.cpp inspector/sections.cpp inspector/timeline.cpp inspector/widgets.cpp)
add_subdirectory(lua)
