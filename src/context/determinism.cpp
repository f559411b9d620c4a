#include "takt/state/determinism.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "context/core.hpp"

namespace takt {
namespace {

struct Step {
  StepInput input;
  std::vector<PartHash> hashes;
  Bytes state;  // for naming a field, while there is room
};
constexpr std::size_t room_for_states = 64 << 20;

Bytes described(detail::Core& core) {
  std::span<const std::uint8_t> bytes;
  core.write_saved_game(detail::Core::Purpose::Looking, bytes);
  return {bytes.begin(), bytes.end()};
}

// Where a run has first differed from the one by hand.
struct Difference {
  std::string part;
  Bytes state;
};

struct Run {
  const char* name;
  double frame;
  bool stalls = false;
  double fast_forward = 1;
  bool rolls_back = false;
};

constexpr std::array runs{Run{"at 30 frames a second", 1.0 / 30},
                          Run{"at 59.94 frames a second", 1 / 59.94},
                          Run{"at 144 frames a second", 1.0 / 144},
                          Run{"with stalls", 1.0 / 60, true},
                          Run{"under fast-forward", 1.0 / 60, false, 7.5},
                          Run{"with a rollback on every step", 1.0 / 60, false, 1, true}};

// By step from 1, after those of the setup.
using KeptValues = std::map<std::size_t, std::vector<Bytes>>;

// A source of the kind `Base` that gives every run the values which the first one kept.
template <class Base>
class Keeper final : public Base, public Observer {
 public:
  template <class... Arguments>
  Keeper(KeptValues& values, const std::size_t& done, Arguments&... arguments)
      : Base(arguments...), values_(values), done_(done) {}

  void before_step(const StepInput& /*input*/) override { step_ = done_ + 1, next_ = 0; }
  void supply_reading(Reading reading, Bytes& value) override {
    if (reading != Reading::Kept) return;
    std::vector<Bytes>& kept = values_[step_];
    if (next_ == kept.size()) kept.push_back(value);
    value = kept[next_++];
  }

 private:
  KeptValues& values_;
  const std::size_t& done_;
  std::size_t step_ = 0;
  std::size_t next_ = 0;
};

template <class Base>
void attach(detail::Core& core, Keeper<Base>& keeper) {
  core.observers.add(keeper);
  core.set_source(&keeper);
}

using Problem = std::optional<std::string>;

std::optional<Difference> difference(detail::Core& core, const Step& expected) {
  const std::vector<PartHash> hashes = core.state.hashes();
  const auto [own, theirs] =
      std::mismatch(hashes.begin(), hashes.end(), expected.hashes.begin(), expected.hashes.end());
  if (own == hashes.end() && theirs == expected.hashes.end()) return std::nullopt;
  return Difference{own != hashes.end() ? own->name : theirs->name, described(core)};
}

// What the context logs is a problem too: a part that cannot be saved, or a step that is refused.
Options options_for(Problem& problem) {
  return {.log = [&problem](std::string_view line) {
    if (!problem) problem = line;
  }};
}

// A pause is the frontend's, and would only keep the steps from running.
void unpause(Context& ctx) {
  ctx.time.resume_all();
  ctx.time.set_manual_stepping(false);
}

// Calls `look(core, index)` at the end of each step, until it gives false or there is a problem.
// Gives the number of steps that were done before that.
template <class Look>
std::size_t repeat(const DeterminismCheck& check, const Run& run, const std::vector<Step>& steps,
                   KeptValues& kept, Problem& problem, Look look) {
  std::size_t done = 0;
  std::optional<Keeper<detail::LiveSource>> setup;  // both outlive the context
  std::optional<Keeper<detail::GivenSource>> source;
  Context ctx(options_for(problem));
  detail::Core& core = detail::Core::of(ctx);
  attach(core, setup.emplace(kept, done, core.frontend.input, core.simulation.input));
  const std::function<void()> game = check.make_game(ctx);
  attach(core, source.emplace(kept, done, core.log));
  const auto step = [&] {
    game();
    if (!problem && !look(core, done)) problem = "";
    if (!problem) ++done;
  };
  source->next = [&] { return done < steps.size() && !problem ? &steps[done].input : nullptr; };
  Snapshot before;
  for (std::uint64_t frame = 1; done < steps.size() && !problem; ++frame) {
    unpause(ctx);
    ctx.time.set_fast_forward(run.fast_forward);
    if (run.rolls_back) {
      if (!ctx.save(before).error() && ctx.step(steps[done].input, game) &&
          !ctx.restore(before).error())
        ctx.step(steps[done].input, step);
    } else {
      ctx.advance(run.stalls && frame % 7 == 0 ? 1.3 : run.frame, step);
    }
  }
  return done;
}

// The first run's state is made again if there was no room for it.
std::string describe(const DeterminismCheck& check, const std::vector<Step>& steps,
                     std::size_t index, KeptValues& kept, Difference found) {
  Bytes expected = steps[index].state;
  Problem ignored;
  if (expected.empty()) {
    repeat(check, {"", 1.0 / 60}, steps, kept, ignored, [&](detail::Core& core, std::size_t at) {
      if (at == index) expected = described(core);
      return at < index;
    });
  }
  const std::vector<std::string> lines =
      StateTree(std::move(expected)).differences(StateTree(std::move(found.state)), 1, found.part);
  return "the part " + found.part + " differs" + (lines.empty() ? "" : " at " + lines[0]);
}

}  // namespace

std::optional<std::string> check_determinism(const DeterminismCheck& check) {
  const auto report = [](std::string_view run, std::size_t done, const std::string& problem) {
    return std::string(run)
        .append(", in step ")
        .append(std::to_string(done + 1))
        .append(": ")
        .append(problem);
  };
  Problem problem;
  std::vector<Step> steps;
  KeptValues kept;
  {
    std::size_t done = 0;
    std::optional<Keeper<detail::LiveSource>> source;
    Context ctx(options_for(problem));
    detail::Core& core = detail::Core::of(ctx);
    attach(core, source.emplace(kept, done, core.frontend.input, core.simulation.input));
    const std::function<void()> game = check.make_game(ctx);
    for (std::size_t held = 0; done < check.steps; ++done) {
      if (check.play) check.play(ctx, done + 1);
      unpause(ctx);
      ctx.tick([&] {
        game();
        steps.push_back({ctx.step_input(), ctx.state.hashes(),
                         held < room_for_states ? described(core) : Bytes()});
        held += steps.back().state.size();
      });
      if (problem) return report("by hand", done, *problem);
    }
  }
  for (const Run& run : runs) {
    if (run.rolls_back && !check.rolls_back) continue;
    std::optional<Difference> found;
    const std::size_t done =
        repeat(check, run, steps, kept, problem, [&](detail::Core& core, std::size_t index) {
          return !(found = difference(core, steps[index]));
        });
    if (found) problem = describe(check, steps, done, kept, std::move(*found));
    if (problem) return report(run.name, done, *problem);
  }
  return std::nullopt;
}

}  // namespace takt
