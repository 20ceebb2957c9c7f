#include "tcp.h"

#include "atomic.h"
#include "respond.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <unistd.h>

enum { MAX_EVENTS = 64 };

/* The replies for one system call, each after its length. No reply is begun beyond TCP_SEND_BYTES, so even
 * the last has a whole buffer to be written in. */
typedef struct {
    size_t size;
    uint8_t bytes[TCP_SEND_BYTES + TCP_LENGTH_BYTES + TCP_REPLY_BUFFER_BYTES];
} Replies;

/* This says why no further query of a connection was answered. */
typedef enum {
    PAUSE_NO_QUERY,
    PAUSE_REPLIES_FULL,
    PAUSE_NEEDS_PYTHON,
} Pause;

Connection *connection_new(int socket, Bytes address) {
    Connection *connection = calloc(1, sizeof(Connection));
    if (connection) {
        connection->socket = socket;
        memcpy(connection->address, address.data, address.size);
        connection->address_size = address.size;
    }
    return connection;
}

void connection_free(Connection *connection) {
    free(connection->unsent);
    free(connection);
}

bool tcp_init(TcpWorker *worker, Core *core) {
    *worker = (TcpWorker){
        .core = core,
        .epoll = epoll_create1(EPOLL_CLOEXEC),
        .stop_event = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC),
        .return_event = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC),
        .lock = PTHREAD_MUTEX_INITIALIZER,
    };
    if (worker->epoll < 0 || worker->stop_event < 0 || worker->return_event < 0) {
        return false;
    }
    struct epoll_event without_connection = {.events = EPOLLIN, .data.ptr = NULL};
    return epoll_ctl(worker->epoll, EPOLL_CTL_ADD, worker->stop_event, &without_connection) == 0;
}

static void close_if_open(int descriptor) {
    if (descriptor >= 0) {
        close(descriptor);
    }
}

void tcp_destroy(TcpWorker *worker) {
    close_if_open(worker->epoll);
    close_if_open(worker->stop_event);
    close_if_open(worker->return_event);
}

bool tcp_borrow(TcpWorker *worker, Connection *connection) {
    struct epoll_event event = {.events = EPOLLIN, .data.ptr = connection};
    return epoll_ctl(worker->epoll, EPOLL_CTL_ADD, connection->socket, &event) == 0;
}

static void give_back(TcpWorker *worker, Connection *connection) {
    epoll_ctl(worker->epoll, EPOLL_CTL_DEL, connection->socket, NULL);
    pthread_mutex_lock(&worker->lock);
    bool was_empty = !worker->first_returned;
    if (was_empty) {
        worker->first_returned = connection;
    } else {
        worker->last_returned->next_returned = connection;
    }
    worker->last_returned = connection;
    pthread_mutex_unlock(&worker->lock);
    if (was_empty) {
        eventfd_write(worker->return_event, 1);
    }
}

Connection *tcp_take_returned(TcpWorker *worker) {
    pthread_mutex_lock(&worker->lock);
    Connection *connection = worker->first_returned;
    if (connection) {
        worker->first_returned = connection->next_returned;
    } else {
        /* Reading resets the eventfd. Under the lock, this cannot swallow the signal for a later one. */
        eventfd_t signals;
        eventfd_read(worker->return_event, &signals);
    }
    pthread_mutex_unlock(&worker->lock);
    return connection;
}

/* Answers the query at the start of `rest` and moves `rest` past it, until there is a reason to pause. */
static Pause answer_queries(Core *core, Bytes *rest, Bytes address, Time now, Replies *replies) {
    while (rest->size >= TCP_LENGTH_BYTES) {
        Bytes query = {rest->data + TCP_LENGTH_BYTES, read_u16(rest->data)};
        size_t end = TCP_LENGTH_BYTES + query.size;
        if (end > rest->size) {
            return end > TCP_RECEIVE_BYTES ? PAUSE_NEEDS_PYTHON : PAUSE_NO_QUERY;
        }
        if (replies->size >= TCP_SEND_BYTES) {
            return PAUSE_REPLIES_FULL;
        }
        uint8_t *frame = replies->bytes + replies->size;
        size_t size;
        Outcome outcome = respond(core, query, OVER_TCP, address, now, NULL, frame + TCP_LENGTH_BYTES, &size);
        if (outcome != OUTCOME_REPLY) {
            return PAUSE_NEEDS_PYTHON;
        }
        write_u16(frame, size);
        replies->size += TCP_LENGTH_BYTES + size;
        *rest = bytes_skip(*rest, end);
    }
    return PAUSE_NO_QUERY;
}

/* Returns false unless the socket took all. Python then sends the rest, or meets the same error. */
static bool send_replies(Connection *connection, const Replies *replies) {
    ssize_t sent = send(connection->socket, replies->bytes, replies->size, MSG_DONTWAIT | MSG_NOSIGNAL);
    Bytes unsent = bytes_skip((Bytes){replies->bytes, replies->size}, sent > 0 ? sent : 0);
    if (unsent.size == 0) {
        return true;
    }
    connection->unsent = malloc(unsent.size);
    if (!connection->unsent) {
        shutdown(connection->socket, SHUT_RDWR); /* No reply may follow a gap. */
        return false;
    }
    memcpy(connection->unsent, unsent.data, unsent.size);
    connection->unsent_size = unsent.size;
    return false;
}

/* Receives once, and answers all whole queries. Returns false if the connection must be given back. */
static bool serve_connection(Core *core, Connection *connection, Time now, Replies *replies) {
    size_t kept = connection->received_size;
    ssize_t count =
        recv(connection->socket, connection->received + kept, TCP_RECEIVE_BYTES - kept, MSG_DONTWAIT);
    if (count <= 0) {
        return count < 0 && (errno == EAGAIN || errno == EINTR);
    }
    Bytes rest = {connection->received, kept + count};
    Bytes address = {connection->address, connection->address_size};
    Pause pause = PAUSE_REPLIES_FULL;
    bool all_sent = true;
    while (pause == PAUSE_REPLIES_FULL && all_sent) {
        replies->size = 0;
        pthread_rwlock_rdlock(&core->lock);
        pause = answer_queries(core, &rest, address, now, replies);
        pthread_rwlock_unlock(&core->lock);
        if (replies->size > 0) {
            ATOMIC_STORE(connection->active_ns, now.monotonic_ns);
            all_sent = send_replies(connection, replies);
        }
    }
    memmove(connection->received, rest.data, rest.size);
    connection->received_size = rest.size;
    return all_sent && pause == PAUSE_NO_QUERY;
}

int tcp_work(TcpWorker *worker) {
    Replies *replies = malloc(sizeof(Replies));
    if (!replies) {
        return ENOMEM;
    }
    bool stopped = false;
    int error = 0;
    while (!stopped && error == 0) {
        struct epoll_event events[MAX_EVENTS];
        int count = epoll_wait(worker->epoll, events, MAX_EVENTS, -1);
        if (count < 0 && errno != EINTR) {
            error = errno;
        }
        Time now = time_now();
        for (int i = 0; i < count; i++) {
            Connection *connection = events[i].data.ptr;
            if (!connection) {
                stopped = true;
            } else if (!serve_connection(worker->core, connection, now, replies)) {
                give_back(worker, connection);
            }
        }
    }
    free(replies);
    return error;
}

void tcp_stop(TcpWorker *worker) {
    eventfd_write(worker->stop_event, 1);
}
