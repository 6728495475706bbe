// Decodes music a piece at a time. One thread at a time may use a decoder.
#pragma once

#include <tenon/media.h>

typedef struct tn_decoder tn_decoder;

// It copies the file, so it may outlast the asset. NULL when out of memory.
tn_decoder *tn_decoder_open(const tn_allocator *allocator, const tn_music *music);
void tn_decoder_close(tn_decoder *decoder);
bool tn_decoder_seek(tn_decoder *decoder, uint32_t frame);
// Returns how many frames it wrote, which is fewer only at the end or at damage.
uint32_t tn_decoder_read(tn_decoder *decoder, int16_t *samples, uint32_t frames);
