// Hashes, key derivation and random bytes. OpenSSL does the work.
#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/kdf.h>
#include <openssl/rand.h>

#include <array>
#include <cctype>
#include <memory>

#include "hosts/held.hpp"
#include "hosts/natives.hpp"
#include "hosts/node/computation.hpp"

namespace glassloop {

namespace {

using Bytes = std::span<unsigned char>;
using Digest = std::shared_ptr<EVP_MD>;

Bytes bytes_at(Call call, int index) {
  const std::span<char> bytes = call.bytes(index);
  return {reinterpret_cast<unsigned char*>(bytes.data()), bytes.size()};
}

// Looking a digest up by name costs more than hashing a line of text, so scripts hold numbers.
struct Digests {
  explicit Digests(Realm& /*realm*/) {}

  std::vector<Digest> found;
  std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> spare{EVP_MD_CTX_new(), EVP_MD_CTX_free};
};

const Digest& digest_at(Call call, int index) {
  return call.realm().state<Digests>().found.at(static_cast<std::size_t>(call.integer(index)));
}

Digest fetch_digest(const char* name) {
  // The old table knows aliases such as RSA-SHA256, which the providers do not.
  const EVP_MD* aliased = EVP_get_digestbyname(name);
  Digest digest(EVP_MD_fetch(nullptr, aliased ? EVP_MD_get0_name(aliased) : name, nullptr),
                EVP_MD_free);
  ERR_clear_error();
  return digest;
}

void find_digest(Call call) {
  Digest digest = fetch_digest(call.text(0).c_str());
  if (!digest) return;
  std::vector<Digest>& found = call.realm().state<Digests>().found;
  call.give(std::array{static_cast<int>(found.size()), EVP_MD_get_size(digest.get()),
                       EVP_MD_xof(digest.get())});
  found.push_back(std::move(digest));
}

void digest_names(Call call) {
  using Names = std::vector<std::string>;
  static constexpr auto add_lower = [](const char* given, void* list) {
    std::string name(given);
    for (char& letter : name) letter = static_cast<char>(std::tolower(letter));
    if (!name.contains('.') && name != "null") static_cast<Names*>(list)->push_back(name);
  };
  const auto add_provided = [](EVP_MD* digest, void* list) {
    EVP_MD_names_do_all(digest, add_lower, list);
  };
  const auto add_alias = [](const EVP_MD*, const char* name, const char*, void* list) {
    if (fetch_digest(name)) static_cast<Names*>(list)->emplace_back(name);
  };
  Names names;
  EVP_MD_do_all_provided(nullptr, add_provided, &names);
  EVP_MD_do_all_sorted(add_alias, &names);
  call.give(names);
}

// A hash or an HMAC in progress.
struct Hasher {
  std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> hash{nullptr, EVP_MD_CTX_free};
  std::unique_ptr<EVP_MAC_CTX, void (*)(EVP_MAC_CTX*)> mac{nullptr, EVP_MAC_CTX_free};
};

OSSL_PARAM digest_parameter(const Digest& digest) {
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): OpenSSL only reads it
  char* name = const_cast<char*>(EVP_MD_get0_name(digest.get()));
  return OSSL_PARAM_construct_utf8_string(OSSL_ALG_PARAM_DIGEST, name, 0);
}

void open_hash(Call call) {
  auto hasher = std::make_unique<Hasher>();
  hasher->hash.reset(EVP_MD_CTX_new());
  if (call[0]->IsArrayBuffer()) {
    EVP_MD_CTX_copy_ex(hasher->hash.get(), held<Hasher>(call).hash.get());
  } else {
    EVP_DigestInit_ex2(hasher->hash.get(), digest_at(call, 0).get(), nullptr);
  }
  give_held(call, std::move(hasher));
}

void open_hmac(Call call) {
  const std::unique_ptr<EVP_MAC, void (*)(EVP_MAC*)> hmac(EVP_MAC_fetch(nullptr, "HMAC", nullptr),
                                                          EVP_MAC_free);
  auto hasher = std::make_unique<Hasher>();
  hasher->mac.reset(EVP_MAC_CTX_new(hmac.get()));
  const std::array parameters{digest_parameter(digest_at(call, 0)), OSSL_PARAM_construct_end()};
  const Bytes key = bytes_at(call, 1);
  constexpr unsigned char no_key = 0;  // a null pointer would mean "the same as before"
  if (EVP_MAC_init(hasher->mac.get(), key.empty() ? &no_key : key.data(), key.size(),
                   parameters.data()) == 1) {
    give_held(call, std::move(hasher));
  }
  ERR_clear_error();
}

// The data is the second argument: bytes, or a string for its UTF-8.
void with_data(Call call, auto use) {
  if (call[1]->IsString()) {
    const std::string text = call.text(1);
    use(reinterpret_cast<const unsigned char*>(text.data()), text.size());
  } else {
    const Bytes bytes = bytes_at(call, 1);
    use(bytes.data(), bytes.size());
  }
}

void update_hash(Call call) {
  const Hasher& hasher = held<Hasher>(call);
  with_data(call, [&](const unsigned char* data, std::size_t size) {
    if (hasher.mac) EVP_MAC_update(hasher.mac.get(), data, size);
    if (hasher.hash) EVP_DigestUpdate(hasher.hash.get(), data, size);
  });
}

void finish(EVP_MD_CTX* hash, Bytes result) {
  if (EVP_MD_xof(EVP_MD_CTX_get0_md(hash)) != 0) {
    EVP_DigestFinalXOF(hash, result.data(), result.size());
  } else if (std::cmp_greater_equal(result.size(), EVP_MD_CTX_get_size(hash))) {
    EVP_DigestFinal_ex(hash, result.data(), nullptr);
  }
}

void finish_hash(Call call) {
  auto& hasher = held<Hasher>(call);
  const Bytes result = bytes_at(call, 1);
  if (hasher.mac) EVP_MAC_final(hasher.mac.get(), result.data(), nullptr, result.size());
  if (hasher.hash) finish(hasher.hash.get(), result);
  hasher = {};
}

void hash_once(Call call) {
  EVP_MD_CTX* hash = call.realm().state<Digests>().spare.get();
  EVP_DigestInit_ex2(hash, digest_at(call, 0).get(), nullptr);
  with_data(call, [&](const void* data, std::size_t size) { EVP_DigestUpdate(hash, data, size); });
  finish(hash, bytes_at(call, 2));
}

void fill_randomly(Call call) {
  const Bytes bytes = bytes_at(call, 0);
  call.give(RAND_bytes_ex(nullptr, bytes.data(), bytes.size(), 0) == 1);
}

void same_bytes(Call call) {
  const Bytes one = bytes_at(call, 0);
  const Bytes other = bytes_at(call, 1);
  call.give(one.size() == other.size() && CRYPTO_memcmp(one.data(), other.data(), one.size()) == 0);
}

// `Recipe` in natives.ts.
class Derivation final : public Computation {
 public:
  enum class Kind : std::uint8_t { nothing, digest, pbkdf2, scrypt, hkdf };

