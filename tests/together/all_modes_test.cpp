// One player's session through every mode, in a seeded order. Only their own calls change their
// choices, every press ends exactly once, and nothing is held when all their keys are up.

#include <map>

#include "replay/recording.hpp"
#include "together/shooter.hpp"

namespace takt::test {
namespace {

constexpr std::array keys{Key::Space, Key::J, Key::W, Key::D, Key::X, Key::Escape};

/// Follows the presses of one view by their edges alone.
class Ledger {
 public:
  void look(const Context& ctx, const PlayerActions& player) {
    for (const Action action : ctx.actions.all()) {
      if (ctx.in_step() && ctx.actions.context(action) == "menu") continue;
      const bool is_on = player.progress(action) == 1;
      const auto [place, is_first] = on_.try_emplace(action.id, is_on);
      const bool was_on = std::exchange(place->second, is_on);
      if (is_first) continue;
      const int ends = player.press_count(action) + int{was_on} - int{is_on};
      const int shown = int{player.released(action)} + int{player.cancelled(action)};
      EXPECT_TRUE(shown <= ends && (shown > 0) == (ends > 0))
          << ctx.actions.name(action) << (ctx.in_step() ? " in a step: " : " in a frame: ") << ends;
      presses += player.press_count(action);
    }
  }
  /// A jump has put the view at another moment.
  void start_again() { on_.clear(); }

  int presses = 0;

 private:
  std::map<std::uint16_t, bool> on_;
};

class Session {
 public:
  Session(std::uint64_t seed, const Options& options, const fs::path& friends_recording)
      : dice_(seed), ctx_(options), options_(options) {
    if (!friends_recording.empty()) player_.emplace(ctx_, friends_recording);
    game_.emplace(ctx_);
    game_->also = [this] { step(); };
    choices_ = choices();
  }
  Session(Session&&) = delete;

  void record_to(const fs::path& file) { recorder_.emplace(ctx_, file); }

  /// Gives how many presses both views have seen.
  int play(int frames) {
    for (int i = 0; i < frames && !testing::Test::HasFailure(); ++i) {
      SCOPED_TRACE("frame " + std::to_string(i));
      use_devices();
      if (dice_.one_in(15)) choose();
      if (dice_.one_in(15)) cover();
      if (dice_.one_in(25) && !recorder_) change_mode();
      frame(dice_.between(0, 0.03));
      if (dice_.one_in(100)) let_go_of_everything();
    }
    let_go_of_everything();
    return std::min(frames_.presses, steps_.presses);
  }

 private:
  [[nodiscard]] std::string choices() const {
    std::string text = std::to_string(ctx_.actions.timing_scale());
    for (const Action action : ctx_.actions.all()) {
      for (const Binding& binding : ctx_.actions.bindings(action)) text += to_string(binding) + ",";
      for (const SettingField& field : setting_fields())
        text += std::to_string(field.get(ctx_.actions.settings(action)));
    }
    return text;
  }

  void frame(double seconds) {
    const bool had_menu = ctx_.actions.is_active("menu");
    if (match_) match_->exchange(seconds), peer_game_->frame(seconds);
    ctx_.advance(seconds, [this] { game_->step(); });
    frames_.look(ctx_, ctx_.actions);
    EXPECT_EQ(choices(), choices_);
    EXPECT_EQ(ctx_.actions.is_active("menu"), had_menu);
    EXPECT_TRUE(!player_ || (!player_->mismatch() && !player_->error()));
  }

  void step() {
    steps_.look(ctx_, ctx_.actions.player(seat_));
    if (is_resting_) expect_rest(ctx_.actions.player(seat_));
    if (!player_ && !recorder_ && !is_resting_ && jump_in_step(*game_, in_step_))
      steps_.start_again();
  }

  struct Rewind {
    Snapshot snapshot;
    int steps = 0;
  };
  /// The same on both machines of a network game.
  static bool jump_in_step(Shooter& game, Rewind& rewind) {
    if (++rewind.steps % 37 == 10) game.ctx.save(rewind.snapshot);
    return rewind.steps % 37 == 20 && !game.ctx.restore(rewind.snapshot).error();
  }

  void use_devices() {
    EventQueue& events = ctx_.events;
    for (int n = dice_.below(3); n > 0; --n)
      dice_.one_in(2) ? events.key_down(dice_.pick(keys)) : events.key_up(dice_.pick(keys));
    if (dice_.one_in(6))
      dice_.one_in(2) ? events.pad_down(0, PadButton::South) : events.pad_up(0, PadButton::South);
    // A frame's reports at 8 kHz.
    for (int n = dice_.one_in(8) ? 133 : 0; n > 0; --n) {
      angle_ += dice_.between(0, 0.02);
      events.pad_axis(0, PadAxis::LeftX, static_cast<float>(std::cos(angle_)));
      events.pad_axis(0, PadAxis::LeftY, static_cast<float>(std::sin(angle_)));
      events.mouse_move({}, {0.25F, -0.5F});
    }
    if (dice_.one_in(60)) events.focus_lost();
  }

