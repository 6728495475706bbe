// Everything in Tenon::core, which needs nothing but libc.
#pragma once

#include <tenon/change.h>
#include <tenon/clock.h>
#include <tenon/component.h>
#include <tenon/diagnostics.h>
#include <tenon/event.h>
#include <tenon/game.h>
#include <tenon/input.h>
#include <tenon/input_sources.h>
#include <tenon/jobs.h>
#include <tenon/lookup.h>
#include <tenon/math.h>
#include <tenon/memory.h>
#include <tenon/object.h>
#include <tenon/pool.h>
#include <tenon/query.h>
#include <tenon/registry.h>
#include <tenon/screen.h>
#include <tenon/service.h>
#include <tenon/strings.h>
#include <tenon/system.h>
#include <tenon/template.h>
#include <tenon/type.h>
#include <tenon/value.h>
#include <tenon/world.h>
