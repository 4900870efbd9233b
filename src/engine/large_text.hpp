#pragma once

#include <v8.h>

#include <string>

namespace glassloop {

/// As to_js(), but a long text that is all ASCII is not copied: the string takes its memory.
v8::Local<v8::String> give_to_js(v8::Isolate* isolate, std::string text);

}  // namespace glassloop
