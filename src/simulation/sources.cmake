# The simulation and all that it rests on. Its tests are built from these alone, with no frontend.
set(takt_simulation_sources
  actions/action_values.cpp actions/action_view.cpp actions/binding.cpp actions/catalog.cpp
  actions/gates.cpp actions/settings.cpp actions/settings_table.cpp actions/triggers.cpp
  actions/sequences.cpp actions/sequence_text.cpp
  input/button_table.cpp input/input_view.cpp input/layout.cpp input/names.cpp
  input/virtual_key.cpp
  schedule/callback_pool.cpp schedule/compaction.cpp schedule/due_list.cpp schedule/firing.cpp
  schedule/key_sort.cpp schedule/local_timers.cpp schedule/loops.cpp schedule/ownership.cpp
  schedule/scheduler.cpp schedule/task_runner.cpp
  schedule/timer_groups.cpp schedule/timer_names.cpp schedule/timer_set.cpp schedule/timers.cpp
  schedule/wheel.cpp
  simulation/actions_part.cpp simulation/actions_part_version_1.cpp simulation/input_fields.cpp
  simulation/local_clocks_part.cpp simulation/simulated_input.cpp simulation/simulation.cpp
  simulation/time_and_input_parts.cpp simulation/timers_part.cpp
  state/archive.cpp state/hashing.cpp state/helper_fields.cpp state/random.cpp state/saved_game.cpp
  state/shapes.cpp state/tree.cpp state/tree_differences.cpp state/twister_text.cpp
  state/typed_values.cpp
  step/codec_reader.cpp step/codec_writer.cpp step/input.cpp step/names.cpp step/validation.cpp
  support/files.cpp support/log.cpp support/names.cpp
  time/clock.cpp time/cooldown.cpp time/effects.cpp time/exact.cpp time/format.cpp
  time/game_clock.cpp time/local_clocks.cpp time/stopwatch.cpp)
