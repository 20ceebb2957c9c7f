/* Sends queries to a port on loopback and checks every reply. generator.py builds and runs it.
 *
 * Usage: generator CASES PORT SECONDS RATE FRESH
 * RATE 0 keeps WINDOW queries outstanding. Otherwise they leave on schedule, whether replies come or not.
 * With FRESH, each query gets a first label that never repeats.
 */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <err.h>
#include <netinet/udp.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <time.h>

enum {
    PORTS = 8, /* The queries come from this many sockets. A `port` below is the index of one. */
    WINDOW = 128,
    BURST = 32, /* One system call sends this many queries. */
    BATCH = 64, /* One system call receives at most this many replies. */
    MAX_QUERY_BYTES = 96,
    MAX_WANTED_BYTES = 26,
    MAX_REPLY_BYTES = 1232,
    RECEIVE_BUFFER_BYTES = 4 << 20,
};

/* These are offsets into a DNS header, and the bits that a reply must have there. */
enum {
    FLAGS_AT = 2,
    RCODE_AT = 3,
    ANSWER_COUNT_LOW_AT = 7,
    HEADER_BYTES = 12,
    FLAGS_BUT_RD = 0xFE,
    RCODE_MASK = 0x0F,
};

static const int64_t SECOND = 1000000000;
static const int64_t REPLY_TIMEOUT = 1000000000; /* A query counts as lost after this many nanoseconds. */
static const double MICROSECOND = 1000;

/* A query and what its reply must have. generator.py packs these. All queries of a file have one size. */
typedef struct {
    uint8_t size;
    uint8_t question_end;
    uint8_t flags;
    uint8_t rcode;
    uint8_t answers;
    uint8_t wanted_size;
    uint8_t wanted[MAX_WANTED_BYTES]; /* The reply's records must contain these bytes. */
    uint8_t query[MAX_QUERY_BYTES];
} Case;

/* A query that was sent. `sent_at` is 0 once it is answered or given up. */
typedef struct {
    Case test_case;
    int64_t sent_at;
} InFlight;

static Case *cases;
static size_t case_count;
static bool fresh_labels;
static int sockets[PORTS];

static InFlight in_flight[UINT16_MAX + 1]; /* The index is the query's ID. */
static int outstanding_on[PORTS];
static int64_t outstanding;
static int64_t sent;
static int64_t answered;
static int64_t wrong;

/* Only a run at a fixed rate keeps how long each reply took, and how late each query left. */
static int64_t *delays;
static int64_t *lags;

static int64_t nanoseconds(struct timespec time) {
    return time.tv_sec * SECOND + time.tv_nsec;
}

static int64_t now(void) {
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time); /* The kernel's timestamps use this clock. */
    return nanoseconds(time);
}

static void check(bool ok, const char *what) {
    if (!ok) {
        err(1, "%s", what);
    }
}

/* Spells the number in the query's first label, four bits to a letter. */
static void write_first_label(uint8_t *query, uint64_t number) {
    uint8_t *letters = query + HEADER_BYTES + 1;
    for (int i = 0; i < query[HEADER_BYTES]; i++) {
        letters[i] = 'a' + ((number >> (4 * i)) & 0x0F);
    }
}

/* Makes one system call, which the kernel cuts into packets. That costs far less than the server's work. */
static void send_queries(int port, int count) {
    static uint8_t packets[BURST * MAX_QUERY_BYTES];
    static uint64_t label;
    int64_t time = now();
    size_t size = cases[0].size;
    if (label == 0) {
        label = time; /* This keeps the labels of one run apart from those of an earlier one. */
    }
    for (int i = 0; i < count; i++) {
        uint16_t id = sent; /* The IDs wrap around. */
        Case *test_case = &in_flight[id].test_case;
        *test_case = cases[sent % case_count];
        in_flight[id].sent_at = time;
        memcpy(test_case->query, &id, sizeof id);
        if (fresh_labels) {
            label++;
            write_first_label(test_case->query, label);
        }
        memcpy(packets + i * size, test_case->query, size);
        sent++;
    }
    ssize_t written = send(sockets[port], packets, count * size, 0);
    check(written > 0, "send");
    outstanding_on[port] += count;
    outstanding += count;
}

