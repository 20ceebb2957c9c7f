/* `_core.TcpWorker`, through which a thread runs the TCP loop and the event loop lends it connections. */
#include "py_module.h"

#include "atomic.h"
#include "clock.h"
#include "tcp.h"

#include <errno.h>

/* A thread that is in `work` holds a reference, so the worker and its connections outlive that call. */
typedef struct {
    PyObject_HEAD
    TcpWorker worker;
    PyObject *core_object; /* This reference keeps `worker.core` alive. */
    PyObject *borrowed;    /* This dictionary has a capsule that owns the Connection of each descriptor. */
} TcpWorkerObject;

static const char CONNECTION_CAPSULE[] = "_core.Connection";

static PyObject *tcp_worker_new(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    PyObject *core_object;
    if (!PyArg_ParseTuple(arguments, "O!", core_type, &core_object)) {
        return NULL;
    }
    TcpWorkerObject *self = (TcpWorkerObject *)PyType_GenericAlloc(type, 0);
    if (!self) {
        return NULL;
    }
    self->core_object = Py_NewRef(core_object);
    if (tcp_init(&self->worker, &((CoreObject *)core_object)->core)) {
        self->borrowed = PyDict_New();
    } else {
        PyErr_SetFromErrno(PyExc_OSError);
    }
    if (!self->borrowed) {
        Py_DECREF(self);
        return NULL;
    }
    return (PyObject *)self;
}

static void tcp_worker_dealloc(TcpWorkerObject *self) {
    tcp_destroy(&self->worker);
    Py_XDECREF(self->borrowed);
    Py_DECREF(self->core_object);
    free_instance((PyObject *)self);
}

static PyObject *tcp_worker_work(TcpWorkerObject *self, PyObject *unused) {
    PyThreadState *thread = PyEval_SaveThread(); /* This releases the interpreter's lock. */
    int error = tcp_work(&self->worker);
    PyEval_RestoreThread(thread);
    return none_or_os_error(error);
}

static PyObject *tcp_worker_stop(TcpWorkerObject *self, PyObject *unused) {
    tcp_stop(&self->worker);
    Py_RETURN_NONE;
}

static PyObject *tcp_worker_fileno(TcpWorkerObject *self, PyObject *unused) {
    return PyLong_FromLong(self->worker.return_event);
}

static void free_capsule(PyObject *capsule) {
    connection_free(PyCapsule_GetPointer(capsule, CONNECTION_CAPSULE));
}

static PyObject *tcp_worker_borrow(TcpWorkerObject *self, PyObject *arguments) {
    PyObject *descriptor;
    PyObject *address_object;
    Bytes address;
    if (!PyArg_ParseTuple(arguments, "O!O", &PyLong_Type, &descriptor, &address_object) ||
        !borrow_address(address_object, &address)) {
        return NULL;
    }
    int socket = PyObject_AsFileDescriptor(descriptor);
    if (socket < 0) {
        return NULL;
    }
    if (PyDict_GetItem(self->borrowed, descriptor)) {
        return value_error("it is borrowed already");
    }
    Connection *connection = connection_new(socket, address);
    if (!connection) {
        return PyErr_NoMemory();
    }
    PyObject *capsule = PyCapsule_New(connection, CONNECTION_CAPSULE, free_capsule);
    if (!capsule) {
        connection_free(connection);
        return NULL;
    }
    int status = PyDict_SetItem(self->borrowed, descriptor, capsule);
    Py_DECREF(capsule);
    if (status < 0) {
        return NULL;
    }
    if (!tcp_borrow(&self->worker, connection)) {
        int error = errno;
        PyDict_DelItem(self->borrowed, descriptor);
        return none_or_os_error(error);
    }
    Py_RETURN_NONE;
}

static double active_seconds(Connection *connection) {
    return (double)ATOMIC_LOAD(connection->active_ns) / NANOSECONDS_PER_SECOND;
}

static PyObject *tcp_worker_active_at(TcpWorkerObject *self, PyObject *descriptor) {
    PyObject *capsule = PyDict_GetItem(self->borrowed, descriptor);
    if (!capsule) {
        return value_error("it is not borrowed");
    }
    return PyFloat_FromDouble(active_seconds(PyCapsule_GetPointer(capsule, CONNECTION_CAPSULE)));
}

static PyObject *tcp_worker_take_returned(TcpWorkerObject *self, PyObject *unused) {
    Connection *connection = tcp_take_returned(&self->worker);
    if (!connection) {
        Py_RETURN_NONE;
    }
    PyObject *received = copy_bytes((Bytes){connection->received, connection->received_size});
    PyObject *unsent = copy_bytes((Bytes){connection->unsent, connection->unsent_size});
    /* The format N gives our references away. */
    PyObject *result =
        Py_BuildValue("idNN", connection->socket, active_seconds(connection), received, unsent);
    if (result && PyDict_DelItem(self->borrowed, PyTuple_GetItem(result, 0)) < 0) {
        Py_CLEAR(result);
    }
    return result;
}

static PyMethodDef tcp_worker_methods[] = {
    {"work", (PyCFunction)tcp_worker_work, METH_NOARGS, NULL},
    {"stop", (PyCFunction)tcp_worker_stop, METH_NOARGS, NULL},
    {"fileno", (PyCFunction)tcp_worker_fileno, METH_NOARGS, NULL},
    {"borrow", (PyCFunction)tcp_worker_borrow, METH_VARARGS, NULL},
    {"active_at", (PyCFunction)tcp_worker_active_at, METH_O, NULL},
    {"take_returned", (PyCFunction)tcp_worker_take_returned, METH_NOARGS, NULL},
    {0},
};

static PyType_Slot tcp_worker_slots[] = {
    {Py_tp_new, tcp_worker_new},
    {Py_tp_dealloc, tcp_worker_dealloc},
    {Py_tp_methods, tcp_worker_methods},
    {0},
};

PyType_Spec tcp_worker_spec = {
    .name = "_core.TcpWorker",
    .basicsize = sizeof(TcpWorkerObject),
    .flags = Py_TPFLAGS_DEFAULT,
    .slots = tcp_worker_slots,
};
