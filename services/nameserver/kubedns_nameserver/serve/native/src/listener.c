#include "listener.h"

#include "atomic.h"
#include "respond.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    TIME_SLICE_NANOSECONDS = 100000,
    POLL_MILLISECONDS = 200,
};

/* The buffers of one worker, which no other thread touches. Index i of each array belongs to one datagram. */
typedef struct {
    struct mmsghdr messages[BATCH_SIZE];
    struct iovec buffers[BATCH_SIZE];
    Route routes[BATCH_SIZE];
    SendBatch outgoing;
    /* Each takes an odd number of cache lines, or the starts of all would compete for the same few. */
    uint8_t packets[BATCH_SIZE][MAX_QUERY_BYTES + CACHE_LINE_BYTES];
    /* The replies lie end to end, and even the last has a whole buffer to be written in. */
    uint8_t replies[BATCH_SIZE * MAX_UDP_BYTES + REPLY_BUFFER_BYTES];
} Worker;

/* This is the kernel's struct sched_attr, which older C libraries do not declare. */
typedef struct {
    uint32_t size;
    uint32_t policy;
    uint64_t flags;
    int32_t nice;
    uint32_t priority;
    uint64_t runtime;
    uint64_t deadline;
    uint64_t period;
} SchedulerAttributes;

/* From Linux 6.12, a thread with short time slices may interrupt others when it wakes. Its share of the
 * processor stays the same. */
static void request_short_time_slices(void) {
    SchedulerAttributes attributes;
    long status = syscall(SYS_sched_getattr, 0, &attributes, sizeof attributes, 0);
    if (status != 0 || attributes.policy != SCHED_OTHER) {
        return;
    }
    attributes.size = sizeof attributes;
    attributes.runtime = TIME_SLICE_NANOSECONDS;
    syscall(SYS_sched_setattr, 0, &attributes, 0);
}

/* Makes the first `count` messages ready to receive again, since the kernel overwrites their sizes. */
static void reset_messages(Worker *worker, int count) {
    for (int i = 0; i < count; i++) {
        Route *route = &worker->routes[i];
        route->client_size = sizeof route->client;
        route->control_size = sizeof route->control;
        worker->buffers[i] = (struct iovec){worker->packets[i], MAX_QUERY_BYTES};
        worker->messages[i].msg_hdr = route_header(route, &worker->buffers[i]);
    }
}

static void answer_batch(Listener *listener, Worker *worker, int count) {
    ReceivedQuery passed_on[BATCH_SIZE];
    size_t passed_on_count = 0;
    uint8_t *reply = worker->replies;
    Time now = time_now();

    pthread_rwlock_rdlock(&listener->core->lock);
    for (int i = 0; i < count; i++) {
        Route *route = &worker->routes[i];
        route_reverse(route, &worker->messages[i].msg_hdr);
        Bytes packet = {worker->packets[i], worker->messages[i].msg_len};
        size_t reply_size;
        Outcome outcome = respond(listener->core, packet, OVER_UDP, route_client_address(route), now, NULL,
                                  reply, &reply_size);
        if (outcome == OUTCOME_REPLY) {
            send_batch_add(&worker->outgoing, route, (Bytes){reply, reply_size});
            reply += reply_size;
        } else if (outcome == OUTCOME_PASS_ON) {
            passed_on[passed_on_count] = (ReceivedQuery){route, packet};
            passed_on_count++;
        }
    }
    pthread_rwlock_unlock(&listener->core->lock);

    send_batch_flush(&worker->outgoing, listener->socket);
    if (passed_on_count > 0) {
        backlog_add(&listener->backlog, passed_on, passed_on_count);
    }
}

/* Waits for one datagram and takes all that are there. Returns what recvmmsg() returns. */
static int receive_batch(int socket, Worker *worker, bool use_poll) {
    if (!use_poll) {
        return recvmmsg(socket, worker->messages, BATCH_SIZE, MSG_WAITFORONE, NULL);
    }
    struct pollfd readable = {.fd = socket, .events = POLLIN};
    poll(&readable, 1, POLL_MILLISECONDS);
    return recvmmsg(socket, worker->messages, BATCH_SIZE, MSG_DONTWAIT, NULL);
}

/* Any other error is temporary, or is about an earlier reply. */
static bool is_fatal(int error) {
    return error == EBADF || error == ENOTSOCK || error == EINVAL || error == EFAULT || error == ENOSYS ||
           error == EPERM;
}

int listener_work(Listener *listener) {
    Worker *worker = calloc(1, sizeof(Worker));
    if (!worker) {
        return ENOMEM;
    }
    request_short_time_slices();
    reset_messages(worker, BATCH_SIZE);

    bool use_poll = false;
    int error = 0;
    while (error == 0 && !ATOMIC_LOAD(listener->stopped)) {
        int count = receive_batch(listener->socket, worker, use_poll);
        if (count > 0) {
            answer_batch(listener, worker, count);
            reset_messages(worker, count);
        } else if (errno == EINVAL && !use_poll) {
            use_poll = true; /* A sandbox may lack MSG_WAITFORONE. */
        } else if (is_fatal(errno)) {
            error = errno;
        }
    }
    free(worker);
    return error;
}

void listener_stop(Listener *listener) {
    __atomic_store_n(&listener->stopped, true, __ATOMIC_SEQ_CST);
    shutdown(listener->socket, SHUT_RD); /* This fails on a socket without a peer, but wakes its readers. */
}
