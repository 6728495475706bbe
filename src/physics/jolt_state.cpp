// Jolt's own record of its state. It reads that back with no checks, and a save may be damaged, so
// the layouts of this version of Jolt are checked here first.
#include "physics/jolt_joints.hpp"

#include <Jolt/Physics/StateRecorder.h>

#include <cstring>
#include <utility>

using namespace JPH;

namespace
{

// Jolt writes a few bytes at a time.
struct Output final : StateRecorder {
    tn_jolt_sink *sink;
    void *context;
    uint8_t buffer[1024];
    size_t used = 0;

    Output(tn_jolt_sink *function, void *data) : sink(function), context(data)
    {
    }

    ~Output() override
    {
        sink(context, buffer, used);
    }

    void WriteBytes(const void *bytes, size_t size) override
    {
        if (used + size > sizeof buffer) {
            sink(context, buffer, std::exchange(used, 0));
            sink(context, bytes, size);
            return;
        }
        memcpy(buffer + used, bytes, size);
        used += size;
    }

    void ReadBytes(void *, size_t) override
    {
    }

    bool IsEOF() const override
    {
        return false;
    }

    bool IsFailed() const override
    {
        return false;
    }
};

struct Input final : StateRecorder {
    const uint8_t *next;
    size_t left;
    bool failed = false;

    Input(const void *bytes, size_t size) : next(static_cast<const uint8_t *>(bytes)), left(size)
    {
    }

    void ReadBytes(void *bytes, size_t size) override
    {
        failed |= size > left;
        if (failed) {
            memset(bytes, 0, size);
            return;
        }
        memcpy(bytes, next, size);
        next += size, left -= size;
    }

    void WriteBytes(const void *, size_t) override
    {
    }

    bool IsEOF() const override
    {
        return failed;
    }

    bool IsFailed() const override
    {
        return failed;
    }

    template <typename Number> Number number(Number low, Number high)
    {
        Number value;
        Read(value);
        failed |= !(value >= low && value <= high);
        return failed ? low : value;
    }

    bool flag()
    {
        return number<uint8_t>(0, 1);
    }

    void floats(size_t count, float limit)
    {
        while (count--)
            number(-limit, limit);
    }

    void ids(int count)
    {
        while (count--)
            number<uint32>(0, UINT32_MAX);
    }

    bool is_whole() const
    {
        return !failed && !left;
    }
};

constexpr EStateRecorderState contact_state =
    EStateRecorderState::Global | EStateRecorderState::Contacts;
constexpr float farthest = 1e10f, greatest_impulse = 1e15f;

// Whether its contacts must be worked out afresh, then what Jolt writes.
bool is_body(Input in, const Body &body)
{
    in.flag();
    bool awake = in.flag();
    in.floats(3, farthest);
    Quat rotation;
    in.Read(rotation);
    in.floats(6, 1e12f);     // Velocities.
    in.floats(6, 1e24f);     // Force and torque.
    in.floats(13, farthest); // How it has moved since it came near to sleep.
    return in.flag() && in.is_whole() && rotation.IsNormalized(1e-3f) &&
           !(awake && body.IsStatic());
}

// The length of the last step, then what Jolt writes.
bool are_contacts(Input in)
{
    in.number(0.0f, 1.0f);
    in.number(uint8(contact_state), uint8(contact_state));
    in.number(0.0f, 1.0f);
    in.floats(3, 1e6f); // Gravity.
    for (uint32 pairs = in.number<uint32>(0, UINT32_MAX); pairs && !in.failed; pairs--) {
        in.ids(2);
        in.floats(6, farthest);
        for (uint32 patches = in.number<uint32>(0, UINT32_MAX); patches && !in.failed; patches--) {
            in.ids(4);
            uint16 points = in.number<uint16>(1, ContactConstraintManager::MaxContactPoints);
            Vec3 normal;
            in.Read(normal);
            in.failed |= !normal.IsNormalized(1e-2f);
            while (points--) {
                in.floats(6, farthest);
                in.floats(3, greatest_impulse);
            }
        }
    }
    for (uint32 swept = in.number<uint32>(0, UINT32_MAX); swept && !in.failed; swept--)
        in.ids(4);
    return in.is_whole();
}

} // namespace

uint64_t tn_jolt_version(void)
{
    return JPH_VERSION_ID;
}

void tn_jolt_save_body(tn_jolt *jolt, const tn_jolt_body *body, tn_jolt_sink *sink, void *context)
{
    Output out(sink, context);
    out.Write(to_jolt(body).IsCollisionCacheInvalid());
    jolt->system.SaveBodyState(to_jolt(body), out);
}

bool tn_jolt_restore_body(tn_jolt *jolt, tn_jolt_body *body, const void *bytes, size_t size)
{
    Input in(bytes, size);
    if (!is_body(in, to_jolt(body)))
        return false;
    if (in.flag())
        jolt->bodies().InvalidateContactCache(to_jolt(body).GetID());
    jolt->system.RestoreBodyState(to_jolt(body), in);
    return true;
}

void tn_jolt_write(tn_jolt *jolt, tn_jolt_body *body, const tn_jolt_state *state)
{
    Body &self = to_jolt(body);
    jolt->bodies().SetPositionAndRotation(self.GetID(), to_jolt(state->pose.position),
                                          to_jolt(state->pose.rotation), EActivation::DontActivate);
    if (self.IsStatic())
        return;
    self.SetLinearVelocityClamped(to_jolt(state->velocity));
    self.SetAngularVelocityClamped(to_jolt(state->spin));
    if (state->awake)
        tn_jolt_wake(jolt, body);
    else
        jolt->bodies().DeactivateBody(self.GetID());
}

void tn_jolt_save_joint(const tn_jolt_joint *joint, tn_jolt_sink *sink, void *context)
{
    Output out(sink, context);
    joint->constraint->SaveState(out);
}

bool tn_jolt_restore_joint(tn_jolt_joint *joint, const void *bytes, size_t size)
{
    size_t expected = 0;
    tn_jolt_save_joint(
        joint, [](void *sum, const void *, size_t more) { *static_cast<size_t *>(sum) += more; },
        &expected);
    Input in(bytes, size), check = in;
    bool enabled = check.flag();
    check.floats((expected - 1) / sizeof(float), greatest_impulse);
    if (!enabled || !check.is_whole())
        return false;
    joint->constraint->RestoreState(in);
    joint->set_motor();
    return true;
}

void tn_jolt_save_contacts(tn_jolt *jolt, tn_jolt_sink *sink, void *context)
{
    Output out(sink, context);
    out.Write(jolt->substep);
    jolt->system.SaveState(out, contact_state);
}

bool tn_jolt_restore_contacts(tn_jolt *jolt, const void *bytes, size_t size)
{
    Input in(bytes, size);
    if (!are_contacts(in))
        return false;
    in.Read(jolt->substep);
    if (jolt->system.RestoreState(in))
        return true;
    // There were more than this game has room for.
    tn_jolt_restore_contacts(jolt, jolt->blank.data(), jolt->blank.size());
    return false;
}
