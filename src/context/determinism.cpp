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

Problem difference(const Context& ctx, const Step& expected) {
  const std::vector<PartHash> hashes = ctx.state.hashes();
  const auto [own, theirs] =
      std::mismatch(hashes.begin(), hashes.end(), expected.hashes.begin(), expected.hashes.end());
  if (own == hashes.end() && theirs == expected.hashes.end()) return std::nullopt;
  return std::string("the part ")
      .append(own != hashes.end() ? own->name : theirs->name)
      .append(" differs");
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

std::size_t repeat(const DeterminismCheck& check, const Run& run, const std::vector<Step>& steps,
                   KeptValues& kept, Problem& problem) {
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
    if (!problem) problem = difference(ctx, steps[done]);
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
    for (; done < check.steps; ++done) {
      if (check.play) check.play(ctx, done + 1);
      unpause(ctx);
      ctx.tick([&] {
        game();
        steps.push_back({ctx.step_input(), ctx.state.hashes()});
      });
      if (problem) return report("by hand", done, *problem);
    }
  }
  for (const Run& run : runs) {
    if (run.rolls_back && !check.rolls_back) continue;
    const std::size_t done = repeat(check, run, steps, kept, problem);
    if (problem) return report(run.name, done, *problem);
  }
  return std::nullopt;
}

}  // namespace takt
