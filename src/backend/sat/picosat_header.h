/* Debian puts picosat's header in a folder, and picosat's own release does not. */
#pragma once

#if __has_include(<picosat/picosat.h>)
#include <picosat/picosat.h>
#else
#include <picosat.h>
#endif
