#include "art.h"

#include <math.h>

double chance(int seed, int x, int y)
{
    uint32_t bits =
        (uint32_t)seed * 0x9e3779b1u + (uint32_t)x * 0x85ebca77u + (uint32_t)y * 0xc2b2ae3du;
    for (int round = 0; round < 3; round++)
        bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    return bits / 4294967296.0;
}

double ramp(double low, double high, double x)
{
    double t = fmin(fmax((x - low) / (high - low), 0), 1);
    return t * t * (3 - 2 * t);
}

double noise(int seed, double x, double y, int period)
{
    int column = (int)floor(x), row = (int)floor(y);
    double across = ramp(0, 1, x - column), down = ramp(0, 1, y - row), sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        int right = corner & 1, below = corner >> 1;
        sum += (right ? across : 1 - across) * (below ? down : 1 - down) *
               chance(seed, ((column + right) % period + period) % period,
                      ((row + below) % period + period) % period);
    }
    return sum;
}
