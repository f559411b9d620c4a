#include "enet/seal.hpp"

#include <sodium.h>

#include <algorithm>
#include <cstdlib>

#include "support/names.hpp"

namespace takt::enet {
namespace {

constexpr std::array<std::uint8_t, 5> hello_start{static_cast<std::uint8_t>(Kind::Hello), 't', 'a',
                                                  'k', 't'};
constexpr std::uint8_t version = 1;
constexpr std::size_t head_size = 5;  // the kind, and the count of datagrams before it
constexpr std::size_t tag_size = crypto_aead_chacha20poly1305_ietf_ABYTES;

// It fails only where the system has no random numbers, and nothing would then be safe.
void start_sodium() {
  if (sodium_init() < 0) std::abort();
}

auto nonce_of(std::span<const std::uint8_t> datagram) {
  std::array<std::uint8_t, crypto_aead_chacha20poly1305_ietf_NPUBBYTES> nonce{};
  std::copy_n(datagram.begin(), head_size, nonce.begin());
  return nonce;
}

}  // namespace

std::string printable(std::string_view text, std::size_t most) {
  std::string shown(text.substr(0, most));
  std::erase_if(shown, [](unsigned char byte) { return byte < ' ' || byte == 127; });
  return shown;
}

std::string make_key() {
  constexpr std::string_view letters = "23456789abcdefghijkmnpqrstuvwxyz";  // none like another
  start_sodium();
  std::string key;
  for (int i = 0; i < 16; ++i) {
    if (i > 0 && i % 4 == 0) key += '-';
    key += letters[randombytes_uniform(letters.size())];
  }
  return key;
}

Seal::Seal(bool is_host) : is_host_(is_host), hello_(hello_start.begin(), hello_start.end()) {
  start_sodium();
  crypto_kx_keypair(public_key_.data(), secret_key_.data());
  hello_.push_back(version);
  hello_.insert(hello_.end(), public_key_.begin(), public_key_.end());
}

Seal::Hello Seal::take_hello(std::span<const std::uint8_t> datagram) {
  if (datagram.size() <= hello_start.size() ||
      !std::ranges::equal(datagram.first(hello_start.size()), hello_start))
    return Hello::NotValid;
  if (datagram[hello_start.size()] != version) return Hello::OfAnotherVersion;
  if (datagram.size() != hello_.size()) return Hello::NotValid;
  const auto exchange = is_host_ ? crypto_kx_server_session_keys : crypto_kx_client_session_keys;
  has_hello_ =
      has_hello_ || exchange(exchanged_.in.data(), exchanged_.out.data(), public_key_.data(),
                             secret_key_.data(), datagram.last(public_key_.size()).data()) == 0;
  return has_hello_ ? Hello::Taken : Hello::NotValid;
}

void Seal::use_key(std::string_view key) {
  const std::string folded = detail::fold_name(printable(key, key.size()));
  const auto derive = [&](Key& derived, const Key& exchanged) {
    crypto_generichash(derived.data(), derived.size(),
                       reinterpret_cast<const std::uint8_t*>(folded.data()), folded.size(),
                       exchanged.data(), exchanged.size());
  };
  derive(keys_.in, exchanged_.in);
  derive(keys_.out, exchanged_.out);
}

std::span<const std::uint8_t> Seal::seal(Kind kind, std::span<const std::uint8_t> bytes) {
  if (sealed_ >> 32 != 0) return {};
  sealed_bytes_.resize(head_size + bytes.size() + tag_size);
  sealed_bytes_[0] = static_cast<std::uint8_t>(kind);
  detail::put_little(&sealed_bytes_[1], static_cast<std::uint32_t>(sealed_++));
  crypto_aead_chacha20poly1305_ietf_encrypt(&sealed_bytes_[head_size], nullptr, bytes.data(),
                                            bytes.size(), nullptr, 0, nullptr,
                                            nonce_of(sealed_bytes_).data(), keys_.out.data());
  return sealed_bytes_;
}

std::optional<std::span<const std::uint8_t>> Seal::open(std::span<const std::uint8_t> datagram) {
  if (!has_hello_ || datagram.size() <= head_size + tag_size) return std::nullopt;
  opened_bytes_.resize(datagram.size() - head_size - tag_size);
  if (crypto_aead_chacha20poly1305_ietf_decrypt(
          opened_bytes_.data(), nullptr, nullptr, &datagram[head_size], datagram.size() - head_size,
          nullptr, 0, nonce_of(datagram).data(), keys_.in.data()) != 0)
    return std::nullopt;
  return opened_bytes_;
}

}  // namespace takt::enet
