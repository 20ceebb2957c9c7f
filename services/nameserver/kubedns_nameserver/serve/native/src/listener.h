/* The loop that a worker thread runs on a UDP socket. */
#pragma once

#include "backlog.h"
#include "core.h"

/* One socket, which any number of workers share. The listener's Python object outlives those workers. */
typedef struct {
    Core *core;
    int socket;   /* This is a blocking socket, which Python owns and closes. */
    bool stopped; /* This is atomic. */
    Backlog backlog;
} Listener;

/* Answers queries until the listener is stopped. Returns 0, or the errno that ended it early. */
int listener_work(Listener *listener);

/* Makes every call of listener_work() return soon. */
void listener_stop(Listener *listener);
