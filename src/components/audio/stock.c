#include "components/stock.h"

#include <tenon/components/audio.h>

const tn_type *const tn_audio_components[] = {TN_TYPE(PositionalAudio), TN_TYPE(Sound),
                                              TN_TYPE(Music), TN_TYPE(Mixer), NULL};
