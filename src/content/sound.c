#include "content/decoder.h"
#include "content/loaders.h"

#include <sndfile.h>
#include <string.h>

#define CHUNK_FRAMES 2048
#define MAX_RATE 384000

typedef struct reader {
    tn_data file;
    sf_count_t at;
} reader;

static sf_count_t reader_size(void *context)
{
    return (sf_count_t)((reader *)context)->file.size;
}

static sf_count_t reader_tell(void *context)
{
    return ((reader *)context)->at;
}

static sf_count_t reader_seek(sf_count_t offset, int whence, void *context)
{
    reader *self = context;
    sf_count_t origin = whence == SF_SEEK_SET   ? 0
                        : whence == SF_SEEK_CUR ? self->at
                                                : reader_size(self);
    if (offset < -origin || offset > SF_COUNT_MAX - origin)
        return -1;
    return self->at = origin + offset;
}

static sf_count_t reader_read(void *bytes, sf_count_t wanted, void *context)
{
    reader *self = context;
    sf_count_t count = TN_MIN(wanted, reader_size(self) - self->at);
    if (count <= 0)
        return 0;
    memcpy(bytes, self->file.bytes + self->at, (size_t)count);
    self->at += count;
    return count;
}

// Through floats, because libsndfile neither scales nor clips float files that are read as shorts.
static sf_count_t read_frames(SNDFILE *file, int channels, sf_count_t frames, int16_t *samples)
{
    float chunk[CHUNK_FRAMES * 2];
    sf_count_t done = 0;
    for (sf_count_t count;
         (count = sf_readf_float(file, chunk, TN_MIN(CHUNK_FRAMES, frames - done))) > 0;
         done += count) {
        for (sf_count_t i = 0; i < count * channels; i++) {
            float sample = isnan(chunk[i]) ? 0 : chunk[i] * 32768;
            *samples++ = (int16_t)lrintf(tn_clamp(sample, INT16_MIN, INT16_MAX));
        }
    }
    return done;
}

// libsndfile takes what there is of a WAV file without a word. So do players, and a recorder that
// wrote to a pipe leaves the same mark, so it is not an error.
static void warn_if_cut_short(tn_load *load)
{
    const uint8_t *bytes = load->file.bytes;
    if (load->file.size < 8 || memcmp(bytes, "RIFF", 4) != 0)
        return;
    size_t claimed =
        bytes[4] | (size_t)bytes[5] << 8 | (size_t)bytes[6] << 16 | (size_t)bytes[7] << 24;
    if (claimed > load->file.size)
        tn_warning(load->diagnostics, load->at, "broken-asset",
                   "'%s' is shorter than its header says", load->path);
}

// NULL, with an error, if it cannot be played.
static const SF_INFO *checked(tn_load *load, const SF_INFO *info)
{
    if (info->channels < 1 || info->channels > 2)
        return tn_load_fail(load, "it has %d channels, and a sound is mono or stereo",
                            info->channels);
    if (info->samplerate < 1 || info->samplerate > MAX_RATE)
        return tn_load_fail(load, "its rate is %d Hz, and the limit is %d", info->samplerate,
                            MAX_RATE);
    if (info->frames == SF_COUNT_MAX)
        return tn_load_fail(load, "the file is cut short");
    if (info->frames < 1)
        return tn_load_fail(load, "it holds no sound");
    return info;
}

