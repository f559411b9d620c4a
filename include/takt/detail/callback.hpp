#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <utility>

#include "takt/schedule/timer.hpp"

namespace takt::detail {

/// What the time given to a new timer means.
enum class When : std::uint8_t { After, Every, At };

struct CallbackCell {
  alignas(std::max_align_t) std::array<std::byte, 64> storage;
  void (*invoke)(void* storage, const Firing&);
  void (*destroy)(void* storage);
  CallbackPool* pool;
  std::size_t users;
};

/// A shared reference to a callable in a context's pool, so that copies of the timers keep it alive
/// and scheduling allocates nothing. Captures of more than 64 bytes go to the heap.
class Callback {
 public:
  Callback() = default;

  template <class F>
  Callback(CallbackPool& pool, F&& function) : Callback(pool) {
    using Stored = std::decay_t<F>;
    if constexpr (sizeof(Stored) > sizeof(CallbackCell::storage) ||
                  alignof(Stored) > alignof(CallbackCell)) {
      emplace([boxed = std::make_unique<Stored>(std::forward<F>(function))](const Firing& firing) {
        call(*boxed, firing);
      });
    } else {
      emplace(std::forward<F>(function));
    }
  }

  Callback(const Callback& other) : cell_(other.cell_) {
    if (cell_) ++cell_->users;
  }
  Callback(Callback&& other) noexcept : cell_(std::exchange(other.cell_, nullptr)) {}
  Callback& operator=(Callback other) noexcept {
    std::swap(cell_, other.cell_);
    return *this;
  }
  ~Callback() {
    if (cell_ && --cell_->users == 0) recycle(cell_);
  }

  explicit operator bool() const { return cell_ != nullptr; }
  [[nodiscard]] const CallbackCell* cell() const { return cell_; }
  void operator()(const Firing& firing) const { cell_->invoke(cell_->storage.data(), firing); }

 private:
  explicit Callback(CallbackPool& pool);
  static void recycle(CallbackCell* cell) noexcept;

  template <class F>
  static void call(F& function, const Firing& firing) {
    if constexpr (std::invocable<F&>) {
      function();
    } else {
      function(firing);
    }
  }

  template <class F>
  void emplace(F&& function) {
    using Stored = std::decay_t<F>;
    ::new (static_cast<void*>(cell_->storage.data())) Stored(std::forward<F>(function));
    cell_->invoke = [](void* storage, const Firing& firing) {
      call(*std::launder(static_cast<Stored*>(storage)), firing);
    };
    cell_->destroy = [](void* storage) {
      std::destroy_at(std::launder(static_cast<Stored*>(storage)));
    };
  }

  CallbackCell* cell_ = nullptr;
};

}  // namespace takt::detail
