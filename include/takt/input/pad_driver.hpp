#pragma once

namespace takt {

/// How hard a pad's two motors run, from 0 to 1.
struct Motors {
  float low = 0;  ///< The heavy one.
  float high = 0;

  friend bool operator==(Motors, Motors) = default;
};

/// What takt asks of the pads. An adapter is one; see `EventQueue::set_pad_driver`.
class PadDriver {
 public:
  /// They must stop by themselves after `seconds`, so that a game that hangs does not leave them
  /// on. takt calls it again in time.
  virtual void run_motors(int pad, Motors motors, double seconds) = 0;
  /// Pads' gyros are wanted from now on.
  virtual void start_gyros() {}

 protected:
  ~PadDriver() = default;
};

}  // namespace takt
