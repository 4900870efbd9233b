// A build step: runs one host's JavaScript and saves the resulting heap as a start-up snapshot.
//
//     make-snapshot HOST.js LIBRARY OUTPUT
#include <cstdlib>
#include <memory>
#include <print>
#include <span>

#include "hosts/natives.hpp"
#include "world/files.hpp"

namespace glassloop {
namespace {

[[noreturn]] void fail(std::string_view message) {
  std::println(stderr, "make-snapshot: {}", message);
  std::quick_exit(EXIT_FAILURE);
}

std::string read_or_fail(const std::string& path) {
  auto text = read_whole_file(path);
  if (!text) fail(path + ": " + text.error().message());
  return std::move(*text);
}

Value make_native_object(v8::Isolate* isolate, v8::Local<v8::Context> context) {
  const auto object = v8::Object::New(isolate);
  for (const Native& native : all_natives()) {
    const auto function = v8::FunctionTemplate::New(isolate, native.callback, {}, {}, 0,
                                                    v8::ConstructorBehavior::kThrow)
                              ->GetFunction(context)
                              .ToLocalChecked();
    object->Set(context, to_js(isolate, native.name), function).Check();
  }
  return object;
}

// The host's file is the body of a function that returns its hooks.
v8::Local<v8::Object> run_host(v8::Isolate* isolate, v8::Local<v8::Context> context,
                               std::string_view text) {
  const v8::TryCatch caught(isolate);
  std::array names{to_js(isolate, "nativeFunctions"), to_js(isolate, "engineExtras")};
  std::array<Value, 2> arguments{make_native_object(isolate, context),
                                 context->GetExtrasBindingObject()};
  v8::ScriptCompiler::Source source(
      to_js(isolate, text),
      v8::ScriptOrigin(to_js(isolate, std::string(internal_scheme) + "host")));
  v8::Local<v8::Function> host;
  Value hooks;
  if (!v8::ScriptCompiler::CompileFunction(context, &source, names.size(), names.data())
           .ToLocal(&host) ||
      !host->Call(context, v8::Undefined(isolate), arguments.size(), arguments.data())
           .ToLocal(&hooks)) {
    const v8::Local<v8::Message> message = caught.Message();
    fail(std::format("{}:{}: {}", to_text(isolate, message->GetScriptResourceName()),
                     message->GetLineNumber(context).FromMaybe(0),
                     to_text(isolate, message->Get())));
  }
  return hooks.As<v8::Object>();
}

void make_snapshot(const std::string& host, std::string_view library, const std::string& output) {
  const AllocatedIsolate allocated;
  v8::Isolate* isolate = allocated.get();
  v8::Isolate::CreateParams parameters;
  parameters.external_references = native_addresses();
  parameters.array_buffer_allocator_shared.reset(v8::ArrayBuffer::Allocator::NewDefaultAllocator());
  v8::SnapshotCreator creator(isolate, parameters);
  isolate->SetData(library_slot, &library);
  {
    const v8::HandleScope handles(isolate);
    const auto context = v8::Context::New(isolate);
    const v8::Context::Scope scope(context);
    creator.AddData(context, run_host(isolate, context, host));
    creator.AddContext(context);
    creator.SetDefaultContext(v8::Context::New(isolate));
  }
  const v8::StartupData blob = creator.CreateBlob(v8::SnapshotCreator::FunctionCodeHandling::kKeep);
  const std::unique_ptr<const char[]> owner(blob.data);  // NOLINT(*-avoid-c-arrays)
  if (const auto error =
          replace_file(output, {blob.data, static_cast<std::size_t>(blob.raw_size)})) {
    fail(output + ": " + error.message());
  }
}

}  // namespace
}  // namespace glassloop

// NOLINTNEXTLINE(bugprone-exception-escape): a failed build step may end any way it likes
int main(int count, char** values) {
  using namespace glassloop;
  const std::span arguments(values, static_cast<std::size_t>(count));
  if (arguments.size() != 4) fail("usage: make-snapshot HOST.js LIBRARY OUTPUT");
  make_snapshot(read_or_fail(arguments[1]), read_or_fail(arguments[2]), arguments[3]);
}
