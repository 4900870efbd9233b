// What console.log and util.types can see of a value and the language cannot.
#include <array>
#include <bit>

#include "engine/display_width.hpp"
#include "engine/native.hpp"

namespace glassloop {

namespace {

struct TypeTest {
  std::string_view name;
  bool (v8::Value::*test)() const;
};

constexpr std::array type_tests{
    TypeTest{"isArgumentsObject", &v8::Value::IsArgumentsObject},
    TypeTest{"isArrayBuffer", &v8::Value::IsArrayBuffer},
    TypeTest{"isAsyncFunction", &v8::Value::IsAsyncFunction},
    TypeTest{"isBigIntObject", &v8::Value::IsBigIntObject},
    TypeTest{"isBooleanObject", &v8::Value::IsBooleanObject},
    TypeTest{"isDataView", &v8::Value::IsDataView},
    TypeTest{"isDate", &v8::Value::IsDate},
    TypeTest{"isExternal", &v8::Value::IsExternal},
    TypeTest{"isGeneratorFunction", &v8::Value::IsGeneratorFunction},
    TypeTest{"isGeneratorObject", &v8::Value::IsGeneratorObject},
    TypeTest{"isMap", &v8::Value::IsMap},
    TypeTest{"isMapIterator", &v8::Value::IsMapIterator},
    TypeTest{"isModuleNamespaceObject", &v8::Value::IsModuleNamespaceObject},
    TypeTest{"isNativeError", &v8::Value::IsNativeError},
    TypeTest{"isNumberObject", &v8::Value::IsNumberObject},
    TypeTest{"isPromise", &v8::Value::IsPromise},
    TypeTest{"isProxy", &v8::Value::IsProxy},
    TypeTest{"isRegExp", &v8::Value::IsRegExp},
    TypeTest{"isSet", &v8::Value::IsSet},
    TypeTest{"isSetIterator", &v8::Value::IsSetIterator},
    TypeTest{"isSharedArrayBuffer", &v8::Value::IsSharedArrayBuffer},
    TypeTest{"isStringObject", &v8::Value::IsStringObject},
    TypeTest{"isSymbolObject", &v8::Value::IsSymbolObject},
    TypeTest{"isWeakMap", &v8::Value::IsWeakMap},
    TypeTest{"isWeakSet", &v8::Value::IsWeakSet},
};

void type_names(Call call) { call.give(type_tests | std::views::transform(&TypeTest::name)); }

void has_type(Call call) {
  call.give((*call[0]->*type_tests.at(static_cast<std::size_t>(call.integer(1))).test)());
}

void promise_details(Call call) {
  if (!call[0]->IsPromise()) return;
  const auto promise = call[0].As<v8::Promise>();
  const Value state = to_js(call.isolate(), static_cast<int>(promise->State()));
  if (promise->State() == v8::Promise::kPending) {
    call.give(std::array{state});
  } else {
    call.give(std::array{state, promise->Result()});
  }
}

void proxy_details(Call call) {
  if (!call[0]->IsProxy()) return;
  const auto proxy = call[0].As<v8::Proxy>();
  call.give(std::array{proxy->GetTarget(), proxy->GetHandler()});
}

void preview_entries(Call call) {
  bool has_keys = false;
  v8::Local<v8::Array> entries;
  if (call[0]->IsObject() &&
      call[0].As<v8::Object>()->PreviewEntries(&has_keys).ToLocal(&entries)) {
    call.give(std::array<Value, 2>{entries, to_js(call.isolate(), has_keys)});
  }
}

void constructor_name(Call call) {
  if (call[0]->IsObject()) call.give(call[0].As<v8::Object>()->GetConstructorName());
}

void own_non_index_keys(Call call) {
  if (!call[0]->IsObject()) return;
  call.give(call[0].As<v8::Object>()->GetPropertyNames(
      call.context(), v8::KeyCollectionMode::kOwnOnly,
      static_cast<v8::PropertyFilter>(call.integer(1)), v8::IndexFilter::kSkipIndices));
}

// A key that no reflection can find. V8 treats it as a symbol, though its API has no cast for it.
void private_symbol(Call call) {
  call.give(std::bit_cast<Value>(v8::Private::New(call.isolate(), call.string(0))));
}

void safe_to_string(Call call) { call.give(call[0]->ToDetailString(call.context())); }

void string_width(Call call) { call.give(display_width(to_utf16(call.isolate(), call.string(0)))); }

constexpr std::array natives{
    native<type_names>("typeNames"),
    native<has_type>("hasType"),
    native<promise_details>("promiseDetails"),
    native<proxy_details>("proxyDetails"),
    native<preview_entries>("previewEntries"),
    native<constructor_name>("constructorName"),
    native<own_non_index_keys>("ownNonIndexKeys"),
    native<private_symbol>("privateSymbol"),
    native<safe_to_string>("safeToString"),
    native<string_width>("stringWidth"),
};

}  // namespace

Natives inspection_natives() { return natives; }

}  // namespace glassloop
