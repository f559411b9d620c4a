#include "takt/inspector/trace.hpp"

#include <nlohmann/json.hpp>
#include <ostream>

#include "frontend/privacy.hpp"
#include "input/physical.hpp"

namespace takt::inspector {

using nlohmann::json;

class Trace::Writer final : public Observer {
 public:
  Writer(Context& ctx, std::ostream& out) : context_(ctx), out_(out) {
    out_ << R"([{"ph":"M","pid":1,"name":"process_name","args":{"name":"takt"}})";
    for (const auto& [track, title] : {std::pair(Game, "frames"), {Input, "input"}})
      write({{"ph", "M"}, {"tid", track}, {"name", "thread_name"}, {"args", {{"name", title}}}});
    ctx.add_observer(*this);
  }
  Writer(const Writer&) = delete;
  Writer& operator=(const Writer&) = delete;
  ~Writer() {
    out_ << "\n]\n" << std::flush;
    if (Context* ctx = context_.get()) ctx->remove_observer(*this);
  }

  void before_frame(const FrameInput& frame) override {
    frame_start_ = now();
    events_ = frame.events;
  }

  void after_events(std::size_t first_private) override {
    for (std::size_t i = 0; i < events_.size(); ++i) {
      if (i >= first_private) detail::keep_secret(events_[i]);
      const std::string title = privacy_.withholds(events_[i]) ? "" : describe(events_[i]);
      if (title.empty()) continue;
      // Perfetto would show marks of one instant as if each were inside the last.
      last_mark_ = std::max(frame_start_, last_mark_ + 0.125);
      write({{"ph", "i"}, {"s", "t"}, {"tid", Input}, {"ts", last_mark_}, {"name", title}});
    }
  }

  void after_frame() override {
    const Context* ctx = context_.get();
    if (!ctx) return;
    const Time& time = ctx->time;
    slice("frame", frame_start_, {{"frame", time.frames()}, {"real time", time.real_elapsed()}});
    write({{"ph", "C"},
           {"ts", frame_start_},
           {"name", "frame"},
           {"args", {{"steps", std::exchange(steps_, 0)}, {"ms", time.real_delta() * 1e3}}}});
    out_.flush();
  }

  void before_step(const StepInput& /*input*/) override { step_start_ = now(); }

  void after_step() override {
    ++steps_;
    if (const Context* ctx = context_.get())
      slice("step", step_start_, {{"step", ctx->time.steps()}, {"game time", ctx->time.elapsed()}});
  }

  void after_loop_tick(std::string_view id, double seconds) override {
    // The context's wall clock may be the game's own, and a slice must lie inside the one around
    // it.
    const double start = std::max({now() - seconds * 1e6, frame_start_, step_start_, last_end_});
    slice(std::string("loop ").append(id), start, json::object());
  }

 private:
  enum Track : std::uint8_t { Game = 1, Input };

  static std::string describe(const Event& event) {
    const Button button = detail::labelled_button(event);
    switch (event.type) {
      case EventType::Down:
        return "down " + name(button);
      case EventType::Up:
        return (event.cancelled ? "cancelled " : "up ") + name(button);
      case EventType::Repeat:
        return "repeat " + name(button);
      case EventType::PadAxis:
        return std::string(name(event.axis));
      default:
        constexpr std::array rest{
            "text", "composition",   "focus lost",      "focus gained", "mouse move", "wheel",
            "",     "pad connected", "pad disconnected"};
        return rest[static_cast<std::size_t>(event.type) -
                    static_cast<std::size_t>(EventType::Text)];
    }
  }

  /// Microseconds, in eighths, so that a start and a length add up exactly.
  [[nodiscard]] double now() const { return std::floor(start_.elapsed() * 8e6) / 8; }

  void slice(const std::string& title, double start, json arguments) {
    last_end_ = now();
    start = std::min(std::ceil(start * 8) / 8, last_end_);
    write({{"ph", "X"},
           {"tid", Game},
           {"ts", start},
           {"dur", last_end_ - start},
           {"name", title},
           {"args", std::move(arguments)}});
  }

  void write(json event) {
    event["pid"] = 1;
    out_ << ",\n" << event.dump(-1, ' ', false, json::error_handler_t::replace);
  }

  ContextRef context_;
  std::ostream& out_;
  Stamp start_;
  detail::Privacy privacy_;
  std::vector<Event> events_;
  double frame_start_ = 0;
  double step_start_ = 0;
  double last_end_ = 0;
  double last_mark_ = 0;
  int steps_ = 0;
};

Trace::Trace(Context& ctx, std::ostream& out) : writer_(std::make_unique<Writer>(ctx, out)) {}
Trace::~Trace() = default;

}  // namespace takt::inspector
