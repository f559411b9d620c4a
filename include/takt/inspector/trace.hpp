#pragma once

// A trace of frames, steps, loop ticks and input, for Perfetto. Link `takt::trace`.

#include <iosfwd>
#include <memory>

#include "takt/context.hpp"

namespace takt::inspector {

/// Writes what a context does as JSON trace events, by the wall clock, until either ends. A trace
/// that a crash has cut off still opens. Typed text, and keys pressed in private, are left out.
class Trace {
 public:
  /// `out` must outlive it.
  Trace(Context& ctx, std::ostream& out);
  Trace(const Trace&) = delete;
  Trace& operator=(const Trace&) = delete;
  ~Trace();

 private:
  class Writer;
  std::unique_ptr<Writer> writer_;
};

}  // namespace takt::inspector
