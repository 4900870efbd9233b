#pragma once

// The assembler takes the files from the build folder, which is far quicker than compiling them.
#define GLASSLOOP_EMBED(name, file)                                                      \
  asm(".pushsection .rodata\n.balign 16\n" #name "_begin:\n.incbin \"" file "\"\n" #name \
      "_end:\n.popsection");                                                             \
  extern "C" [[gnu::visibility("hidden")]] const char name##_begin[], name##_end[]
