// Tones to play, and a measure of what was heard.
#pragma once

#include "support/test.h"

typedef struct loudness {
    double left, right; // Root mean square, where 1 is full scale.
} loudness;

static inline loudness loudness_of(const int16_t *samples, size_t frames)
{
    loudness sum = {0, 0};
    for (size_t i = 0; i < frames; i++) {
        sum.left += (double)samples[2 * i] * samples[2 * i];
        sum.right += (double)samples[2 * i + 1] * samples[2 * i + 1];
    }
    return (loudness){sqrt(sum.left / (double)frames) / 32768,
                      sqrt(sum.right / (double)frames) / 32768};
}

// A WAV file of half a second at 8 kHz, as it lies in the memory of a little-endian machine.
typedef struct tone {
    char riff[4];
    uint32_t size;
    char wave_format[8];
    uint32_t format_size;
    uint16_t encoding, channels;
    uint32_t rate, bytes_a_second;
    uint16_t frame_size, bits;
    char data[4];
    uint32_t data_size;
    int16_t samples[8000];
} tone;

// 400 Hz at half of full scale, on the first channel alone. Returns the file's size.
static inline size_t make_tone(tone *file, uint16_t channels)
{
    uint32_t size = 8000u * channels;
    *file = (tone){.size = size + 36,
                   .format_size = 16,
                   .encoding = 1,
                   .channels = channels,
                   .rate = 8000,
                   .bytes_a_second = 2 * size,
                   .frame_size = 2 * channels,
                   .bits = 16,
                   .data_size = size};
    memcpy(file->riff, "RIFF", 4);
    memcpy(file->wave_format, "WAVEfmt ", 8);
    memcpy(file->data, "data", 4);
    for (int i = 0; i < 4000; i++)
        file->samples[i * channels] = (int16_t)(16384 * sin(i * M_PI / 10));
    return size + 44;
}
