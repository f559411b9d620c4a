// The value types of input as state. Files name what another build may number differently.

#include "actions/catalog.hpp"
#include "takt/step/codec.hpp"

namespace takt {

void Action::serialize(Archive& archive) {
  const detail::Scene* scene = archive.medium.scene;
  if (archive.medium.pass <= detail::Pass::Restore || !scene) return archive(id);
  ActionName name = (*scene->catalog)[scene->catalog->known(*this)].key;
  archive(name.hash);
  if (archive.is_loading()) *this = scene->catalog->find(name);
}

void Button::serialize(Archive& archive) {
  archive(index_);
  if (!archive.require(index_ < count, "a button is not valid")) index_ = 0;
}

void Binding::serialize(Archive& archive) {
  std::string text = archive.is_loading() || *this == Binding() ? "" : to_string(*this);
  archive(text);
  if (!archive.is_loading()) return;
  const ParsedBinding parsed = text.empty() ? ParsedBinding{Binding(), {}} : parse_binding(text);
  if (archive.require(parsed.binding.has_value(), parsed.error)) *this = *parsed.binding;
}

void Chord::serialize(Archive& archive) {
  Binding binding(*this);
  binding.serialize(archive);
  if (archive.require(binding.size == 1, "it is several chords")) *this = binding.parts[0];
}

void Source::serialize(Archive& archive) {
  Chord chord(*this);
  chord.serialize(archive);
  if (archive.require(chord.modifiers().empty(), "it is several inputs")) *this = chord.source;
}

void Event::serialize(Archive& archive) {
  std::array<bool, 7> flags{cancelled, blocked, quiet, paused, continues, secret, in_menu};
  TAKT_NAMED(archive, type, key, position, pad, button, axis, clicks, flags, size, bytes, value,
             motion, time);
  if (!archive.require(size <= bytes.size(), "a piece of text is too long")) size = 0;
  cancelled = flags[0];
  blocked = flags[1];
  quiet = flags[2];
  paused = flags[3];
  continues = flags[4];
  secret = flags[5];
  in_menu = flags[6];
  if (archive.is_loading()) of_touch = false;
}

void StepInput::serialize(Archive& archive) {
  Bytes bytes;
  StepCodec::Error error = archive.is_loading() ? std::nullopt : StepCodec().write(*this, bytes);
  archive(bytes);
  if (archive.is_loading()) error = StepCodec().read(bytes, *this);
  if (error) archive.require(false, *error);
}

}  // namespace takt
