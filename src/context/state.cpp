// `ctx.state`: the parts, their hashes, and writing them as a saved game. loader.cpp reads one.

#include "takt/state/state.hpp"

#include <algorithm>

#include "context/loader.hpp"
#include "simulation/own_parts.hpp"
#include "state/hashing.hpp"

namespace takt {
namespace detail {
namespace {

/// Calls `visit(name, transfer)` for takt's own parts, and then the game's.
template <class Visit>
void for_each_part(Core& core, Visit visit) {
  for (const OwnPart& own : own_parts) {
    visit(own.name, [&](Archive& archive) {
      pass_as_one(archive, [&](Archive& inner) { own.write(inner, core.simulation); });
    });
  }
  core.parts.for_each(
      [&](const std::string& name, const Parts::Part& part) { visit(name, part.transfer); });
}

}  // namespace

SceneScope::SceneScope(Core& core)
    : Scene{&core.clocks,         &core.timers,         core.catalog.get(),
            core.state.version(), core.state.version(), &core.spare_text},
      core_(core),
      outer_(std::exchange(core.scene, this)) {}

SceneScope::~SceneScope() { core_.scene = outer_; }

Refusal Core::write_saved_game(Purpose purpose, std::span<const std::uint8_t>& bytes) {
  Refusal error = purpose == Purpose::Looking ? std::nullopt : why_not_save();
  if (error) return error;
  SceneScope scope(*this);
  scope.is_lenient = purpose == Purpose::Looking;
  scope.has_mods_effects = purpose != Purpose::Saving;
  saved_game_writer_.begin(state.version(), own_parts.size() + parts.count());
  for_each_part(*this, [&](std::string_view name, const auto& transfer) {
    Refusal cause = saved_game_writer_.add(name, scope, transfer);
    if (!error) error = std::move(cause);
  });
  bytes = saved_game_writer_.finish();
  if (!error && bytes.size() > State::max_saved_size)
    return "the saved game would be larger than 1 GB";
  return error;
}

std::uint64_t Core::hash() const {
  std::uint64_t all = 0;
  state.for_each_hash([&](std::string_view /*name*/, std::uint64_t one) { all = mixed(all, one); });
  return all;
}

}  // namespace detail

void State::add_part(std::string_view name, const void* type,
                     std::function<void(Archive&)> transfer) {
  if (name.starts_with("takt."))
    return core_.log.refuse("state.add", "names that start with \"takt.\" are takt's own");
  core_.parts.add(name, {std::move(transfer), type});
}

void State::add_function(std::string_view name, std::function<void(Archive&)> serialize) {
  add_part(name, &detail::type_key<Archive>, [function = std::move(serialize)](Archive& archive) {
    detail::pass_as_one(archive, function);
  });
}

void State::add_bytes(std::string_view name, std::function<void(Bytes&)> save,
                      std::function<Error(std::span<const std::uint8_t>)> load) {
  add_part(
      name, &detail::type_key<Bytes>,
      [give = std::move(save), take = std::move(load), bytes = Bytes()](Archive& archive) mutable {
        if (!archive.is_loading()) bytes.clear(), give(bytes);
        archive(bytes);
        if (!archive.is_loading() || archive.error()) return;
        if (const Error error = take(bytes)) archive.require(false, *error);
      });
}

bool State::set_owner(std::string_view name, Owner& owner) {
  detail::Parts::Part* part = core_.parts.find(name);
  if (!part) return false;
  if (!owner.life_) owner.life_ = std::make_shared<bool>();
  part->owner = owner.life_;
  return true;
}

void State::remove(std::string_view name) { core_.parts.remove(name); }

bool State::has_game_parts() const { return core_.parts.count() > 0; }

void State::visit_hashes(const std::function<void(std::string_view, std::uint64_t)>& visit) const {
  detail::for_each_part(core_, [&](std::string_view name, const auto& transfer) {
    detail::Hasher hasher;
    detail::SceneScope scope(core_);
    Archive archive(hasher, &scope);
    transfer(archive);
    if (archive.error()) core_.log.write("hash: " + *detail::in_part(name, archive));
    visit(name, archive.medium.hash());
  });
}

std::vector<PartHash> State::hashes() const {
  std::vector<PartHash> all;
  for_each_hash([&](std::string_view name, std::uint64_t hash) {
    all.push_back({std::string(name), hash});
  });
  return all;
}

StateTree State::tree() const {
  std::span<const std::uint8_t> written;
  core_.write_saved_game(detail::Core::Purpose::Looking, written);  // a part shows its own error
  return StateTree({written.begin(), written.end()});
}

State::Error State::save(Bytes& bytes) const {
  std::span<const std::uint8_t> written;
  Error error = core_.write_confirmed_game(written);
  if (!error) bytes.assign(written.begin(), written.end());
  return error;
}

State::Error State::save(std::span<std::uint8_t> buffer, std::size_t& size) const {
  std::span<const std::uint8_t> written;
  if (Error error = core_.write_confirmed_game(written)) return error;
  size = written.size();
  if (size > buffer.size())
    return std::string("the buffer is too small for ")
        .append(std::to_string(size))
        .append(" bytes");
  std::ranges::copy(written, buffer.begin());
  return std::nullopt;
}

State::Error State::load(std::span<const std::uint8_t> bytes) {
  detail::Loader loader(core_, bytes);
  last_load_ = {.error = core_.why_not_jump()};
  if (!last_load_.error) last_load_.error = loader.open();
  if (last_load_.error) return last_load_.error;
  if (core_.in_step) {
    last_load_.is_waiting = true;
    core_.load_after_step(bytes);
    return std::nullopt;
  }
  core_.prepare_load();
  Error error = loader.load();
  if (!error) core_.observers.tell(&Observer::state_replaced);
  return error;
}

int State::loaded_version() const {
  return core_.scene ? core_.scene->version : loaded_version_.value_or(version());
}

}  // namespace takt