static bool length_is_estimate(const SF_INFO *info)
{
    return (info->format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG;
}

static const void *decode(tn_load *load, SNDFILE *file, const SF_INFO *info)
{
    size_t frame_size = (size_t)info->channels * sizeof(int16_t);
    if ((size_t)info->frames > TN_MAX_FILE_SIZE / frame_size)
        return tn_load_fail(load, "decoded, it is larger than the limit of %zu MiB",
                            TN_MAX_FILE_SIZE >> 20);

    tn_sound *sound = tn_load_alloc(load, sizeof *sound);
    int16_t *samples = sound ? tn_load_alloc(load, (size_t)info->frames * frame_size) : NULL;
    if (!samples)
        return NULL;
    sf_count_t frames = read_frames(file, info->channels, info->frames, samples);
    if (frames < (length_is_estimate(info) ? 1 : info->frames))
        return tn_load_fail(load, "the file is damaged or cut short");
    warn_if_cut_short(load);
    *sound = (tn_sound){info->channels, info->samplerate, (uint32_t)frames, samples};
    return sound;
}

static const void *keep(tn_load *load, SNDFILE *file, const SF_INFO *info)
{
    if (info->frames > UINT32_MAX)
        return tn_load_fail(load, "it is longer than the limit of %u frames", UINT32_MAX);
    int16_t last[2];
    if (read_frames(file, info->channels, 1, last) != 1 ||
        (!length_is_estimate(info) && (sf_seek(file, info->frames - 1, SF_SEEK_SET) < 0 ||
                                       read_frames(file, info->channels, 1, last) != 1)))
        return tn_load_fail(load, "the file is damaged or cut short");
    warn_if_cut_short(load);
    tn_music *music = tn_load_alloc(load, sizeof *music + load->file.size + 1);
    if (music)
        *music =
            (tn_music){info->channels,
                       info->samplerate,
                       (uint32_t)info->frames,
                       {memcpy(music + 1, load->file.bytes, load->file.size), load->file.size}};
    return music;
}

static SNDFILE *open_reader(reader *source, SF_INFO *info)
{
    SF_VIRTUAL_IO functions = {reader_size, reader_seek, reader_read, NULL, reader_tell};
    return sf_open_virtual(&functions, SFM_READ, info, source);
}

static const void *load_with(tn_load *load,
                             const void *(*make)(tn_load *, SNDFILE *, const SF_INFO *))
{
    if (!tn_is_linked(load, (void (*)(void))sf_open_virtual))
        return NULL;
    reader source = {.file = load->file};
    SF_INFO info = {0};
    // sf_strerror(NULL) would give the reason, but that of any thread's last failure.
    SNDFILE *file = open_reader(&source, &info);
    if (!file)
        return tn_load_fail(load, "it is damaged, or is not a sound in a format that can be read: "
                                  "WAV, Ogg Vorbis, Opus, FLAC, MP3 or AIFF");
    const void *asset = checked(load, &info) ? make(load, file, &info) : NULL;
    sf_close(file);
    return asset;
}

const void *tn_load_sound(tn_load *load)
{
    return load_with(load, decode);
}

const void *tn_load_music(tn_load *load)
{
    return load_with(load, keep);
}

// The file's bytes follow it.
struct tn_decoder {
    const tn_allocator *allocator;
    reader source;
    SNDFILE *file;
    SF_INFO info;
};

tn_decoder *tn_decoder_open(const tn_allocator *allocator, const tn_music *music)
{
    tn_decoder *self = tn_alloc(allocator, sizeof *self + music->file.size);
    if (!self)
        return NULL;
    tn_data copy = {memcpy(self + 1, music->file.bytes, music->file.size), music->file.size};
    *self = (tn_decoder){.allocator = allocator, .source.file = copy};
    self->file = open_reader(&self->source, &self->info);
    if (self->file)
        return self;
    tn_decoder_close(self);
    return NULL;
}

void tn_decoder_close(tn_decoder *decoder)
{
    if (!decoder)
        return;
    if (decoder->file)
        sf_close(decoder->file);
    tn_free(decoder->allocator, decoder, sizeof *decoder + decoder->source.file.size);
}

bool tn_decoder_seek(tn_decoder *decoder, uint32_t frame)
{
    return sf_seek(decoder->file, frame, SF_SEEK_SET) >= 0;
}

uint32_t tn_decoder_read(tn_decoder *decoder, int16_t *samples, uint32_t frames)
{
    return (uint32_t)read_frames(decoder->file, decoder->info.channels, frames, samples);
}
