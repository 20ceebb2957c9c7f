/* Keeps TCP connections to a port on loopback busy, and checks every reply. tcp_generator.py runs it.
 *
 * Usage: tcp_generator CASES PORT CONNECTIONS DEPTH PER_CONNECTION SPIN
 * Each connection sends DEPTH queries at once, and the next ones when all have their replies. After
 * PER_CONNECTION queries it is replaced by a new one, or never if that is 0. With SPIN the generator never
 * sleeps, so the server pays for no wake-up.
 *
 * It prints a line once every connection has had a reply. When its input ends, it prints the number of right
 * replies since that line, and the number of all wrong ones.
 */
#include <arpa/inet.h>
#include <err.h>
#include <netinet/tcp.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

enum {
    MAX_CASES = 200000,
    MAX_DEPTH = 256,
    MAX_EVENTS = 64,
    MAX_FRAME_BYTES = 120,
    RECEIVE_BYTES = 256 << 10,
    LENGTH_BYTES = 2,
    HEAD_BYTES = 8, /* This part of a reply is checked: the id, the flags, and the first two counts. */
    RECURSION_AVAILABLE_AT = 3,
    RECURSION_AVAILABLE = 0x80,
};

/* tcp_generator.py packs these. */
typedef struct {
    uint8_t head[HEAD_BYTES];       /* The reply must start with this, apart from the RA flag. */
    uint8_t frame[MAX_FRAME_BYTES]; /* This is the query after its length. */
} Case;

typedef struct {
    int socket;
    size_t next_case; /* The next reply belongs to this case. */
    long outstanding;
    long asked;
    bool has_had_reply;
    size_t seen;                              /* This many bytes of the current frame have come. */
    uint8_t start[LENGTH_BYTES + HEAD_BYTES]; /* Only this much of the frame is kept. */
} Client;

static Case cases[MAX_CASES];
static size_t case_count;
static int port;
static long depth;
static long per_connection;

static int epoll;
static size_t cases_used;
static long right_replies;
static long wrong_replies;
static long clients_with_reply;

static size_t frame_size(const uint8_t *frame) {
    return LENGTH_BYTES + (frame[0] << 8 | frame[1]);
}

static void open_connection(Client *client) {
    struct sockaddr_in server = {
        .sin_family = AF_INET,
        .sin_port = htons(port),
        .sin_addr = {htonl(INADDR_LOOPBACK)},
    };
    struct linger reset = {.l_onoff = 1}; /* Closing then leaves no port in TIME_WAIT. */
    struct epoll_event event = {.events = EPOLLIN, .data.ptr = client};
    int on = 1;
    client->socket = socket(AF_INET, SOCK_STREAM, 0);
    client->asked = 0;
    if (setsockopt(client->socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) != 0) {
        err(1, "TCP_NODELAY");
    }
    if (setsockopt(client->socket, SOL_SOCKET, SO_LINGER, &reset, sizeof reset) != 0) {
        err(1, "SO_LINGER");
    }
    if (connect(client->socket, (struct sockaddr *)&server, sizeof server) != 0) {
        err(1, "connect");
    }
    if (epoll_ctl(epoll, EPOLL_CTL_ADD, client->socket, &event) != 0) {
        err(1, "epoll_ctl");
    }
}

static void ask(Client *client) {
    static uint8_t stream[MAX_DEPTH * MAX_FRAME_BYTES];
    if (per_connection != 0 && client->asked >= per_connection) {
        close(client->socket);
        open_connection(client);
    }
    size_t size = 0;
    client->next_case = cases_used;
    for (long i = 0; i < depth; i++) {
        const uint8_t *frame = cases[cases_used % case_count].frame;
        memcpy(stream + size, frame, frame_size(frame));
        size += frame_size(frame);
        cases_used++;
    }
    if (send(client->socket, stream, size, MSG_NOSIGNAL) != (ssize_t)size) {
        err(1, "send");
    }
    client->outstanding = depth;
    client->asked += depth;
}

static void count_reply(Client *client) {
    uint8_t *head = client->start + LENGTH_BYTES;
    head[RECURSION_AVAILABLE_AT] &= ~RECURSION_AVAILABLE;
    if (memcmp(head, cases[client->next_case % case_count].head, HEAD_BYTES) == 0) {
        right_replies++;
    } else {
        wrong_replies++;
    }
    if (!client->has_had_reply) {
        client->has_had_reply = true;
        clients_with_reply++;
    }
    client->next_case++;
    client->outstanding--;
    client->seen = 0;
}

static void receive(Client *client) {
    static uint8_t buffer[RECEIVE_BYTES];
    ssize_t count = recv(client->socket, buffer, sizeof buffer, 0);
    if (count <= 0) {
        errx(1, "the server has closed a connection");
    }
    /* Each frame is taken in two parts: its start, which is kept, and its rest, which is skipped. */
    size_t at = 0;
    while (at < (size_t)count) {
        bool is_in_start = client->seen < sizeof client->start;
        size_t part_end = is_in_start ? sizeof client->start : frame_size(client->start);
        size_t wanted = part_end - client->seen;
        size_t available = count - at;
        size_t taken = wanted < available ? wanted : available;
        if (is_in_start) {
            memcpy(client->start + client->seen, buffer + at, taken);
        }
        client->seen += taken;
        at += taken;
        if (!is_in_start && taken == wanted) {
            count_reply(client);
        }
    }
    if (client->outstanding == 0) {
        ask(client);
    }
}

static void run_until_input_ends(long client_count, bool spins) {
    struct epoll_event without_client = {.events = EPOLLIN, .data.ptr = NULL};
    if (epoll_ctl(epoll, EPOLL_CTL_ADD, STDIN_FILENO, &without_client) != 0) {
        err(1, "the input must be a pipe");
    }
    bool has_announced = false;
    bool has_ended = false;
    while (!has_ended) {
        struct epoll_event events[MAX_EVENTS];
        int count = epoll_wait(epoll, events, MAX_EVENTS, spins ? 0 : -1);
        for (int i = 0; i < count; i++) {
            if (events[i].data.ptr) {
                receive(events[i].data.ptr);
            } else {
                has_ended = true;
            }
        }
        if (!has_announced && clients_with_reply == client_count) {
            has_announced = true;
            right_replies = 0;
            puts("started");
            fflush(stdout);
        }
    }
}

int main(int argc, char **argv) {
    if (argc != 7) {
        errx(1, "usage: tcp_generator CASES PORT CONNECTIONS DEPTH PER_CONNECTION SPIN");
    }
    FILE *file = fopen(argv[1], "rb");
    case_count = file ? fread(cases, sizeof(Case), MAX_CASES, file) : 0;
    port = atoi(argv[2]);
    long client_count = atol(argv[3]);
    depth = atol(argv[4]);
    per_connection = atol(argv[5]);
    bool spins = atoi(argv[6]);
    Client *clients = calloc(client_count, sizeof(Client));
    epoll = epoll_create1(0);
    if (case_count == 0 || depth < 1 || depth > MAX_DEPTH || !clients || epoll < 0) {
        errx(1, "no cases, a wrong depth, or no memory");
    }
    for (long i = 0; i < client_count; i++) {
        open_connection(&clients[i]);
        ask(&clients[i]);
    }

    run_until_input_ends(client_count, spins);
    printf("%ld %ld\n", right_replies, wrong_replies);
    return 0;
}
