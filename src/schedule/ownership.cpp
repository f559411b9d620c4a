// `Owner`, and the part of `Timers` that ends what one owns.

#include <algorithm>

#include "schedule/timers.hpp"
#include "takt/state/archive.hpp"

namespace takt {
namespace detail {

std::optional<OwnerName> Timers::adopt(Owner& owner) {
  if (is_mods()) return other->adopt(owner);  // one owner may have timers of both sides
  const std::shared_ptr<Timers> home = owner.timers_.lock();
  if (home.get() != this) {
    if (home && owner.is_in_use_) return std::nullopt;
    owner.let_go();
    owner.timers_ = self;
    owner.id_ = owners.add();
  }
  owner.is_in_use_ = true;
  return OwnerName(owner.id_);
}

std::optional<OwnerName> Timers::adopt_or_log(Owner& owner) {
  const std::optional<OwnerName> name = adopt(owner);
  if (!name) log.refuse("set_owner", "the owner has timers or tasks of another context");
  return name;
}

void Timers::tie(TimerSet& set, Slot slot, const OwnerName& owner) {
  set.owners.join(slot, owner.text());
  set.nodes[slot].grouped = true;
  if (set.id_tag == 0) owners.note_timer(owner.text(), set.id_of(slot).value);
}

void Timers::end_owned(std::string_view owner) {
  if (on_owner_end) on_owner_end(owner);
  erase_members(&TimerSet::owners, owner);
  if (other && !is_mods()) other->end_owned(owner);
}

bool Timers::cancel_for_ended_owners(std::uint64_t moment, bool revives_released) {
  std::vector<std::string> ended;
  stepped.owners.for_each([&](std::string_view owner) {
    const Owners::Fate fate = owners.fate_since(moment, owner);
    if (fate == Owners::Fate::Ended || (fate == Owners::Fate::Released && !revives_released))
      ended.emplace_back(owner);
  });
  for (const std::string& owner : ended) {
    while (stepped.owners.newest(owner) != no_slot) stepped.erase(stepped.owners.newest(owner));
  }
  return !ended.empty();
}

void Timers::end_orphans() {
  owners.end_jump([this](std::string_view owner) { end_owned(owner); });
}

}  // namespace detail

Owner& Owner::operator=(Owner&& other) noexcept {
  if (this != &other) {
    let_go();
    timers_ = std::move(other.timers_);
    life_ = std::move(other.life_);
    id_ = other.id_;
    is_in_use_ = other.is_in_use_;
  }
  return *this;
}

Owner::~Owner() {
  life_.reset();
  let_go();
}

void Owner::let_go() {
  const auto timers = std::exchange(timers_, {}).lock();
  if (timers && timers->owners.let_go(id_)) timers->end_owned(detail::OwnerName(id_).text());
}

void Owner::release() {
  life_.reset();
  is_in_use_ = false;
  if (const auto timers = timers_.lock()) {
    timers->owners.note_release(id_);
    timers->end_owned(detail::OwnerName(id_).text());
  }
}

// A snapshot has its id, by which the snapshot's timers name it. That id is this run's own, so a
// saved game has the ids of its timers, and the hash has nothing.
void Owner::serialize(Archive& archive) {
  const detail::Scene* scene = archive.medium.scene;
  if (archive.is_hashing() || (archive.is_loading() && scene && scene->is_foreign)) {
    std::uint64_t ignored = 0;
    return archive(ignored);
  }
  const auto name = scene && !scene->is_default ? scene->timers->adopt(*this) : std::nullopt;
  if (!archive.require(name.has_value(), "an Owner is state only in its own context")) return;
  detail::Timers& timers = *scene->timers;

  if (archive.medium.pass <= detail::Pass::Restore) {
    std::uint64_t id = id_;
    archive(id);
    if (!archive.is_loading() || archive.error()) return;
    timers.owners.hold(id);
    return (void)timers.owners.let_go(std::exchange(id_, id));  // a jump ends none on the way
  }
  detail::TimerSet& set = timers.stepped;
  std::vector<std::uint64_t> owned;
  for (auto slot = set.owners.newest(name->text()); slot != detail::no_slot;
       slot = set.owners.older(slot))
    owned.push_back(set.id_of(slot).value);
  std::ranges::reverse(owned);  // the order in which they end decides the ids to come
  archive(owned);
  for (std::size_t i = 0; archive.is_loading() && i < owned.size(); ++i) {
    const detail::Slot slot = set.find(TimerId{owned[i]});
    if (!archive.require(slot != detail::no_slot, "an owner's timer is not there")) return;
    // A callback that comes from a live timer must end with what it has captured.
    if (!set.owners.has(slot) || set.owners.name_of(slot) == name->text())
      timers.tie(set, slot, *name);
  }
}

}  // namespace takt
