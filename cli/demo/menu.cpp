#include "demo/menu.hpp"

#include <fmt/core.h>

#include <takt/bindings/bindings.hpp>

#include "app.hpp"

namespace takt::demo {
namespace {

Action bound(Actions& actions, Action action, std::initializer_list<const char*> bindings) {
  for (const char* binding : bindings) actions.bind(action, binding);
  return action;
}

}  // namespace

Menu::Menu(Context& ctx, const Controls& controls, Action fast_forward, std::filesystem::path file)
    : ctx_(ctx), file_(std::move(file)) {
  Actions& actions = ctx.actions;
  const ActionSettings repeats{.trigger = Trigger::Repeat, .repeat_every = 0.15};
  pause = bound(actions, actions.button("system.pause"), {"Escape", "Pad Start"});
  up_ = bound(actions, actions.button("menu.up", repeats),
              {"Up", "Position W", "Pad Up", "Pad Left Stick Up"});
  down_ = bound(actions, actions.button("menu.down", repeats),
                {"Down", "Position S", "Pad Down", "Pad Left Stick Down"});
  confirm_ = bound(actions, actions.button("menu.confirm"), {"Enter", "Space", "Pad South"});
  back_ = bound(actions, actions.button("menu.back"), {"Escape", "Pad East", "Pad Start"});
  actions.configure_context("menu", {.priority = 1, .consume = Consume::Everything, .ui = true});
  actions.configure_context("system", {.ui = true});
  actions.push("system");

  for (const char* way : {"up", "left", "down", "right"}) {
    rows_.push_back({fmt::format("Move {}", way),
                     {controls.move, 0, rows_.size()},
                     {controls.move, 2, rows_.size()}});
  }
  rows_.push_back({"Dash", {controls.dash, 0}, {controls.dash, 1}});
  rows_.push_back({"Fast-forward", {fast_forward, 0}, {fast_forward, 1}});
  if (file_.empty()) return;
  if (const bindings::Error error = bindings::load_overrides(actions, file_))
    throw cli::UsageError(*error);
}

void Menu::show(Screen screen) {
  screen_ = screen;
  chosen_ = 0;
  note_.clear();
  screen == Screen::Closed ? ctx_.actions.pop("menu") : ctx_.actions.push("menu");
  if (ctx_.network_game()) return;  // the others play on
  screen == Screen::Closed ? ctx_.time.resume() : ctx_.time.pause();
}

bool Menu::frame() {
  Actions& actions = ctx_.actions;
  if (screen_ == Screen::Closed) {
    bool opens = actions.pressed(pause);
    for (const Event& event : ctx_.input.events()) {
      opens =
          opens || event.type == EventType::FocusLost || event.type == EventType::PadDisconnected;
    }
    if (opens && (!ctx_.network_game() || actions.pressed(pause))) show(Screen::Pause);
    return true;
  }
  if (const auto chord = actions.heard()) rebind(*chord);
  // A pad has no Escape, so listening runs out.
  if (ctx_.time.fired("listening")) actions.cancel_listening();
  if (actions.is_listening()) return true;

  const std::size_t count = entries().size();
  if (actions.pressed(up_)) chosen_ = (chosen_ + count - 1) % count;
  if (actions.pressed(down_)) chosen_ = (chosen_ + 1) % count;
  if (actions.pressed(back_)) {
    show(screen_ == Screen::Pause ? Screen::Closed : Screen::Pause);
  } else if (actions.pressed(confirm_) && screen_ == Screen::Controls) {
    choose_on_controls_screen();
  } else if (actions.pressed(confirm_)) {
    if (chosen_ == 2) return false;
    show(chosen_ == 0 ? Screen::Closed : Screen::Controls);
  }
  return true;
}

void Menu::choose_on_controls_screen() {
  if (chosen_ < rows_.size()) {
    ctx_.actions.listen();
    ctx_.time.after("listening", 5, Clock::Real);
  } else if (chosen_ == rows_.size()) {
    ctx_.actions.reset_all();
    note_ = "The controls are back to their defaults";
    save();
  } else {
    show(Screen::Pause);
  }
}

void Menu::rebind(const Chord& chord) {
  Actions& actions = ctx_.actions;
  const Row& row = rows_[chosen_];
  const BindingSlot slot = chord.source.device() >= Device::Pad ? row.pad : row.key;
  const std::vector<BindingSlot> others = actions.conflicts(slot, chord);
  if (!actions.rebind(slot, chord)) {
    note_ = fmt::format("{} cannot be used for that", actions.prompt(chord));
    return;
  }
  note_ = others.empty() ? ""
                         : fmt::format("That was taken, so {} now has {}",
                                       actions.name(others[0].action), prompt(others[0]));
  save();
}

void Menu::save() {
  if (file_.empty()) return;
  if (const bindings::Error error = bindings::save_overrides(ctx_.actions, file_)) {
    ctx_.log(*error);
    note_ = "The change could not be saved";
  }
}

std::string Menu::prompt(BindingSlot slot) const {
  const auto all = ctx_.actions.bindings(slot.action);
  const bool exists = slot.binding < all.size() && slot.part < all[slot.binding].size;
  return exists ? ctx_.actions.prompt(all[slot.binding].parts[slot.part]) : "none";
}

std::vector<Entry> Menu::entries() const {
  if (screen_ == Screen::Pause) return {{"Resume", ""}, {"Controls", ""}, {"Quit", ""}};
  std::vector<Entry> entries;
  for (const Row& row : rows_) {
    const bool listens = ctx_.actions.is_listening() && entries.size() == chosen_;
    entries.push_back(
        {row.label, listens ? "press a key or a button"
                            : fmt::format("{}   ·   {}", prompt(row.key), prompt(row.pad))});
  }
  entries.insert(entries.end(), {{"Reset all", ""}, {"Back", ""}});
  return entries;
}

void Menu::draw(cli::Canvas& canvas) const {
  if (screen_ == Screen::Closed) return;
  const Actions& actions = ctx_.actions;
  std::string help =
      fmt::format("{} chooses, {} goes back", actions.prompt(confirm_), actions.prompt(back_));
  if (ctx_.input.last_device() == Device::Touch) help = "The right side chooses";
  if (actions.is_listening()) help = "Escape cancels";
  draw_menu(canvas,
            screen_ == Screen::Controls ? "Controls"
            : ctx_.network_game()       ? "The game goes on"
                                        : "Paused",
            entries(), chosen_, note_.empty() || actions.is_listening() ? help : note_);
}

}  // namespace takt::demo
