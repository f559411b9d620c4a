#include "takt/console/text_console.hpp"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <utility>

#include "console/history.hpp"
#include "console/line_editor.hpp"
#include "context/menu_blocks.hpp"
#include "support/scope_exit.hpp"
#include "support/utf8.hpp"

namespace takt {

namespace {

bool may_type(Key position) {
  return KeyboardLayout::varies(position) || position == Key::Space ||
         (position >= Key::Numpad0 && position <= Key::NumpadDecimal);
}

}  // namespace

class TextConsole::State : public std::enable_shared_from_this<State> {
 public:
  explicit State(Context& ctx)
      : context_(ctx),
        subscription_(ctx.input.listen([this](const Event& event) { return on_event(event); })) {}

  void open(ConsoleOptions options);
  void close();
  void paste(std::string_view utf8) {
    if (session) edit([&] { editor.insert(utf8); });
  }

  /// Null while closed. Callbacks hold a copy, since they may close it.
  std::shared_ptr<const ConsoleOptions> session;
  detail::LineEditor editor;
  std::string composition;
  std::vector<std::string> completions;
  std::function<std::string()> clipboard;
  bool cursor_visible = true;

 private:
  /// The loop's tick holds it, so whatever ends the loop ends its session.
  struct Closer {
    void operator()(const ConsoleOptions* ended) const {
      const auto alive = state.lock();
      if (alive && alive->session.get() == ended) alive->close();
    }
    std::weak_ptr<State> state;
  };

  Verdict on_event(const Event& event);
  void on_key(Key key, bool is_repeat);
  void on_editing_key(Key key, detail::LineEditor::Unit unit);
  void on_text(std::string_view text);
  /// Types what came after the key that has opened it, in the same frame or step.
  void catch_up(const Context& ctx);
  void submit();
  void complete();

  template <class Change>
  void edit(Change change) {
    const bool tells = session->on_change != nullptr;
    const std::string before = tells ? editor.text() : std::string();
    change();
    completions.clear();
    cursor_visible = true;
    if (const Context* ctx = context_.get()) edited_at_ = ctx->time.real_elapsed();
    if (const auto current = session; tells && editor.text() != before) {
      current->on_change(std::string(editor.text()));
    }
  }

