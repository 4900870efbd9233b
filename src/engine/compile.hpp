#pragma once

#include "engine/native.hpp"

namespace glassloop {

/// In the order of `SourceKind` in hosts/probes/instrument.ts.
enum class SourceKind : std::uint8_t { script, function, module };

/// Compiles a user's file, whose text and name are the call's first two arguments. It is compiled
/// as written first, so that probes cannot change a syntax error. A fourth argument is the text to
/// show in its place, in which everything has the same position.
template <typename Compiled>
v8::MaybeLocal<Compiled> compile_users(Call call, SourceKind kind, auto compile) {
  Realm& realm = call.realm();
  realm.sources().add(call.isolate(), call.string(1), call.string(call[3]->IsString() ? 3 : 0));
  const v8::MaybeLocal<Compiled> plain = compile(call.string(0));
  if (plain.IsEmpty() || !realm.watcher() || !realm.watcher()->probes()) return plain;

  const v8::TryCatch caught(call.isolate());
  const Value number = to_js(call.isolate(), std::to_underlying(kind));
  if (Value text; realm.ask(Hook::instrument, {call[0], call[1], number}).ToLocal(&text)) {
    if (!text->IsString()) return plain;
    const v8::MaybeLocal<Compiled> probed = compile(text.As<v8::String>());
    if (!probed.IsEmpty()) return probed;
  }
  realm.sources().set_insertions(call.text(1), {});
  realm.watcher()->probes_refused(call.text(1));
  return plain;
}

}  // namespace glassloop
