// Sound that is mixed into memory, and written as a WAV file.
#include "audio/audio.h"

#include "base/file.h"
#include "base/report.h"

#include <errno.h>
#include <string.h>

#define CHUNK_FRAMES 1024
#define WAV_HEADER_SIZE 44
// Three hours. A WAV file's sizes have 32 bits, and many readers take them as signed.
#define MAX_RECORDED_SAMPLES ((INT32_MAX - WAV_HEADER_SIZE) / 2.0)

static bool record(tn_audio *audio, double seconds)
{
    double owed = audio->owed_frames + seconds * TN_AUDIO_RATE;
    if (audio->recording.count + 2 * owed >= MAX_RECORDED_SAMPLES)
        return tn_error(audio->def.diagnostics, TN_NOWHERE, "limit",
                        "the recording has reached the limit of a WAV file, 2 GiB");
    int frames = (int)TN_MAX(lround(owed), 0);
    if (!tn_array_reserve(audio->def.allocator, &audio->recording,
                          audio->recording.count + 2 * (size_t)frames))
        return tn_report_no_memory(audio->def.diagnostics);
    audio->owed_frames = owed - frames;
    for (; frames > 0; frames -= CHUNK_FRAMES) {
        float chunk[CHUNK_FRAMES * 2];
        int count = TN_MIN(frames, CHUNK_FRAMES);
        audio->al.render(audio->al.device, chunk, count);
        for (int i = 0; i < count * 2; i++)
            audio->recording.items[audio->recording.count++] =
                (int16_t)lrintf(tn_clamp(chunk[i] * 32768, INT16_MIN, INT16_MAX));
    }
    return true;
}

bool tn_audio_advance(tn_audio *audio, double seconds)
{
    if (!audio || audio->def.output != TN_AUDIO_RECORD || !(seconds > 0))
        return true;
    pthread_mutex_lock(&audio->lock);
    bool recorded = record(audio, seconds);
    pthread_mutex_unlock(&audio->lock);
    return recorded;
}

tn_sound tn_audio_recording(tn_audio *audio)
{
    tn_sound sound = {.channels = 2, .rate = TN_AUDIO_RATE};
    if (audio) {
        pthread_mutex_lock(&audio->lock);
        sound.frames = audio->recording.count / 2;
        sound.samples = audio->recording.items;
        pthread_mutex_unlock(&audio->lock);
    }
    return sound;
}

static void add_number(tn_text *file, uint32_t number, int bytes)
{
    for (int i = 0; i < bytes; i++)
        tn_text_add_char(file, (char)(number >> 8 * i));
}

static void add_wav(tn_text *file, const int16_t *samples, uint32_t count)
{
    tn_text_add(file, "RIFF");
    add_number(file, WAV_HEADER_SIZE - 8 + count * 2, 4);
    tn_text_add(file, "WAVEfmt ");
    add_number(file, 16, 4); // The size of the fields up to "data".
    add_number(file, 1, 2);  // PCM
    add_number(file, 2, 2);  // Channels.
    add_number(file, TN_AUDIO_RATE, 4);
    add_number(file, TN_AUDIO_RATE * 4, 4); // Bytes a second.
    add_number(file, 4, 2);                 // Bytes a frame.
    add_number(file, 16, 2);                // Bits a sample.
    tn_text_add(file, "data");
    add_number(file, count * 2, 4);
    for (uint32_t i = 0; i < count; i++)
        add_number(file, (uint16_t)samples[i], 2);
}

bool tn_audio_save(tn_audio *audio, const char *file)
{
    if (!audio)
        return false;
    if (!file || audio->def.output != TN_AUDIO_RECORD)
        return tn_error(audio->def.diagnostics, TN_NOWHERE, "bad-argument",
                        "saving sound needs a file name and the output TN_AUDIO_RECORD");
    tn_text bytes = {.allocator = audio->def.allocator};
    pthread_mutex_lock(&audio->lock);
    add_wav(&bytes, audio->recording.items, audio->recording.count);
    pthread_mutex_unlock(&audio->lock);
    bool saved = !bytes.failed && tn_write_file(file, bytes.bytes, bytes.length);
    if (!saved)
        tn_error(audio->def.diagnostics, TN_NOWHERE, "write-failed", "cannot write '%s': %s", file,
                 strerror(bytes.failed ? ENOMEM : errno));
    tn_text_free(&bytes);
    return saved;
}
