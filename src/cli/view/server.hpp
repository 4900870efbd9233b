#pragma once

#include <functional>
#include <string>

#include "cli/view/subject.hpp"

namespace glassloop::view {

struct Site {
  /// What the page shows, as it is now.
  std::function<Checked<Subject>()> subject;
  /// Hears the address, which holds the token, once the server listens.
  std::function<void(const std::string&)> listening;
  /// Hears that a browser has fetched the page.
  std::function<void()> visited;
};

/// Serves the page on loopback, until the process ends.
Checked<void> serve(const ViewOptions& options, const Site& site);

}  // namespace glassloop::view
