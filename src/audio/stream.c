// Music that is decoded on the mixer's thread, so that a slow frame cannot starve it.
#include "audio/audio.h"
#include "content/decoder.h"

#include <stdatomic.h>

struct tn_stream {
    tn_decoder *decoder;
    ALuint buffer;
    uint32_t channels;
    atomic_bool loop;
};

// To give less than is asked ends the voice.
static ALsizei AL_APIENTRY fill(void *context, void *bytes, ALsizei size)
{
    tn_stream *stream = context;
    uint32_t frame_size = stream->channels * sizeof(int16_t), wanted = (uint32_t)size / frame_size;
    int16_t *samples = bytes;
    uint32_t done = tn_decoder_read(stream->decoder, samples, wanted);
    for (uint32_t more = 1;
         done < wanted && more && stream->loop && tn_decoder_seek(stream->decoder, 0); done += more)
        more = tn_decoder_read(stream->decoder, samples + (size_t)done * stream->channels,
                               wanted - done);
    return (ALsizei)(done * frame_size);
}

tn_stream *tn_stream_open(tn_audio *audio, const tn_music *music, float start, ALuint *buffer)
{
    tn_stream *stream = tn_new(audio->def.allocator, tn_stream);
    if (!stream)
        return NULL;
    stream->channels = (uint32_t)music->channels;
    stream->decoder = tn_decoder_open(audio->def.allocator, music);
    audio->al.make_buffers(audio->al.context, 1, &stream->buffer);
    if (!stream->decoder || !stream->buffer) {
        tn_stream_close(audio, stream);
        return NULL;
    }
    if (start > 0)
        tn_decoder_seek(stream->decoder,
                        (uint32_t)fmin((double)start * music->rate, music->frames - 1));
    audio->al.buffer_callback(audio->al.context, stream->buffer,
                              music->channels == 2 ? AL_FORMAT_STEREO16 : AL_FORMAT_MONO16,
                              music->rate, fill, stream);
    *buffer = stream->buffer;
    return stream;
}

void tn_stream_set_loop(tn_stream *stream, bool loop)
{
    stream->loop = loop;
}

void tn_stream_close(tn_audio *audio, tn_stream *stream)
{
    if (!stream)
        return;
    audio->al.delete_buffers(audio->al.context, 1, &stream->buffer);
    tn_decoder_close(stream->decoder);
    tn_delete(audio->def.allocator, stream);
}
