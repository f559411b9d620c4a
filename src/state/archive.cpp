// The part of an archive that holds bytes: room, bare numbers and refusals.

#include "takt/state/archive.hpp"

#include <algorithm>

#include "state/shapes.hpp"

namespace takt {
namespace detail {

std::size_t Medium::written() const {
  return next ? static_cast<std::size_t>(next - output->data()) : output->size();
}

void Medium::make_room(std::size_t size) {
  if (hasher) return void(next = hasher->drain(next));
  const std::size_t used = written();
  output->resize(used + size + (next ? std::clamp<std::size_t>(used / 4, 512, 1 << 16) : 32));
  next = output->data() + used;
  end = output->data() + output->size();
}

void Medium::put_beyond_room(const void* bytes, std::size_t size) {
  const std::span given(static_cast<const std::uint8_t*>(bytes), size);
  if (hasher) return void(next = hasher->add(next, given));
  next = std::copy(given.begin(), given.end(), room_for(size));
}

void Medium::refuse(std::string_view cause) {
  if (!error) error = cause;
  if (pass == Pass::Read || pass == Pass::Restore) end = next;
}

void Medium::blame_field(FieldNames names, std::size_t index) {
  std::vector<std::string_view> all;
  split_names(names.list, all);
  if (index < all.size()) path.insert(0, std::string(".").append(all[index]));
}

void Medium::blame_number(std::int64_t key) {
  path.insert(0, std::string("[").append(std::to_string(key)).append("]"));
}

void Medium::blame_key(std::string_view key) {
  path.insert(0, std::string("[").append(quoted_briefly(key)).append("]"));
}

std::uint64_t Medium::take_long_whole() {
  std::uint64_t value = 0;
  for (int shift = 0; next != end; shift += 7) {
    const std::uint64_t byte = *next++;
    if (shift == 63 && byte > 1) return refuse("a number is too long"), 0;
    value |= (byte & 0x7F) << shift;
    if (byte < 0x80) return value;
  }
  return refuse("it ends too soon"), 0;
}

void Undo::add(Place place, std::unique_ptr<Kept> kept) { kept_.emplace(place, std::move(kept)); }

void Undo::put_back_at(Place place) {
  // The latest change is undone first.
  while (kept_.contains(place))
    kept_.extract(std::prev(kept_.upper_bound(place))).mapped()->give_to(place.first);
}

}  // namespace detail

Archive::Archive(detail::Pass pass, Bytes& output, std::size_t start, detail::Scene* scene)
    : medium(pass) {
  if (output.size() <= start) output.resize(start + 64);
  medium.output = &output;
  medium.next = output.data() + start;
  medium.end = output.data() + output.size();
  medium.scene = scene;
}

void Archive::text(std::string_view value) {
  if (!is_hashing()) return detail::WritePass{{*this}}.text(value);
  count(value.size());
  medium.put(value.data(), value.size());
}

std::size_t Archive::count(std::size_t written) {
  std::uint64_t value = written;
  (*this)(value);
  const bool fits =
      !is_loading() || require(value <= medium.left(), "a list is longer than its data");
  return fits ? static_cast<std::size_t>(value) : 0;
}

}  // namespace takt
