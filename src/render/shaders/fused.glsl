// Common sums, written so that each product is fused with its addition. A software driver fuses
// only what it is told to, and its time goes with the length of such chains.

float dot3(vec3 a, vec3 b)
{
    return fma(a.x, b.x, fma(a.y, b.y, a.z * b.z));
}

vec3 unit(vec3 v)
{
    return v * inversesqrt(dot3(v, v));
}

// a * t + b
vec3 scaled_onto(vec3 a, float t, vec3 b)
{
    return fma(a, vec3(t), b);
}

vec3 lerp(vec3 a, vec3 b, float t)
{
    return scaled_onto(b - a, t, a);
}
