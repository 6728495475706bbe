// An OpenAL device and its context. Every call names the context, so none is ever made current
// and each game has its own.
#pragma once

#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <stdbool.h>

typedef struct tn_al {
    ALCdevice *device;
    ALCcontext *context; // NULL while closed.
    ALint resampler;
    LPALCRENDERSAMPLESSOFT render;
    LPALGETERRORDIRECT get_error;
    LPALDISTANCEMODELDIRECT distance_model;
    LPALLISTENERFDIRECT listener_float;
    LPALGENBUFFERSDIRECT make_buffers;
    LPALDELETEBUFFERSDIRECT delete_buffers;
    LPALBUFFERDATADIRECT buffer_data;
    LPALBUFFERCALLBACKDIRECTSOFT buffer_callback;
    LPALGENSOURCESDIRECT make_sources;
    LPALDELETESOURCESDIRECT delete_sources;
    LPALSOURCEIDIRECT source_int;
    LPALSOURCEFDIRECT source_float;
    LPALSOURCE3FDIRECT source_vector;
    LPALGETSOURCEIDIRECT get_source_int;
    LPALSOURCEPLAYDIRECT play;
    LPALSOURCEPAUSEDIRECT pause;
    LPALSOURCEREWINDDIRECT rewind;
} tn_al;

// Opens the sound card, or a device whose `render` gives stereo floats at TN_AUDIO_RATE.
bool tn_al_open_card(tn_al *al, int sources);
bool tn_al_open_loopback(tn_al *al, int sources);
// Its sources and buffers must be deleted first. Closing twice is harmless.
void tn_al_close(tn_al *al);
