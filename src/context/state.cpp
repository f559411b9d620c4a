#include "takt/state/state.hpp"

#include <algorithm>

#include "context/core.hpp"
#include "simulation/own_parts.hpp"
#include "state/hashing.hpp"
#include "state/part_archive.hpp"

namespace takt {
namespace {

constexpr std::string_view magic = "TAKTSAVE";
constexpr std::uint8_t format_version = 2;
constexpr std::size_t checksum_size = 8;
constexpr std::array<std::string_view, 4> own_parts{"takt.time", "takt.timers", "takt.input",
                                                    "takt.actions"};

using detail::in_part;
using detail::mixed;
using detail::PartArchive;

}  // namespace

void State::add_part(std::string_view name, std::function<void(Archive&)> part) {
  if (name.starts_with("takt."))
    return core_.log.refuse("state.add", "names that start with \"takt.\" are takt's own");
  parts_[std::string(name)] = std::move(part);
}

void State::remove(std::string_view name) { parts_.erase(std::string(name)); }

template <class Visit>
void State::for_each_part(Visit visit) const {
  detail::Simulation& simulation = core_.simulation;
  visit(own_parts[0], [&](Archive& archive) { archive(simulation.clock); });
  visit(own_parts[1], [&](Archive& archive) { write_timers(archive, simulation.timers); });
  visit(own_parts[2], [&](Archive& archive) { archive(simulation.input.keys); });
  visit(own_parts[3], [&](Archive& archive) { write_actions(archive, simulation.input); });
  for (const auto& [name, part] : parts_) visit(name, part);
}

void State::visit_hashes(const std::function<void(std::string_view, std::uint64_t)>& visit) const {
  for_each_part([&](std::string_view name, const auto& write) {
    Archive archive = PartArchive::hashing(core_.clocks);
    write(archive);
    if (archive.error()) core_.log.write("hash: " + *in_part(name, archive));
    visit(name, mixed(0, archive.hash()));
  });
}

std::uint64_t State::hash() const {
  std::uint64_t all = 0;
  for_each_hash([&](std::string_view /*name*/, std::uint64_t hash) { all = mixed(all, hash); });
  return all;
}

std::vector<PartHash> State::hashes() const {
  std::vector<PartHash> all;
  for_each_hash([&](std::string_view name, std::uint64_t hash) {
    all.push_back({std::string(name), hash});
  });
  return all;
}

State::Error State::write_saved_game() const {
  Error error = core_.why_not_save();
  if (error) return error;
  saved_.assign(magic.begin(), magic.end());
  saved_.push_back(format_version);
  for_each_part([&](std::string_view name, const auto& write) {
    part_.clear();
    {
      Archive archive = PartArchive::writing(part_, core_.clocks);
      write(archive);
      if (!error) error = in_part(name, archive);
    }
    Archive archive = Archive::writing(saved_);
    archive.text(name);
    archive(part_);
  });
  detail::append_checksum(saved_, checksum_size);
  if (!error && saved_.size() > max_saved_size) error = "the saved game would be larger than 1 GB";
  return error;
}

State::Error State::save(Bytes& bytes) const {
  Error error = write_saved_game();
  if (!error) bytes = saved_;
  return error;
}

State::Error State::save(std::span<std::uint8_t> buffer, std::size_t& size) const {
  if (Error error = write_saved_game()) return error;
  size = saved_.size();
  if (size > buffer.size())
    return std::string("the buffer is too small for ")
        .append(std::to_string(size))
        .append(" bytes");
  std::copy(saved_.begin(), saved_.end(), buffer.begin());
  return std::nullopt;
}

State::Error State::read_part(const std::string& name, std::span<const std::uint8_t> bytes,
                              int version) {
  Archive archive = PartArchive::reading(bytes, core_.clocks);
  if (name == own_parts[0]) {
    archive(core_.simulation.clock);
  } else if (name == own_parts[1]) {
    const detail::TimerSet& live = core_.timers.stepped;
    detail::TimerSet loaded(false);
    read_timers(archive, loaded, core_.simulation.clock,
                [&](detail::Slot slot, std::string_view wanted, bool is_loop) {
                  const Callbacks& attached = is_loop ? loop_callbacks_ : timer_callbacks_;
                  if (const auto found = attached.find(wanted); found != attached.end())
                    return loaded.set_callback(slot, found->second), true;
                  const detail::Slot twin = live.find(wanted, is_loop);
                  if (twin >= live.callbacks.size() || !live.callbacks[twin]) return false;
                  loaded.set_callback(slot, live.callbacks[twin]);
                  // What the callback captured still ends with its owner.
                  if (live.owners.has(twin)) loaded.owners.join(slot, live.owners.name_of(twin));
                  loaded.nodes[slot].grouped = live.owners.has(twin);
                  return true;
                });
    if (!archive.error()) core_.timers.restore(loaded);
  } else if (name == own_parts[2]) {
    archive(core_.simulation.input.keys);
  } else if (name == own_parts[3]) {
    const auto read = version == 1 ? detail::read_actions_of_version_1 : detail::read_actions;
    read(archive, core_.simulation.input);
  } else if (const auto part = parts_.find(name);
             archive.require(part != parts_.end(), "the game has not added it")) {
    part->second(archive);
  }
  archive.require(archive.unread().empty(), "it has more than the game reads");
  return in_part(name, archive);
}

State::Error State::load(std::span<const std::uint8_t> bytes) {
  if (Error obstacle = core_.why_not_restore()) return obstacle;
  if (bytes.size() > max_saved_size) return "it is larger than 1 GB";
  if (bytes.size() <= magic.size() + checksum_size ||
      !std::equal(magic.begin(), magic.end(), bytes.begin())) {
    return "it is not a saved game";
  }
  if (bytes[magic.size()] > format_version) return "it was saved by a newer version of takt";
  if (!detail::ends_with_checksum(bytes, checksum_size)) return "it is damaged or cut off";
  if (core_.in_step) return core_.load_after_step(bytes), std::nullopt;
  core_.prepare_load();
  Error error = read_saved_game(bytes);
  if (!error) core_.observers.tell(&Observer::state_replaced);
  return error;
}

State::Error State::read_saved_game(std::span<const std::uint8_t> bytes) {
  Snapshot before;
  if (const Error error = core_.save(before).error())
    return "the game's present state cannot be kept: " + *error;
  Error error;
  std::span<const std::uint8_t> rest =
      bytes.first(bytes.size() - checksum_size).subspan(magic.size() + 1);
  for (std::size_t index = 0; !error && (!rest.empty() || index < own_parts.size()); ++index) {
    Archive header = Archive::reading(rest);
    std::string name;
    header(name);
    const std::size_t size = header.count(0);
    const bool is_in_place =
        index < own_parts.size() ? name == own_parts[index] : !name.starts_with("takt.");
    if (!header.require(is_in_place, "it is out of place")) {
      error = in_part(name.substr(0, 100), header);
      break;
    }
    error = read_part(name, header.unread().first(size), bytes[magic.size()]);
    rest = header.unread().subspan(size);
  }
  error ? core_.put_back(before) : core_.follow_load();
  return error;
}

}  // namespace takt
