#include <tenon/sprites.h>

tn_affine_2d tn_affine_2d_compose(tn_vec2 position, float degrees, tn_vec2 scale)
{
    float sine = sinf(tn_radians(degrees)), cosine = cosf(tn_radians(degrees));
    return (tn_affine_2d){
        {cosine * scale.x, sine * scale.x}, {-sine * scale.y, cosine * scale.y}, position};
}

tn_affine_2d tn_affine_2d_inverse(tn_affine_2d m)
{
    float scale = 1 / (m.x.x * m.y.y - m.x.y * m.y.x);
    if (!isfinite(scale))
        return (tn_affine_2d){{1, 0}, {0, 1}, {0, 0}};
    tn_affine_2d inverse = {
        {m.y.y * scale, -m.x.y * scale}, {-m.y.x * scale, m.x.x * scale}, {0, 0}};
    inverse.origin = tn_affine_2d_direction(inverse, (tn_vec2){-m.origin.x, -m.origin.y});
    return inverse;
}
