/* The systems. A new one adds its line to registry.c. */
#ifndef ENGINE_REGISTRY_H
#define ENGINE_REGISTRY_H

#include "core/system.h"

enum { MAX_SYSTEMS = PLAN_MAX_PARTS };

extern const system_kind *const systems[]; /* ended by NULL */

#endif
