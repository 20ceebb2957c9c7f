/* `_core.Listener`, through which threads run the UDP loop and the event loop answers their backlog. */
#include "py_module.h"

#include "atomic.h"
#include "listener.h"
#include "respond.h"

#include <arpa/inet.h>
#include <stdlib.h>

/* A thread that is in `work` holds a reference, so the listener outlives its workers. */
typedef struct {
    PyObject_HEAD
    Listener listener;
    PyObject *core_object;                  /* This reference keeps `listener.core` alive. */
    uint8_t (*replies)[REPLY_BUFFER_BYTES]; /* The event loop writes one batch of replies here. */
} ListenerObject;

static PyObject *listener_new(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    PyObject *core_object;
    int socket;
    if (!PyArg_ParseTuple(arguments, "O!i", core_type, &core_object, &socket)) {
        return NULL;
    }
    ListenerObject *self = (ListenerObject *)PyType_GenericAlloc(type, 0);
    if (!self) {
        return NULL;
    }
    self->core_object = Py_NewRef(core_object);
    self->listener.core = &((CoreObject *)core_object)->core;
    self->listener.socket = socket;
    self->replies = malloc(BATCH_SIZE * sizeof *self->replies);
    bool has_backlog = backlog_init(&self->listener.backlog);
    if (!has_backlog || !self->replies) {
        PyErr_SetFromErrno(PyExc_OSError);
        Py_DECREF(self);
        return NULL;
    }
    return (PyObject *)self;
}

static void listener_dealloc(ListenerObject *self) {
    backlog_destroy(&self->listener.backlog);
    free(self->replies);
    Py_DECREF(self->core_object);
    free_instance((PyObject *)self);
}

static PyObject *listener_work_method(ListenerObject *self, PyObject *unused) {
    PyThreadState *thread = PyEval_SaveThread(); /* This releases the interpreter's lock. */
    int error = listener_work(&self->listener);
    PyEval_RestoreThread(thread);
    return none_or_os_error(error);
}

static PyObject *listener_stop_method(ListenerObject *self, PyObject *unused) {
    listener_stop(&self->listener);
    Py_RETURN_NONE;
}

static PyObject *listener_fileno(ListenerObject *self, PyObject *unused) {
    return PyLong_FromLong(self->listener.backlog.eventfd);
}

static PyObject *listener_overflow(ListenerObject *self, PyObject *unused) {
    return PyLong_FromUnsignedLongLong(ATOMIC_LOAD(self->listener.backlog.overflow));
}

/* Returns the address as the tuple that the socket module would give. */
static PyObject *address_tuple(const SocketAddress *address) {
    char host[INET6_ADDRSTRLEN];
    if (address->any.sa_family == AF_INET) {
        inet_ntop(AF_INET, &address->v4.sin_addr, host, sizeof host);
        return Py_BuildValue("si", host, ntohs(address->v4.sin_port));
    }
    const struct sockaddr_in6 *v6 = &address->v6;
    inet_ntop(AF_INET6, &v6->sin6_addr, host, sizeof host);
    return Py_BuildValue("siII", host, ntohs(v6->sin6_port), ntohl(v6->sin6_flowinfo), v6->sin6_scope_id);
}

/* Returns the ancillary data with which socket.sendmsg() replies from the address that was asked. */
static PyObject *ancillary_list(Route *route) {
    if (route->control_size == 0) {
        return PyList_New(0);
    }
    struct cmsghdr *control = (struct cmsghdr *)route->control;
    Py_ssize_t size = control->cmsg_len - CMSG_LEN(0);
    return Py_BuildValue("[(iiy#)]", control->cmsg_level, control->cmsg_type, CMSG_DATA(control), size);
}

/* Returns Python's reply as `bytes`, or None if there is nothing to send now. */
static PyObject *answer_in_python(PendingQuery *query, PyObject *answer, PyObject *defer) {
    PyObject *client = address_tuple(&query->route.client);
    if (!client) {
        return NULL;
    }
    PyObject *over_tcp = Py_False;
    PyObject *reply =
        PyObject_CallFunction(answer, "y#OO", query->packet, (Py_ssize_t)query->size, over_tcp, client);
    bool is_deferred = reply && reply != Py_None && !PyBytes_Check(reply);
    if (is_deferred) {
        /* The format N gives our reference away. */
        PyObject *result = PyObject_CallFunction(defer, "NON", reply, client, ancillary_list(&query->route));
        reply = result ? Py_NewRef(Py_None) : NULL;
        Py_XDECREF(result);
    }
    Py_DECREF(client);
    return reply;
}

static PyObject *listener_drain(ListenerObject *self, PyObject *arguments) {
    Core *core = self->listener.core;
    MissHandler handler = {.core = core};
    PyObject *answer;
    PyObject *defer;
    if (!PyArg_ParseTuple(arguments, "OOO", &handler.function, &answer, &defer)) {
        return NULL;
    }
    OnMiss on_miss = {call_on_miss, &handler};
    PendingQuery *queries[BATCH_SIZE];
    size_t count = backlog_take(&self->listener.backlog, queries);
    PyObject *python_replies[BATCH_SIZE] = {0}; /* These must live until the batch is sent. */
    SendBatch outgoing;
    outgoing.count = 0;
    Time now = time_now();

    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        Route *route = &queries[i]->route;
        Bytes packet = {queries[i]->packet, queries[i]->size};
        Bytes reply = {self->replies[i], 0};
        /* The compiled path gets a second try, because here it can fill the policy cache for the workers. */
        Outcome outcome = respond(core, packet, OVER_UDP, route_client_address(route), now, &on_miss,
                                  self->replies[i], &reply.size);
        if (outcome == OUTCOME_PASS_ON) {
            python_replies[i] = answer_in_python(queries[i], answer, defer);
            if (!python_replies[i]) {
                ok = false;
                break;
            }
            if (python_replies[i] != Py_None) {
                borrow_bytes(python_replies[i], &reply);
            }
        }
        if (reply.size > 0) {
            send_batch_add(&outgoing, route, reply);
        }
    }

    send_batch_flush(&outgoing, self->listener.socket);
    for (size_t i = 0; i < count; i++) {
        free(queries[i]);
        Py_XDECREF(python_replies[i]);
    }
    return ok ? Py_NewRef(Py_None) : NULL;
}

static PyMethodDef listener_methods[] = {
    {"work", (PyCFunction)listener_work_method, METH_NOARGS, NULL},
    {"stop", (PyCFunction)listener_stop_method, METH_NOARGS, NULL},
    {"fileno", (PyCFunction)listener_fileno, METH_NOARGS, NULL},
    {"overflow", (PyCFunction)listener_overflow, METH_NOARGS, NULL},
    {"drain", (PyCFunction)listener_drain, METH_VARARGS, NULL},
    {0},
};

static PyType_Slot listener_slots[] = {
    {Py_tp_new, listener_new},
    {Py_tp_dealloc, listener_dealloc},
    {Py_tp_methods, listener_methods},
    {0},
};

PyType_Spec listener_spec = {
    .name = "_core.Listener",
    .basicsize = sizeof(ListenerObject),
    .flags = Py_TPFLAGS_DEFAULT,
    .slots = listener_slots,
};
