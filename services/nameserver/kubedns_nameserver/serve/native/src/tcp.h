/* The loop that a worker thread runs on the TCP connections which it borrows from the event loop.
 *
 * It only answers whole queries and sends the replies. For all else it gives the connection back: accepting,
 * limits, timeouts, slow readers and closing are the job of transport/tcp.py. */
#pragma once

#include "core.h"
#include "wire.h"

#include <pthread.h>

/* The worker reads at most this much from one connection before it turns to the next. A larger query is
 * left to Python. */
enum { TCP_RECEIVE_BYTES = 2048 };

/* Between tcp_borrow() and tcp_take_returned(), the event loop may read only `active_ns` of this. */
typedef struct Connection {
    int socket;        /* Python owns and closes it. */
    int64_t active_ns; /* This atomic is the monotonic time of the last reply, or 0. */
    uint8_t address[IPV6_BYTES];
    size_t address_size;
    struct Connection *next_returned;
    uint8_t *unsent; /* This holds the end of the replies, if the socket did not take them all. */
    size_t unsent_size;
    size_t received_size;
    uint8_t received[TCP_RECEIVE_BYTES]; /* These bytes are not answered yet. They start with a length. */
} Connection;

/* A Python object owns the worker and its connections, and outlives its thread. */
typedef struct {
    Core *core;
    int epoll;
    int stop_event;       /* This eventfd is readable once the worker is to stop. */
    int return_event;     /* This eventfd is readable while connections wait to be taken back. */
    pthread_mutex_t lock; /* This guards the list below, which is first in, first out. */
    Connection *first_returned;
    Connection *last_returned;
} TcpWorker;

/* Returns NULL without memory. The address has IPV4_BYTES or IPV6_BYTES. */
Connection *connection_new(int socket, Bytes address);

void connection_free(Connection *connection);

/* Returns false and sets errno if it fails. tcp_destroy() may be called either way. */
bool tcp_init(TcpWorker *worker, Core *core);

/* No thread may be in tcp_work() any more. */
void tcp_destroy(TcpWorker *worker);

/* Hands a connection to the worker. Returns false and sets errno if it fails. */
bool tcp_borrow(TcpWorker *worker, Connection *connection);

/* Returns a connection that the worker has given back, or NULL if none waits. */
Connection *tcp_take_returned(TcpWorker *worker);

/* Answers queries until the worker is stopped, on one thread. Returns 0, or the errno that ended it early. */
int tcp_work(TcpWorker *worker);

/* Makes tcp_work() return soon. */
void tcp_stop(TcpWorker *worker);