static bool is_right(const Case *test_case, const uint8_t *reply, size_t size) {
    size_t end = test_case->question_end;
    return size >= end && (reply[FLAGS_AT] & FLAGS_BUT_RD) == test_case->flags &&
           (reply[RCODE_AT] & RCODE_MASK) == test_case->rcode &&
           reply[ANSWER_COUNT_LOW_AT] == test_case->answers &&
           memcmp(reply + HEADER_BYTES, test_case->query + HEADER_BYTES, end - HEADER_BYTES) == 0 &&
           memmem(reply + end, size - end, test_case->wanted, test_case->wanted_size);
}

static void count_reply(int port, const uint8_t *reply, const struct mmsghdr *message) {
    uint16_t id;
    memcpy(&id, reply, sizeof id);
    InFlight *query = &in_flight[id];
    if (query->sent_at == 0) {
        return;
    }
    if (!is_right(&query->test_case, reply, message->msg_len)) {
        wrong++;
    }
    struct cmsghdr *timestamp = CMSG_FIRSTHDR(&message->msg_hdr);
    if (delays && timestamp) {
        delays[answered] = nanoseconds(*(struct timespec *)CMSG_DATA(timestamp)) - query->sent_at;
    }
    query->sent_at = 0;
    answered++;
    outstanding--;
    outstanding_on[port]--;
}

/* Takes the replies that are there, without waiting, and tells whether there were any. */
static bool receive_replies(int port) {
    static uint8_t replies[BATCH][MAX_REPLY_BYTES];
    static _Alignas(struct cmsghdr) char timestamps[BATCH][CMSG_SPACE(sizeof(struct timespec))];
    static struct iovec buffers[BATCH];
    static struct mmsghdr messages[BATCH];
    for (int i = 0; i < BATCH; i++) {
        buffers[i] = (struct iovec){replies[i], MAX_REPLY_BYTES};
        messages[i].msg_hdr = (struct msghdr){
            .msg_iov = &buffers[i],
            .msg_iovlen = 1,
            .msg_control = timestamps[i],
            .msg_controllen = sizeof timestamps[i],
        };
    }
    int count = recvmmsg(sockets[port], messages, BATCH, MSG_DONTWAIT, NULL);
    for (int i = 0; i < count; i++) {
        count_reply(port, replies[i], &messages[i]);
    }
    return count > 0;
}

static bool receive_on_all_ports(void) {
    bool any = false;
    for (int port = 0; port < PORTS; port++) {
        if (outstanding_on[port] == 0) {
            continue;
        }
        if (receive_replies(port)) {
            any = true;
        }
    }
    return any;
}

/* Keeps WINDOW queries outstanding until `end`, and returns the time that it spent with nothing to do.
 * It never sleeps, so the server pays for no wake-up. */
static int64_t saturate(int64_t end) {
    int64_t idle = 0;
    int64_t time = now();
    int64_t last_reply = time;
    while (time < end) {
        while (outstanding + BURST <= WINDOW) {
            send_queries(sent / BURST % PORTS, BURST);
        }
        int64_t before = now();
        bool any = receive_on_all_ports();
        time = now();
        if (any) {
            last_reply = time;
        } else {
            idle += time - before;
        }
        if (time > last_reply + REPLY_TIMEOUT) {
            /* Lost queries are given up, or they would shrink the window. */
            memset(in_flight, 0, sizeof in_flight);
            memset(outstanding_on, 0, sizeof outstanding_on);
            outstanding = 0;
            last_reply = time;
        }
    }
    return idle;
}

