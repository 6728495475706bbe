#include "art.h"

#include <math.h>

static double wave(double hertz, double time)
{
    return sin(2 * M_PI * hertz * time);
}

// Three chirps of four pulses, then a rest.
static double cricket(double time)
{
    double chirp = fmod(time, 0.34), pulse = fmod(chirp, 0.034) / 0.026;
    if (time > 1.02 || chirp > 0.136 || pulse > 1)
        return 0;
    return 0.6 * wave(0.5, pulse) * (0.8 * wave(4300, time) + 0.2 * wave(4650, time));
}

// Every layer of noise fits a whole number of times into the four seconds, so the loop has no seam.
static double wind(double time)
{
    double rush = 0, gust = 0.55 + 0.45 * noise(1, time * 0.75, 0, 3);
    for (int hertz = 110, layer = 1; layer <= 5; hertz = hertz * 19 / 10, layer++)
        rush += (noise(layer + 1, time * hertz, 0, hertz * 4) - 0.5) / layer;
    return 0.8 * gust * rush;
}

// A trembling voice, shaped by the two resonances of an open "a".
static double bleat(double time)
{
    double phase = 270 * time - 22 * time * time + 0.22 * wave(11, time), sum = 0;
    for (int harmonic = 1; harmonic <= 12; harmonic++) {
        double first = (harmonic * 260.0 - 780) / 260, second = (harmonic * 260.0 - 1750) / 380;
        sum += wave(harmonic, phase) * (1 / (1 + first * first) + 0.6 / (1 + second * second));
    }
    return 0.17 * sum * (0.7 + 0.3 * wave(11, time)) * ramp(0, 0.06, time) * ramp(0.75, 0.45, time);
}

static void write_wav(const char *name, double (*sample)(double time), int rate, double seconds)
{
    int frames = (int)lround(rate * seconds);
    tn_text file = {0};
    tn_text_add(&file, "RIFF");
    add_number(&file, 36 + frames * 2, 4);
    tn_text_add(&file, "WAVEfmt ");
    // The size of what follows, PCM, mono, the rate, bytes a second, bytes a frame, bits.
    const int format[][2] = {{16, 4}, {1, 2}, {1, 2}, {rate, 4}, {rate * 2, 4}, {2, 2}, {16, 2}};
    for (int i = 0; i < 7; i++)
        add_number(&file, format[i][0], format[i][1]);
    tn_text_add(&file, "data");
    add_number(&file, frames * 2, 4);
    for (int i = 0; i < frames; i++)
        add_number(&file, (uint32_t)lround(fmax(-1, fmin(1, sample((double)i / rate))) * INT16_MAX),
                   2);
    save(name, &file);
}

void write_sounds(void)
{
    write_wav("cricket.wav", cricket, 16000, 1.3);
    write_wav("wind.wav", wind, 6000, 4);
    write_wav("bleat.wav", bleat, 11025, 0.75);
}
