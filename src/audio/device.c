#include "audio/device.h"

#include <tenon/audio.h>

#include <dlfcn.h>
#include <string.h>

// Copied as bytes, because ISO C has no cast from an object pointer to a function pointer.
static bool fetch(void *function, const char *name)
{
    void *address = alcGetProcAddress(NULL, name);
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

static bool fetch_functions(tn_al *al)
{
    return fetch(&al->render, "alcRenderSamplesSOFT") &&
           fetch(&al->get_error, "alGetErrorDirect") &&
           fetch(&al->distance_model, "alDistanceModelDirect") &&
           fetch(&al->listener_float, "alListenerfDirect") &&
           fetch(&al->make_buffers, "alGenBuffersDirect") &&
           fetch(&al->delete_buffers, "alDeleteBuffersDirect") &&
           fetch(&al->buffer_data, "alBufferDataDirect") &&
           fetch(&al->buffer_callback, "alBufferCallbackDirectSOFT") &&
           fetch(&al->make_sources, "alGenSourcesDirect") &&
           fetch(&al->delete_sources, "alDeleteSourcesDirect") &&
           fetch(&al->source_int, "alSourceiDirect") &&
           fetch(&al->source_float, "alSourcefDirect") &&
           fetch(&al->source_vector, "alSource3fDirect") &&
           fetch(&al->get_source_int, "alGetSourceiDirect") &&
           fetch(&al->play, "alSourcePlayDirect") && fetch(&al->pause, "alSourcePauseDirect") &&
           fetch(&al->rewind, "alSourceRewindDirect");
}

// The default resampler adds a whistle to bright sounds of a low rate. They are listed cheapest
// first.
static ALint first_sinc_resampler(ALCcontext *context)
{
    LPALGETINTEGERDIRECT get_integer;
    LPALGETSTRINGIDIRECTSOFT get_name;
    if (!fetch(&get_integer, "alGetIntegerDirect") || !fetch(&get_name, "alGetStringiDirectSOFT"))
        return 0;
    for (ALint i = 0; i < get_integer(context, AL_NUM_RESAMPLERS_SOFT); i++) {
        if (strstr(get_name(context, AL_RESAMPLER_NAME_SOFT, i), "Sinc"))
            return i;
    }
    return get_integer(context, AL_DEFAULT_RESAMPLER_SOFT);
}

static bool make_context(tn_al *al, const ALCint *attributes)
{
    if (al->device && fetch_functions(al))
        al->context = alcCreateContext(al->device, attributes);
    if (!al->context) {
        tn_al_close(al);
        return false;
    }
    al->distance_model(al->context, AL_NONE);
    al->resampler = first_sinc_resampler(al->context);
    return true;
}

typedef void (*alsa_handler)(const char *file, int line, const char *function, int error,
                             const char *format, va_list arguments);

static void ignore_alsa(const char *file, int line, const char *function, int error,
                        const char *format, va_list arguments)
{
    (void)file, (void)line, (void)function, (void)error, (void)format, (void)arguments;
}

// With no card, ALSA writes a screenful to standard error unless this thread has a handler.
static ALCdevice *open_quietly(void)
{
    void *alsa = dlopen("libasound.so.2", RTLD_LAZY | RTLD_NODELETE);
    void *address = alsa ? dlsym(alsa, "snd_lib_error_set_local") : NULL;
    alsa_handler (*set_handler)(alsa_handler);
    memcpy(&set_handler, &address, sizeof address);
    alsa_handler before = set_handler ? set_handler(ignore_alsa) : NULL;
    ALCdevice *device = alcOpenDevice(NULL);
    if (set_handler)
        set_handler(before);
    if (alsa)
        dlclose(alsa);
    return device;
}

bool tn_al_open_card(tn_al *al, int sources)
{
    al->device = open_quietly();
    return make_context(al, (ALCint[]){ALC_MONO_SOURCES, sources, 0});
}

bool tn_al_open_loopback(tn_al *al, int sources)
{
    LPALCLOOPBACKOPENDEVICESOFT open_loopback;
    al->device = fetch(&open_loopback, "alcLoopbackOpenDeviceSOFT") ? open_loopback(NULL) : NULL;
    // Floats, because OpenAL dithers integers, and silence should be zeros.
    // clang-format off
    return make_context(al, (ALCint[]){
        ALC_MONO_SOURCES, sources,
        ALC_FREQUENCY, TN_AUDIO_RATE,
        ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT,
        ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT,
        ALC_OUTPUT_MODE_SOFT, ALC_STEREO_BASIC_SOFT,
        0});
    // clang-format on
}

void tn_al_close(tn_al *al)
{
    if (al->context)
        alcDestroyContext(al->context);
    if (al->device)
        alcCloseDevice(al->device);
    *al = (tn_al){0};
}
