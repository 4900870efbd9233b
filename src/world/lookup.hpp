#pragma once

#include <expected>
#include <string>
#include <vector>

#include "world/network.hpp"
#include "world/work.hpp"

namespace glassloop {

/// Finds the addresses of a host. A simulated one asks nobody, and knows only `localhost`.
class Lookup final : public Work {
 public:
  /// A family of `local` means any. `flags` are getaddrinfo's.
  Lookup(std::string name, Network::Family family, int flags, bool simulated)
      : name_(std::move(name)), family_(family), flags_(flags), simulated_(simulated) {}

  std::string_view step(Disk& disk) override;
  [[nodiscard]] bool changes() const override { return false; }

  /// The error is libuv's name for it, such as "EAI_AGAIN".
  [[nodiscard]] const auto& result() const { return result_; }

 private:
  void ask_system();

  std::string name_;
  Network::Family family_;
  int flags_;
  bool simulated_;
  std::expected<std::vector<std::string>, std::string_view> result_;
};

}  // namespace glassloop
