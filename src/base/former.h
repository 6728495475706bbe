// Makes a former name, which tenon/aside.h declares, stand for a function of the same file.
#pragma once

#define TN_FORMER_NAME(former, function) \
    extern __typeof__(function) former __attribute__((alias(#function)))
