// How the error begins that ends a flood of events. Its code is "limit", like that of many others.
#pragma once

#define TN_EVENT_FLOOD "events keep raising more events"
