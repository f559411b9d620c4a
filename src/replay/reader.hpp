#pragma once

#include <xxhash.h>

#include <fstream>

#include "replay/format.hpp"
#include "takt/replay/replay.hpp"

namespace takt::replay {

/// Reads a recording one step at a time, in memory that does not grow with its length.
class Reader {
 public:
  struct Step {
    StepInput input;
    std::optional<Digest> digest;
  };

  /// Where the reading has come to, and what it has read ahead.
  struct Place {
    std::streamoff offset = 0;
    std::uint64_t steps = 0;  ///< Given so far.
    std::optional<StepInput> next_input;
    std::vector<std::string> parts;
  };

  explicit Reader(const std::filesystem::path& file);

  /// Null at the end, or after an error. Valid until the next call.
  const Step* next();
  [[nodiscard]] const Place& place();
  /// Checksums are not checked after this.
  void go_to(const Place& place);
  /// As of the last step given.
  [[nodiscard]] const std::vector<std::string>& parts() const { return place_.parts; }

  /// Complete once `next` has given null.
  Summary summary;
  Error error;

 private:
  /// Reads through the start of the next step, or the end. Gives the digest of the step before.
  std::optional<Digest> read_ahead();
  std::optional<std::uint8_t> read_byte();
  bool read_item();
  void use_item(Tag tag, std::uint64_t checksum, StepInput& input, std::optional<Digest>& last);
  void fail(std::string_view cause);

  std::string name_;
  std::ifstream file_;
  std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> checksum_{XXH3_createState(),
                                                                     XXH3_freeState};
  bool checks_ = true;
  Place place_;
  Step step_;
  Bytes item_;
};

}  // namespace takt::replay
