// The colours that the buildings and the props share.
#pragma once

enum {
    TIMBER = 0xa9754a,
    DARK_TIMBER = 0x6f4b33,
    WEATHERED = 0xb59a78,
    STONE = 0xa39c93,
    RED = 0xb5523b,
    CREAM = 0xf2e8d0,
    TEAL = 0x3f8a86,
    GOLD = 0xf4c23c,
    SOOT = 0x453c3a,
};
