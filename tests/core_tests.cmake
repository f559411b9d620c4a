# The tests that need only the core, which also run on other platforms.
set(takt_core_tests
  actions/actions_test.cpp actions/contexts_test.cpp actions/controllers_test.cpp
  actions/history_test.cpp actions/model_test.cpp
  actions/rebinding_test.cpp actions/triggers_test.cpp context/allocation_test.cpp
  context/context_test.cpp context/cues_test.cpp context/reset_test.cpp
  context/step_input_test.cpp frame/frames_test.cpp frame/pacer_test.cpp
  frame/smoothing_test.cpp input/blocking_test.cpp input/keyboard_test.cpp input/listener_test.cpp
  input/mouse_and_pads_test.cpp input/names_test.cpp input/touch_test.cpp
  input/views_test.cpp network/lockstep_test.cpp
  schedule/compaction_test.cpp schedule/loops_test.cpp schedule/model_test.cpp schedule/tasks_test.cpp schedule/timers_test.cpp
  schedule/wheel_test.cpp state/loading_test.cpp state/random_test.cpp
  state/saved_games_test.cpp state/snapshots_test.cpp state/types_test.cpp state/versions_test.cpp
  step/codec_test.cpp
  time/effects_test.cpp time/exactness_test.cpp time/helpers_test.cpp time/local_clocks_test.cpp)
