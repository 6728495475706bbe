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

// Smooth noise from -1 to 1, which changes that many times a second.
static double hiss(int seed, double hertz, double time)
{
    return 2 * noise(seed, time * hertz, 0, 1 << 20) - 1;
}

// A plucked string, so many semitones above the A below middle C.
static double pluck(int note, double time)
{
    double hertz = 220 * pow(2, note / 12.0), sum = 0;
    for (int harmonic = 1; time > 0 && time < 3 && harmonic <= 4; harmonic++)
        sum += wave(hertz * harmonic, time) * exp(-time * (1.2 + 1.3 * harmonic)) / harmonic;
    return 0.3 * sum * ramp(0, 0.004, time);
}

static double arpeggio(const int *notes, int count, double step, double time)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += pluck(notes[i], time - i * step);
    return sum;
}

static double pickup(double time)
{
    return arpeggio((int[]){10, 15, 19}, 3, 0.06, time) * ramp(0.7, 0.3, time);
}

static double fanfare(double time)
{
    return 0.8 * arpeggio((int[]){3, 7, 10, 15, 10, 15, 19}, 7, 0.13, time) * ramp(2.2, 1.5, time);
}

static double lament(double time)
{
    return arpeggio((int[]){7, 3, 2, 0, -12}, 5, 0.3, time) * ramp(2.6, 1.8, time);
}

// Four bars of a picked waltz, twice. The last notes ring on into the first, so it loops.
static double tune(double time)
{
    static const int notes[] = {-9, -2, 3,  7, 10, 7,  -12, -5, 0,  3,  7,  3, -4, 0,  3,   8,
                                12, 10, -2, 2, 5,  10, 7,   5,  -9, -2, 3,  7, 10, 15, -12, -5,
                                0,  12, 10, 7, -4, 0,  3,   8,  7,  3,  -2, 2, 5,  7,  5,   2};
    return 0.6 * (arpeggio(notes, 48, 0.375, time) + arpeggio(notes, 48, 0.375, time + 18));
}

static double swish(double time)
{
    return 0.5 * hiss(1, 2600 - 4000 * time, time) * ramp(0, 0.1, time) * ramp(0.25, 0.1, time);
}

static double thud(double time)
{
    return (0.7 * wave(150 - 260 * time, time) + 0.3 * hiss(2, 1500, time)) * exp(-22 * time) *
           ramp(0, 0.003, time);
}

static double howl(double time)
{
    double phase = 440 * time - 65 * cos(time * 1.35) + 0.5 * wave(5, time);
    return (0.45 * wave(1, phase) + 0.12 * wave(2, phase)) * ramp(0, 0.4, time) *
           ramp(2.8, 1.6, time);
}

static double creak(double time)
{
    double slip = fmod(38 * time + 16 * time * time, 1);
    return 0.5 * wave(520 + 160 * time, time) * exp(-5 * slip) * ramp(0, 0.1, time) *
           ramp(1.3, 1, time);
}

static double crackle(double time)
{
    double pop = chance(3, (int)(time * 40), 0), since = fmod(time * 40, 1);
    return 0.2 * (2 * noise(4, time * 200, 0, 600) - 1) +
           (pop > 0.75 ? 3 * (pop - 0.75) * hiss(5, 4000, time) * exp(-7 * since) : 0);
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
    write_wav("pickup.wav", pickup, 11025, 0.7);
    write_wav("fanfare.wav", fanfare, 11025, 2.2);
    write_wav("lament.wav", lament, 8000, 2.6);
    write_wav("tune.wav", tune, 8000, 18);
    write_wav("swish.wav", swish, 11025, 0.25);
    write_wav("thud.wav", thud, 8000, 0.25);
    write_wav("howl.wav", howl, 6000, 2.8);
    write_wav("creak.wav", creak, 8000, 1.3);
    write_wav("crackle.wav", crackle, 11025, 3);
}
