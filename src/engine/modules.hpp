#pragma once

#include <v8.h>

#include <cstddef>
#include <unordered_map>
#include <vector>

namespace glassloop {

/// A realm's module records, by the numbers that host JavaScript knows them by. Resolving and
/// loading are the host's; this only holds what V8 needs to link.
class Modules {
 public:
  static void install_callbacks(v8::Isolate* isolate);

  std::size_t add(v8::Isolate* isolate, v8::Local<v8::Module> module);
  [[nodiscard]] v8::Local<v8::Module> get(v8::Isolate* isolate, std::size_t id) const;
  [[nodiscard]] std::size_t id_of(v8::Local<v8::Module> module) const;

  /// The module that each of a module's requests leads to.
  std::vector<std::size_t>& dependencies(std::size_t id) { return records_.at(id).dependencies; }

 private:
  struct Record {
    v8::Global<v8::Module> module;
    std::vector<std::size_t> dependencies;
  };

  std::vector<Record> records_;
  std::unordered_multimap<int, std::size_t> ids_by_hash_;
};

}  // namespace glassloop
