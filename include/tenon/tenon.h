// The whole engine. Link Tenon::tenon.
#pragma once

#include <tenon/address.h>
#include <tenon/animation.h>
#include <tenon/audio.h>
#include <tenon/bindings.h>
#include <tenon/components/animation.h>
#include <tenon/components/audio.h>
#include <tenon/components/flat.h>
#include <tenon/components/logic.h>
#include <tenon/components/physics.h>
#include <tenon/components/visual.h>
#include <tenon/content.h>
#include <tenon/core.h>
#include <tenon/debug_draw.h>
#include <tenon/effects.h>
#include <tenon/engine.h>
#include <tenon/font.h>
#include <tenon/graphics.h>
#include <tenon/media.h>
#include <tenon/physics.h>
#include <tenon/render.h>
#include <tenon/replay.h>
#include <tenon/scene.h>
#include <tenon/sprites.h>
#include <tenon/tilemap.h>
#include <tenon/window.h>
