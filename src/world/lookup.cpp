#include "world/lookup.hpp"

#include <netdb.h>

#include <array>

namespace glassloop {

namespace {

using Family = Network::Family;

std::string_view error_name(int error) {
  switch (error) {
    case EAI_ADDRFAMILY: return "EAI_ADDRFAMILY";
    case EAI_AGAIN: return "EAI_AGAIN";
    case EAI_BADFLAGS: return "EAI_BADFLAGS";
    case EAI_MEMORY: return "EAI_MEMORY";
    case EAI_NODATA: return "EAI_NODATA";
    case EAI_NONAME: return "EAI_NONAME";
    case EAI_SYSTEM: return errno == EMFILE ? "EMFILE" : "EAI_FAIL";
    default: return "EAI_FAIL";
  }
}

bool is_localhost(std::string name) {
  for (char& letter : name) letter = static_cast<char>(std::tolower(letter & 0xff));
  if (name.ends_with('.')) name.pop_back();
  return name == "localhost" || name.ends_with(".localhost");
}

}  // namespace

std::string_view Lookup::step(Disk& /*disk*/) {
  if (!simulated_) {
    ask_system();
  } else if (is_localhost(name_)) {
    result_->emplace_back(family_ == Family::ipv6 ? "::1" : "127.0.0.1");
  } else {
    result_ = std::unexpected("EAI_NONAME");
  }
  return {};
}

void Lookup::ask_system() {
  const int family = family_ == Family::ipv4 ? AF_INET : AF_INET6;
  const addrinfo hints{.ai_flags = flags_,
                       .ai_family = family_ == Family::local ? AF_UNSPEC : family,
                       .ai_socktype = SOCK_STREAM};
  addrinfo* first = nullptr;
  if (const int error = ::getaddrinfo(name_.c_str(), nullptr, &hints, &first)) {
    result_ = std::unexpected(error_name(error));
    return;
  }
  for (const addrinfo* each = first; each; each = each->ai_next) {
    std::array<char, NI_MAXHOST> text{};
    if (::getnameinfo(each->ai_addr, each->ai_addrlen, text.data(), text.size(), nullptr, 0,
                      NI_NUMERICHOST) == 0) {
      result_->emplace_back(text.data());
    }
  }
  ::freeaddrinfo(first);
}

}  // namespace glassloop
