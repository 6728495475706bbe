// What each public header puts around its declarations: C linkage, and export from libtenon.so.
#pragma once

// clang-format off
#ifdef __cplusplus
#define TN_API_BEGIN extern "C" { _Pragma("GCC visibility push(default)")
#define TN_API_END _Pragma("GCC visibility pop") }
#define TN_ALIGNAS alignas
#else
#define TN_API_BEGIN _Pragma("GCC visibility push(default)")
#define TN_API_END _Pragma("GCC visibility pop")
#define TN_ALIGNAS _Alignas
#endif
// clang-format on