  explicit Derivation(Call call)
      : kind_(static_cast<Kind>(call.integer(0))),
        digest_(call[1]->IsNumber() ? digest_at(call, 1) : nullptr),
        secret_(std::string_view(call.bytes(2))),
        salt_(std::from_range, bytes_at(call, 3)),
        info_(std::string_view(call.bytes(4))),
        result_(static_cast<std::size_t>(call.number(5))) {
    for (const Value cost : call.list(6))
      costs_.push_back(static_cast<std::uint64_t>(cost.As<v8::Number>()->Value()));
  }

  [[nodiscard]] Value outcome(v8::Isolate* isolate) const override {
    if (!failure_.empty()) return to_js(isolate, failure_);
    const auto buffer = v8::ArrayBuffer::New(isolate, result_.size());
    std::ranges::copy(result_, static_cast<unsigned char*>(buffer->Data()));
    return buffer;
  }

 private:
  void compute() override {
    if (derive()) return;
    std::array<char, 256> text{};
    ERR_error_string_n(ERR_peek_last_error(), text.data(), text.size());
    ERR_clear_error();
    failure_ = text.data();
  }

  bool derive() {
    const auto size = [](const auto& bytes) { return static_cast<int>(bytes.size()); };
    switch (kind_) {
      case Kind::nothing: return true;
      case Kind::digest:
        return EVP_Digest(secret_.data(), secret_.size(), result_.data(), nullptr, digest_.get(),
                          nullptr) == 1;
      case Kind::pbkdf2:
        return result_.empty() ||
               PKCS5_PBKDF2_HMAC(secret_.data(), size(secret_), salt_.data(), size(salt_),
                                 static_cast<int>(costs_.at(0)), digest_.get(), size(result_),
                                 result_.data()) == 1;
      case Kind::scrypt:
        return EVP_PBE_scrypt(secret_.data(), secret_.size(), salt_.data(), salt_.size(),
                              costs_.at(0), costs_.at(1), costs_.at(2), costs_.at(3),
                              result_.data(), result_.size()) == 1;
      case Kind::hkdf: return result_.empty() || expand();
    }
    std::unreachable();
  }

  bool expand() {
    const std::unique_ptr<EVP_KDF, void (*)(EVP_KDF*)> hkdf(EVP_KDF_fetch(nullptr, "HKDF", nullptr),
                                                            EVP_KDF_free);
    const std::unique_ptr<EVP_KDF_CTX, void (*)(EVP_KDF_CTX*)> context(EVP_KDF_CTX_new(hkdf.get()),
                                                                       EVP_KDF_CTX_free);
    const auto octets = [](const char* name, auto& bytes) {
      return OSSL_PARAM_construct_octet_string(name, bytes.data(), bytes.size());
    };
    if (salt_.empty()) salt_.push_back(0);  // HMAC pads its key with zeros, and wants one
    const std::array parameters{digest_parameter(digest_), octets(OSSL_KDF_PARAM_KEY, secret_),
                                octets(OSSL_KDF_PARAM_SALT, salt_),
                                octets(OSSL_KDF_PARAM_INFO, info_), OSSL_PARAM_construct_end()};
    return EVP_KDF_derive(context.get(), result_.data(), result_.size(), parameters.data()) == 1;
  }

  Kind kind_;
  Digest digest_;
  std::string secret_;
  std::vector<unsigned char> salt_;
  std::string info_;
  std::vector<std::uint64_t> costs_;
  std::vector<unsigned char> result_;
  std::string failure_;
};

constexpr std::array natives{
    native<find_digest>("findDigest"),
    native<digest_names>("digestNames"),
    native<open_hash>("openHash"),
    native<open_hmac>("openHmac"),
    native<update_hash>("updateHash"),
    native<finish_hash>("finishHash"),
    native<hash_once>("hashOnce"),
    native<fill_randomly>("fillRandomly"),
    native<same_bytes>("sameBytes"),
    native<compute_now<Derivation>>("deriveNow"),
    native<start_computing<Derivation, 7>>("startDeriving"),
    native<finish_computing>("finishComputing"),
};

}  // namespace

Natives crypto_natives() { return natives; }

}  // namespace glassloop