static void send_at_rate(int64_t start, int64_t total, int64_t rate) {
    prctl(PR_SET_TIMERSLACK, 1);
    while (sent < total) {
        int64_t due = start + sent * SECOND / rate;
        struct timespec wake_at = {due / SECOND, due % SECOND};
        clock_nanosleep(CLOCK_REALTIME, TIMER_ABSTIME, &wake_at, NULL);
        lags[sent] = now() - due;
        send_queries(sent % PORTS, 1);
        if (sent % BURST == 0) {
            receive_on_all_ports();
        }
    }
}

static void read_cases(const char *path) {
    FILE *file = fopen(path, "rb");
    check(file != NULL, path);
    check(fseek(file, 0, SEEK_END) == 0, path);
    case_count = ftell(file) / sizeof(Case);
    if (case_count == 0) {
        errx(1, "%s has no cases", path);
    }
    rewind(file);
    cases = calloc(case_count, sizeof(Case));
    check(cases != NULL, "calloc");
    check(fread(cases, sizeof(Case), case_count, file) == case_count, path);
    fclose(file);
}

static void set_option(int fd, int level, int option, int value) {
    check(setsockopt(fd, level, option, &value, sizeof value) == 0, "setsockopt");
}

static void open_sockets(int server_port, bool at_fixed_rate) {
    struct sockaddr_in server = {
        .sin_family = AF_INET,
        .sin_port = htons(server_port),
        .sin_addr = {htonl(INADDR_LOOPBACK)},
    };
    for (int port = 0; port < PORTS; port++) {
        int fd = socket(AF_INET, SOCK_DGRAM, 0);
        check(connect(fd, (struct sockaddr *)&server, sizeof server) == 0, "connect");
        set_option(fd, SOL_SOCKET, SO_RCVBUF, RECEIVE_BUFFER_BYTES);
        if (at_fixed_rate) {
            set_option(fd, SOL_SOCKET, SO_TIMESTAMPNS, 1);
        } else {
            set_option(fd, SOL_UDP, UDP_SEGMENT, cases[0].size);
        }
        sockets[port] = fd;
    }
}

static int ascending(const void *left, const void *right) {
    int64_t a = *(const int64_t *)left;
    int64_t b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

/* Returns the value in microseconds that this many thousandths of the sorted times lie below. */
static double quantile(const int64_t *sorted, int64_t count, int thousandths) {
    return sorted[count * thousandths / 1000] / MICROSECOND;
}

/* Prints the median, p99 and p99.9 of the delays and the p99 of the lags, in microseconds. */
static void print_percentiles(void) {
    qsort(delays, answered, sizeof *delays, ascending);
    qsort(lags, sent, sizeof *lags, ascending);
    printf(" %f %f %f %f", quantile(delays, answered, 500), quantile(delays, answered, 990),
           quantile(delays, answered, 999), quantile(lags, sent, 990));
}

int main(int argc, char **argv) {
    if (argc != 6) {
        errx(1, "usage: generator CASES PORT SECONDS RATE FRESH");
    }
    read_cases(argv[1]);
    int server_port = atoi(argv[2]);
    int64_t duration = atof(argv[3]) * SECOND;
    int64_t rate = atoi(argv[4]);
    fresh_labels = atoi(argv[5]);
    open_sockets(server_port, rate != 0);

    int64_t start = now();
    int64_t idle = 0;
    if (rate != 0) {
        int64_t total = duration * rate / SECOND;
        delays = calloc(total, sizeof *delays);
        lags = calloc(total, sizeof *lags);
        check(delays && lags, "calloc");
        send_at_rate(start, total, rate);
    } else {
        idle = saturate(start + duration);
    }
    int64_t took = now() - start;
    while (outstanding != 0 && now() < start + took + REPLY_TIMEOUT) {
        receive_on_all_ports();
    }

    double busy_share = 1 - (double)idle / took;
    printf("%ld %ld %ld %f %f", sent, answered, wrong, (double)took / SECOND, busy_share);
    if (delays && answered > 0) {
        print_percentiles();
    }
    return 0;
}
