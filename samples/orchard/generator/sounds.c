#include "art.h"

#include <math.h>

enum { RATE = 11025, MAX_FRAMES = 13 * RATE, REST = -99 };

typedef struct track {
    int frames;
    double samples[MAX_FRAMES];
} track;

// Pitches are semitones above middle C. What rings past the end wraps round, so that a tune loops.
static void pluck(track *t, double start, double length, double from, double to, double volume)
{
    double phase = 0;
    for (int i = 0; i < length * RATE; i++) {
        double share = i / (length * RATE);
        phase += 2 * M_PI * 261.63 * exp2((from + (to - from) * share) / 12) / RATE;
        double wave = sin(phase) + (1 - share) * (0.35 * sin(2 * phase) + 0.15 * sin(3 * phase));
        t->samples[((int)(start * RATE) + i) % t->frames] +=
            wave * volume * fmin(i / 40.0, 1) * (1 - share) * (1 - share);
    }
}

static void hiss(track *t, double volume)
{
    double smooth = 0;
    for (int i = 0; i < t->frames; i++) {
        smooth += (chance(6, i, 0) - 0.5 - smooth) * 0.4;
        t->samples[i] += smooth * volume * sin(M_PI * sqrt((double)i / t->frames));
    }
}

static void add_number(tn_text *bytes, uint32_t number, int size)
{
    for (int i = 0; i < size; i++)
        tn_text_add_char(bytes, (char)(number >> 8 * i));
}

// Writes a mono 16-bit WAV file, and leaves the track silent.
static void save_sound(const char *name, track *t)
{
    tn_text bytes = {0};
    uint32_t size = 2 * (uint32_t)t->frames;
    tn_text_add(&bytes, "RIFF");
    add_number(&bytes, 36 + size, 4);
    tn_text_add(&bytes, "WAVEfmt ");
    const uint32_t format[] = {16, 1 | 1 << 16, RATE, 2 * RATE, 2 | 16 << 16};
    for (int i = 0; i < 5; i++)
        add_number(&bytes, format[i], 4);
    tn_text_add(&bytes, "data");
    add_number(&bytes, size, 4);
    for (int i = 0; i < t->frames; i++) {
        add_number(&bytes, (uint32_t)lround(tanh(t->samples[i]) * 30000), 2);
        t->samples[i] = 0;
    }
    save_file(name, &bytes);
}

static void write_tune(track *t)
{
    static const int melody[8][8] = {
        {7, REST, 12, 14, 16, REST, 12, REST}, {9, REST, 12, 9, 4, REST, 7, 9},
        {5, REST, 9, 12, 14, 12, 9, REST},     {7, 11, 14, REST, 11, REST, 7, REST},
        {16, REST, 14, 12, 7, REST, 12, 16},   {16, 14, 12, REST, 9, REST, 12, REST},
        {14, REST, 17, 14, 11, REST, 7, 11},   {12, REST, 7, REST, 12, REST, REST, REST},
    };
    static const int roots[8] = {-12, -15, -19, -17, -12, -15, -17, -12};
    const double beat = 0.2;
    t->frames = (int)(64 * beat * RATE);
    for (int i = 0; i < 64; i++) {
        int note = melody[i / 8][i % 8], bass = roots[i / 8] + (i % 4 ? 7 : 0);
        if (note != REST)
            pluck(t, i * beat, 0.5, note, note, 0.3);
        if (i % 2 == 0)
            pluck(t, i * beat, 0.45, bass, bass, 0.35);
    }
    save_sound("tune.wav", t);
}

void write_sounds(void)
{
    static track t;
    write_tune(&t);

    t.frames = RATE * 4 / 10;
    pluck(&t, 0, 0.15, 19, 19, 0.5);
    pluck(&t, 0.07, 0.3, 24, 24, 0.5);
    save_sound("prize.wav", &t);

    pluck(&t, 0, 0.35, 14, -14, 0.9);
    hiss(&t, 0.3);
    save_sound("sting.wav", &t);

    pluck(&t, 0, 0.35, -14, 6, 0.3);
    hiss(&t, 0.7);
    save_sound("roll.wav", &t);

    t.frames = RATE * 3 / 2;
    const int falling[] = {7, 4, 2, -5};
    for (int i = 0; i < 4; i++)
        pluck(&t, i * 0.2, 0.8, falling[i], falling[i], 0.5);
    save_sound("over.wav", &t);
}
