include(simulation/sources.cmake)
takt_add_library(takt SOURCES ${takt_simulation_sources}
  context/action_choices.cpp context/action_contexts.cpp context/action_definitions.cpp
  context/action_queries.cpp context/calls.cpp context/context.cpp context/core.cpp
  context/cue_board.cpp context/prediction.cpp
  context/determinism.cpp context/input.cpp context/jumps.cpp context/loader.cpp
  context/local_clock.cpp context/mod_side.cpp context/prompts.cpp context/rebinding.cpp
  context/saved_files.cpp context/state.cpp context/tasks.cpp context/time.cpp
  context/listening.cpp context/rumble.cpp context/whole_state.cpp
  frame/pacer.cpp
  frontend/accumulator.cpp frontend/action_relay.cpp frontend/binding_table.cpp
  frontend/device_state.cpp frontend/event_queue.cpp frontend/event_relay.cpp
  frontend/frame_driver.cpp frontend/frame_history.cpp frontend/frontend.cpp frontend/menus.cpp
  frontend/player_input.cpp frontend/pointers.cpp
  frontend/resolver.cpp frontend/router.cpp frontend/smoother.cpp
  frontend/controller_events.cpp frontend/rumble_mixer.cpp frontend/touch_screen.cpp
  frontend/step_aside.cpp frontend/step_feeding.cpp frontend/step_queue.cpp
  sources/network/connection.cpp sources/network/handshake.cpp sources/network/inquiry.cpp
  sources/network/introduction.cpp sources/network/membership.cpp sources/network/network_game.cpp
  sources/network/packet.cpp sources/network/packets_in_and_out.cpp sources/network/referee.cpp
  sources/network/roster.cpp sources/network/session.cpp sources/network/stream.cpp
  sources/network/test_link.cpp sources/network/timeline.cpp sources/network/turns.cpp)
# Each folder is compiled as one unit. Those that a frame runs through share one, so that their
# calls can be inline.
set_target_properties(takt_takt PROPERTIES OUTPUT_NAME takt UNITY_BUILD ${TAKT_UNITY}
                      UNITY_BUILD_MODE GROUP)
get_target_property(sources takt_takt SOURCES)
foreach(source ${sources})
  string(REGEX REPLACE "/.*" "" folder ${source})
  string(REGEX REPLACE "^(actions|context|frontend|input|simulation)$" frames folder ${folder})
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
endforeach()

# It includes windows.h, whose macros must not reach the others.
set_source_files_properties(frame/pacer.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

takt_add_library(adapters NEEDS takt::takt SOURCES adapters/feeder.cpp adapters/key_codes.cpp
  adapters/sdl_feeder.cpp)
takt_add_library(sdl2 NEEDS takt::adapters SDL2 SOURCES adapters/sdl2.cpp)
takt_add_library(sdl3 NEEDS takt::adapters SDL3 SOURCES adapters/sdl3.cpp)
takt_add_library(glfw NEEDS takt::adapters glfw3 SOURCES adapters/glfw.cpp)

takt_add_library(replay NEEDS takt::takt libxxhash SOURCES
  sources/replay/frame_playback.cpp sources/replay/inspect.cpp sources/replay/player.cpp
  sources/replay/reader.cpp sources/replay/record_file.cpp sources/replay/recorder.cpp
  sources/replay/step_playback.cpp sources/replay/version_1.cpp
  sources/replay/version_1_controls.cpp sources/replay/writer.cpp)
if(TARGET takt_replay)
  set_target_properties(takt_replay PROPERTIES UNITY_BUILD ${TAKT_UNITY} UNITY_BUILD_BATCH_SIZE 0)
endif()
takt_add_library(enet NEEDS takt::takt libenet libsodium SOURCES
  enet/guest.cpp enet/host.cpp enet/seal.cpp enet/socket.cpp)
if(TARGET takt_enet)
  set_target_properties(takt_enet PROPERTIES UNITY_BUILD ${TAKT_UNITY} UNITY_BUILD_BATCH_SIZE 0)
endif()
takt_add_library(bindings NEEDS takt::takt tomlplusplus SOURCES
  bindings/document.cpp bindings/files.cpp)

takt_add_library(console NEEDS takt::takt libutf8proc SOURCES
  console/line_editor.cpp console/text_console.cpp)

takt_add_library(trace NEEDS takt::takt nlohmann_json SOURCES inspector/trace.cpp)

set(TAKT_IMGUI imgui CACHE STRING "The Dear ImGui for takt::inspector: a target or a pkg-config name")
takt_add_library(inspector NEEDS takt::takt ${TAKT_IMGUI} SOURCES
  inspector/inspector.cpp inspector/sections.cpp inspector/state_view.cpp
  inspector/timeline.cpp inspector/widgets.cpp)
add_subdirectory(lua)
