// A locale that writes 1,5 for one and a half.
#pragma once

// Calls setlocale as a host program would. Skips the test where localedef is missing.
// Undo it with test_leave_german.
void test_enter_german(void);
void test_leave_german(void);
