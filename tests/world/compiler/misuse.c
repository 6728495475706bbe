// Mistakes that the macros must catch at compile time.
#include <tenon/change.h>

typedef struct {
    float rate;
    double precise;
    tn_ref other;
} Poison;

typedef struct {
    int calls;
} Saves;

void poison_update(Poison *self, const tn_tick *tick);
void saves_update(Saves *self, const tn_tick *tick);
void use(tn_world *world, tn_services *services, tn_ref ref, Saves *saves, Poison *poison);

// clang-format off
#if defined(WRONG_FIELD_NAME)
#define MEMBER TN_FIELD(speed, "")
#elif defined(WRONG_FIELD_KIND)
#define MEMBER TN_FIELD(precise, "")
#elif defined(WRONG_NEED_MEMBER)
#define MEMBER TN_NEEDS(rate, Poison)
#elif defined(WRONG_CALLBACK)
#define MEMBER TN_COMMIT(saves_update)
#else
#define MEMBER TN_NEEDS(other, Poison)
#endif
// clang-format on

TN_COMPONENT(Poison, "", TN_FIELD(rate, ""), TN_UPDATE(poison_update), MEMBER);

void use(tn_world *world, tn_services *services, tn_ref ref, Saves *saves, Poison *poison)
{
    tn_mark(world, ref, Poison, rate);
    tn_services_add(services, Saves, saves);
    tn_services_add(services, Poison, poison);
#if defined(WRONG_MARK)
    tn_mark(world, ref, Poison, speed);
#elif defined(WRONG_PROVIDER)
    tn_services_add(services, Saves, poison);
#elif defined(WRONG_SERVICE_NAME)
    tn_services_remove(services, Savs);
#endif
}
