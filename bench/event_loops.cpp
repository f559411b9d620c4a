// Churn against the timers of event loops. It continues the table of takt_bench.
//
// They run on the real clock, so each is given deadlines that have passed, or its wait for them is
// not timed.

#include <event2/event.h>
#include <event2/event_struct.h>
#include <fmt/core.h>
#include <uv.h>

#include <asio/io_context.hpp>
#include <asio/steady_timer.hpp>
#include <deque>
#include <thread>

#include "timer_work.hpp"

namespace takt::bench {
namespace {

// Handles are used again in each round, as takt's slots are.
template <class Handle>
class Pool {
 public:
  template <class... Arguments>
  Handle& take(Arguments&... arguments) {
    if (used_ == handles_.size()) handles_.emplace_back(arguments...);
    return handles_[used_++];
  }
  void give_all_back() { used_ = 0; }

 private:
  std::deque<Handle> handles_;
  std::size_t used_ = 0;
};

class UvTimers {
 public:
  using Id = uv_timer_t*;
  UvTimers() { uv_loop_init(&loop_), loop_.data = &fired_, go_back(); }

  Id add(double seconds, bool /*repeats*/, std::uint64_t /*payload*/) {
    uv_timer_t* timer = &pool_.take();
    if (!timer->loop) uv_timer_init(&loop_, timer);
    return reschedule(timer, seconds), timer;
  }
  static void cancel(Id timer) { uv_timer_stop(timer); }
  static void reschedule(Id timer, double seconds) {
    const auto fire = [](uv_timer_t* fired) { ++*static_cast<std::size_t*>(fired->loop->data); };
    uv_timer_start(timer, fire, static_cast<std::uint64_t>(seconds * 1000), 0);
  }
  std::size_t run_to_end() {
    uv_run(&loop_, UV_RUN_DEFAULT);
    pool_.give_all_back();
    go_back();
    return std::exchange(fired_, 0);
  }

 private:
  void go_back() { loop_.time -= std::min<std::uint64_t>(loop_.time, 61'000); }

  uv_loop_t loop_{};
  Pool<uv_timer_t> pool_;
  std::size_t fired_ = 0;
};

class LibeventTimers {
 public:
  using Id = event*;

  Id add(double seconds, bool /*repeats*/, std::uint64_t /*payload*/) {
    event* timer = &pool_.take();
    const auto fire = [](evutil_socket_t, short, void* count) {
      ++*static_cast<std::size_t*>(count);
    };
    evtimer_assign(timer, base_.get(), fire, &fired_);
    return reschedule(timer, seconds), timer;
  }
  static void cancel(Id timer) { evtimer_del(timer); }
  // A minute becomes 120 ms.
  static void reschedule(Id timer, double seconds) {
    const timeval delay{0, static_cast<suseconds_t>(seconds * 2000)};
    evtimer_add(timer, &delay);
  }
  std::size_t run_to_end() {
    untimed([] { std::this_thread::sleep_for(std::chrono::milliseconds(130)); });
    event_base_dispatch(base_.get());
    pool_.give_all_back();
    return std::exchange(fired_, 0);
  }

 private:
  std::unique_ptr<event_base, decltype(&event_base_free)> base_{event_base_new(), event_base_free};
  Pool<event> pool_;
  std::size_t fired_ = 0;
};

class AsioTimers {
 public:
  using Id = asio::steady_timer*;

  Id add(double seconds, bool /*repeats*/, std::uint64_t /*payload*/) {
    asio::steady_timer* timer = &pool_.take(context_);
    return reschedule(timer, seconds), timer;
  }
  static void cancel(Id timer) { timer->cancel(); }
  void reschedule(Id timer, double seconds) {
    timer->expires_at(start_ + std::chrono::nanoseconds(static_cast<std::int64_t>(seconds * 1e9)));
    timer->async_wait([this](const asio::error_code& error) { fired_ += error ? 0U : 1U; });
  }
  std::size_t run_to_end() {
    context_.restart();
    context_.run();
    pool_.give_all_back();
    return std::exchange(fired_, 0);
  }

 private:
  asio::io_context context_{ASIO_CONCURRENCY_HINT_UNSAFE};
  std::chrono::steady_clock::time_point start_ =
      std::chrono::steady_clock::now() - std::chrono::seconds(61);
  Pool<asio::steady_timer> pool_;
  std::size_t fired_ = 0;
};

}  // namespace
}  // namespace takt::bench

int main(int argc, char** argv) {
  using namespace takt::bench;
  const Table table(argc > 1 ? argv[1] : "");
  for (const std::size_t count : {10'000U, 1'000'000U}) {
    table.race(fmt::format("Churn of {} timers, each, against event loops", count),
               [=] { return churn<TaktTimers>(count); },
               {{"libuv", [=] { return churn<UvTimers>(count); }},
                {"libevent", [=] { return churn<LibeventTimers>(count); }},
                {"Asio", [=] { return churn<AsioTimers>(count); }}});
  }
}