  ContextRef context_;
  Subscription subscription_;
  detail::History history_{max_history};
  TimerId loop_;
  double edited_at_ = 0;
  std::size_t queued_before_open_ = 0;
  std::bitset<key_count> pressed_while_open_;  // by position
  Key last_label_ = Key::Unknown;              // of the last press while open
  bool follows_dead_key_ = false;              // the key that opened it has typed nothing
  Key typing_ = Key::Unknown;                  // the position whose text may come next
};

void TextConsole::State::open(ConsoleOptions options) {
  close();
  Context* ctx = context_.get();
  if (!ctx) return;
  editor.max_characters = std::min(options.max, max_length);
  editor.set(options.text);
  history_.leave();
  pressed_while_open_.reset();
  queued_before_open_ = ctx->events.size();
  edited_at_ = ctx->time.real_elapsed();
  cursor_visible = true;
  if (options.lock_player) detail::add_menu_block(*ctx);
  session = std::make_shared<ConsoleOptions>(std::move(options));

  std::unique_ptr<const ConsoleOptions, Closer> closer(session.get(), {weak_from_this()});
  auto blink = [this, &time = ctx->time, guard = std::move(closer)] {
    cursor_visible = std::fmod(time.real_elapsed() - edited_at_, 1.0) < 0.6;
  };
  loop_ = ctx->loops.start(loop_id, 0.01, std::move(blink), Clock::Real);
  catch_up(*ctx);
}

void TextConsole::State::catch_up(const Context& ctx) {
  last_label_ = Key::Unknown;
  follows_dead_key_ = false;
  if (detail::is_hearing_events(ctx)) return;  // the rest are yet to come
  // The opener is the last key that types nothing, or else the first that does.
  const std::span<const Event> shown = ctx.input.raw().events();
  const std::vector<Event> events(shown.begin(), shown.end());
  auto opener = events.end();
  for (auto each = events.begin(); each != events.end(); ++each) {
    if (each->type == EventType::Down && !is_modifier(each->key) &&
        (!may_type(each->position) || opener == events.end()))
      opener = each;
  }
  if (opener == events.end()) return;
  const Modifiers held = ctx.input.raw().modifiers();
  follows_dead_key_ = opener->position >= Key::Minus && may_type(opener->position) &&
                      !held.control && !held.alt && !held.super;
  const auto current = session;
  const std::size_t queued = std::exchange(queued_before_open_, 0);
  typing_ = may_type(opener->position) ? opener->position : Key::Unknown;
  for (auto each = opener + 1; each != events.end() && session == current; ++each) {
    if (each->type != EventType::Up) on_event(*each);  // the opener's text can follow its release
  }
  queued_before_open_ = queued;
}

void TextConsole::State::close() {
  const auto ended = std::exchange(session, nullptr);
  editor.set({});
  composition.clear();
  completions.clear();
  if (Context* ctx = context_.get(); ctx && ended) {
    if (ended->lock_player) detail::lift_menu_block(*ctx);
    ctx->time.cancel(loop_);
  }
}

Verdict TextConsole::State::on_event(const Event& event) {
  const bool is_typed = queued_before_open_ == 0 && session;
  queued_before_open_ -= queued_before_open_ > 0 ? 1 : 0;
  const Key typed_by = std::exchange(typing_, Key::Unknown);
  const auto is_fresh = [&](Key position) {
    return pressed_while_open_[static_cast<std::size_t>(position)];
  };
  const bool is_key = event.position != Key::Unknown && event.type != EventType::Up;
  if (is_key && may_type(event.position)) typing_ = event.position;
  if (event.type == EventType::Text && !is_typed) follows_dead_key_ = false;
  if (!is_typed) return Verdict::Pass;

  if (is_key) {
    if (event.type == EventType::Down) {
      pressed_while_open_.set(static_cast<std::size_t>(event.position));
      if (!is_modifier(event.key) && std::exchange(last_label_, event.key) != Key::Unknown)
        follows_dead_key_ = false;
    }
    if (is_fresh(event.position) && !event.quiet)
      on_key(event.key, event.type == EventType::Repeat);
  } else if (event.type == EventType::Text) {
    const bool is_opening_keys = typed_by != Key::Unknown && !is_fresh(typed_by) &&
                                 detail::first_code_point(event.text()).size == event.size;
    if (is_opening_keys) follows_dead_key_ = false;
    if (!is_opening_keys) on_text(event.text());
  } else if (event.type == EventType::Composition) {
    if (!event.continues) composition.clear();
    composition += event.text();
  }
  return session ? Verdict::Pass : Verdict::Take;
}

// The system joins a dead key to the next letter, though the console was not open for it.
void TextConsole::State::on_text(std::string_view text) {
  const bool is_letter = last_label_ >= Key::A && last_label_ <= Key::Z;
  if (!std::exchange(follows_dead_key_, false) || (!is_letter && last_label_ != Key::Space))
    return paste(text);
  paste(detail::without_dead_key(text, is_letter ? name(last_label_)[0] : ' '));
}

void TextConsole::State::on_key(Key key, bool is_repeat) {
  const Modifiers held = context_.get()->input.raw().modifiers();
  const auto current = session;
  if (key == Key::Enter || key == Key::NumpadEnter) {
    if (!is_repeat) submit();
  } else if (key == Key::Escape) {
    const detail::ScopeExit then_close([&] {
      if (session == current) close();
    });
    if (current->on_cancel) current->on_cancel();
  } else if (key == Key::Tab) {
    complete();
  } else if ((key == Key::V && (held.control || held.super) && !held.alt) ||
             (key == Key::Insert && held.shift)) {
    if (clipboard) paste(clipboard());
  } else if (key >= Key::Left && key <= Key::End) {
    using Unit = detail::LineEditor::Unit;
    edit([&] { on_editing_key(key, held.control || held.alt ? Unit::Word : Unit::Character); });
  }
}

void TextConsole::State::on_editing_key(Key key, detail::LineEditor::Unit unit) {
  switch (key) {
    case Key::Backspace:
      return editor.erase_before(unit);
    case Key::Delete:
      return editor.erase_after(unit);
    case Key::Left:
      return editor.move_left(unit);
    case Key::Right:
      return editor.move_right(unit);
    case Key::Home:
      return editor.move_home();
    case Key::End:
      return editor.move_end();
    case Key::Up:
      return editor.set(history_.older(editor.text()));
    case Key::Down:
      return editor.set(history_.newer(editor.text()));
    default:
      return;
  }
}

void TextConsole::State::submit() {
  const auto current = session;
  const std::string line = editor.text();
  history_.add(line);
  editor.set({});
  completions.clear();
  if (current->on_submit) current->on_submit(line);
  if (session == current && current->on_change && !line.empty() && editor.text().empty()) {
    current->on_change({});
  }
}

void TextConsole::State::complete() {
  const auto current = session;
  if (!current->complete) return;
  std::vector<std::string> choices = current->complete(editor.text().substr(0, editor.cursor()));
  if (session == current) edit([&] { editor.complete(choices); });
  if (session == current && choices.size() > 1) completions = std::move(choices);
}

TextConsole::TextConsole(Context& ctx) : state_(std::make_shared<State>(ctx)) {}

TextConsole::~TextConsole() { close(); }

void TextConsole::open(ConsoleOptions options) { state_->open(std::move(options)); }

void TextConsole::close() { state_->close(); }

bool TextConsole::is_open() const { return state_->session != nullptr; }

void TextConsole::paste(std::string_view utf8) { state_->paste(utf8); }

void TextConsole::set_clipboard(std::function<std::string()> read) {
  state_->clipboard = std::move(read);
}

std::string_view TextConsole::prompt() const {
  return is_open() ? state_->session->prompt : std::string_view();
}

std::string_view TextConsole::text() const { return state_->editor.text(); }

std::size_t TextConsole::cursor() const { return state_->editor.cursor(); }

bool TextConsole::cursor_visible() const { return state_->cursor_visible; }

std::string_view TextConsole::composition() const { return state_->composition; }

std::span<const std::string> TextConsole::completions() const { return state_->completions; }

}  // namespace takt
