// Compiling classic scripts and functions, and quoting their text.
#include <array>
#include <bit>

#include "engine/compile.hpp"

namespace glassloop {

namespace {

v8::MaybeLocal<v8::Function> compile(Call call, v8::Local<v8::String> text, Value name,
                                     const v8::LocalVector<v8::Value>& parameter_names) {
  v8::LocalVector<v8::String> parameters(call.isolate());
  for (const Value parameter : parameter_names) parameters.push_back(parameter.As<v8::String>());
  v8::ScriptCompiler::Source source(text, v8::ScriptOrigin(name));
  return v8::ScriptCompiler::CompileFunction(call.context(), &source, parameters.size(),
                                             parameters.data());
}

void compile_function(Call call) {
  call.give(compile_users<v8::Function>(
      call, SourceKind::function,
      [&](v8::Local<v8::String> text) { return compile(call, text, call[1], call.list(2)); }));
}

// A compiled script is no JavaScript value, so it travels inside the function that runs it.
void compile_script(Call call) {
  const auto compiled =
      compile_users<v8::Script>(call, SourceKind::script, [&](v8::Local<v8::String> text) {
        v8::ScriptCompiler::Source source(text, v8::ScriptOrigin(call[1]));
        return v8::ScriptCompiler::Compile(call.context(), &source);
      });
  v8::Local<v8::Script> script;
  if (!compiled.ToLocal(&script)) return;
  const auto run = [](const v8::FunctionCallbackInfo<v8::Value>& info) {
    const Call inner(info);
    inner.give(std::bit_cast<v8::Local<v8::Script>>(info.Data())->Run(inner.context()));
  };
  call.give(v8::Function::New(call.context(), run, std::bit_cast<Value>(script)));
}

// The snapshot is made without a realm, so the library's text comes through the isolate.
void compile_library(Call call) {
  const auto* library = static_cast<const std::string_view*>(call.isolate()->GetData(library_slot));
  const std::string_view text = library->substr(static_cast<std::size_t>(call.integer(1)),
                                                static_cast<std::size_t>(call.integer(2)));
  // V8 finds what it has compiled by the text, and at once if that is the very same string.
  const Realm* realm = Realm::find(call.isolate());
  v8::Eternal<v8::String>* kept = realm ? &realm->library()[call.integer(1)] : nullptr;
  if (kept && kept->IsEmpty()) kept->Set(call.isolate(), to_js(call.isolate(), text));
  const auto source = kept ? kept->Get(call.isolate()) : to_js(call.isolate(), text);
  call.give(compile(call, source, call[0], call.list(3)));
}

Position position(Call call) {
  return {call.text(0), call.integer(1), call.integer(2), call.integer(3)};
}

void excerpt(Call call) {
  call.give(call.realm().sources().excerpt(call.isolate(), position(call)));
}

void source_line(Call call) {
  if (const auto line = call.realm().sources().line(call.isolate(), position(call))) {
    call.give(v8::String::NewFromTwoByte(
        call.isolate(), reinterpret_cast<const std::uint16_t*>(line->data()),
        v8::NewStringType::kNormal, static_cast<int>(line->size())));
  }
}

void origin(Call call) {
  call.give(call.realm().sources().origin(call.isolate(),
                                          v8::Exception::CreateMessage(call.isolate(), call[0])));
}

void original_column(Call call) {
  call.give(call.realm().sources().original_column(call.text(0), call.integer(1), call.integer(2)));
}

constexpr std::array natives{
    native<original_column>("originalColumn"),
    native<compile_function>("compileFunction"),
    native<compile_script>("compileScript"),
    native<compile_library>("compileLibrary"),
    native<excerpt>("excerpt"),
    native<source_line>("sourceLine"),
    native<origin>("originOf"),
};

}  // namespace

Natives script_natives() { return natives; }

}  // namespace glassloop