  void choose() {
    const Action action = dice_.one_in(2) ? game_->fire : game_->jump;
    if (dice_.one_in(2)) ctx_.actions.rebind({action}, dice_.pick(keys));
    if (dice_.one_in(3)) ctx_.actions.override_settings(game_->move, {.invert_y = dice_.one_in(2)});
    if (dice_.one_in(3)) ctx_.actions.override_settings(action, {.buffer = dice_.below(2) * 0.1});
    if (dice_.one_in(4)) ctx_.actions.set_timing_scale(1 + dice_.below(2));
    choices_ = choices();
  }

  void cover() {
    const bool opens = dice_.one_in(3);
    switch (dice_.below(4)) {
      case 0:
        return opens ? ctx_.actions.push("menu") : ctx_.actions.pop("menu");
      case 1:
        return opens ? ctx_.time.pause() : ctx_.time.resume();
      case 2:
        return ctx_.input.set_private(opens);
      default:
        if (std::exchange(is_blocking_, opens) == opens) return;
        return opens ? ctx_.input.block() : ctx_.input.unblock();
    }
  }

  void change_mode() {
    if (player_ && ctx_.time.steps() > 0 && dice_.one_in(5)) {
      player_->take_over();
      player_.reset();
    } else if (player_) {
      const auto number = static_cast<std::uint64_t>(1 + dice_.below(300));
      steps_.start_again();
      EXPECT_TRUE(player_->seek(number, [this] { game_->step(); }));
    } else if (match_) {
      if (dice_.one_in(3)) match_.reset();
    } else if (dice_.one_in(4)) {
      join();
    } else if (saved_.empty() || dice_.one_in(3)) {
      EXPECT_FALSE(ctx_.save(snapshot_).error() || ctx_.state.save(saved_));
    } else {
      EXPECT_EQ(dice_.one_in(2) ? ctx_.restore(snapshot_).error() : ctx_.state.load(saved_),
                std::nullopt);
      steps_.start_again();
    }
  }

  void join() {
    peer_game_.reset();
    peer_game_.emplace(peer_.emplace(options_));
    peer_game_->also = [this] { jump_in_step(*peer_game_, peers_in_step_); };
    EXPECT_FALSE(ctx_.reset().error());
    game_->shots = game_->jumps = {};
    game_->places = {};
    in_step_.steps = peers_in_step_.steps = 0;
    match_.emplace(*game_, *peer_game_, dice_.between(0, 0.05), 3);
    seat_ = 1;
    saved_.clear();
    steps_.start_again();
  }

  void expect_rest(const PlayerActions& player) const {
    for (const Action action : ctx_.actions.all())
      EXPECT_TRUE(!player.held(action) && player.vector(action) == Vec2{})
          << ctx_.actions.name(action) << (ctx_.in_step() ? " in a step" : " in a frame");
    for (const Key key : keys) EXPECT_FALSE(ctx_.input.raw().held(key));
  }

  // Steps of a replay hold what the friend held, so only its frames must come to rest.
  void let_go_of_everything() {
    for (const Key key : keys) ctx_.events.key_up(key);
    ctx_.events.pad_disconnected(0);
    ctx_.time.resume();
    // Long enough for a network game's delay, but short of the next jump in a step.
    do frame(test::step);
    while (!player_ && !recorder_ && in_step_.steps % 37 != 19 && !testing::Test::HasFailure());
    for (int i = 0; i < 15; ++i) frame(test::step);
    is_resting_ = !player_ && !match_;
    frame(test::step);
    is_resting_ = false;
    if (match_) {
      peer_game_->also = [this] {
        for (const Action action : peer_->actions.all())
          EXPECT_FALSE(peer_->actions.player(1).held(action)) << "on the other machine";
        jump_in_step(*peer_game_, peers_in_step_);
      };
      frame(test::step);
      peer_game_->also = [this] { jump_in_step(*peer_game_, peers_in_step_); };
    }
    expect_rest(ctx_.actions);
  }

  Dice dice_;
  Context ctx_;
  Options options_;
  std::optional<replay::Player> player_;
  std::optional<replay::Recorder> recorder_;
  std::optional<Shooter> game_;
  std::optional<Context> peer_;
  std::optional<Shooter> peer_game_;
  std::optional<Match> match_;
  Rewind in_step_;
  Rewind peers_in_step_;
  Snapshot snapshot_;
  Bytes saved_;
  std::string choices_;
  Ledger frames_;
  Ledger steps_;
  double angle_ = 0;
  int seat_ = 0;
  bool is_blocking_ = false;
  bool is_resting_ = false;
};

using AllModes = Recording;

TEST_F(AllModes, KeepThePlayersChoicesAndEndEveryPressOnce) {
  int presses = 0;
  for (std::uint64_t seed = 1; seed <= 8 && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    fs::remove(file);
    {
      Session friends(1000 + seed, options(), {});
      friends.record_to(file);
      friends.play(400);
    }
    presses += Session(seed, options(), file).play(1200);
  }
  EXPECT_GT(presses, 300);
}

}  // namespace
}  // namespace takt::test
