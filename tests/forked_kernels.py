"""Kernels that start at once, as forks of a process that has imported their libraries.

Each is still a process of its own, which has run none of our code. The tests of JupyterLab and of
the installed command start theirs in the usual way.
"""

import gc
import multiprocessing
import os
import sys
from threading import Thread

from jupyter_client.provisioning import local_provisioner

LIBRARIES = [
    "ipykernel.kernelapp",
    "ipykernel.debugger",
    "anywidget",
    "matplotlib.figure",
    "networkx",
]
FORKS = multiprocessing.get_context("forkserver")


class Kernel(FORKS.Process):
    """As much of `subprocess.Popen` as Jupyter uses."""

    stdin = stdout = stderr = None

    def __init__(self, command, env, cwd=None, **_):
        super().__init__(daemon=True)
        self.options, self.env, self.cwd = command[command.index("-f") :], dict(env), cwd or "."
        self.apart = FORKS.Event()
        self.start()
        assert self.apart.wait(120)  # Jupyter ends a kernel's whole group, which must not be ours

    def run(self):
        os.setsid()
        self.apart.set()
        gc.freeze()
        Thread(target=self.end_with_the_tests, daemon=True).start()
        os.chdir(self.cwd)
        os.environ.clear()
        os.environ.update(self.env)
        # The kernel would have chosen this before matplotlib was imported.
        sys.modules["matplotlib"].rcParams["backend"] = "module://matplotlib_inline.backend_inline"
        sys.modules["ipykernel.kernelapp"].launch_new_instance(self.options)

    def end_with_the_tests(self):
        multiprocessing.parent_process().join()
        os._exit(1)

    def poll(self):
        return self.exitcode

    def wait(self):
        self.join()
        return self.exitcode

    def send_signal(self, number):
        os.kill(self.pid, number)


def use():
    FORKS.set_forkserver_preload(LIBRARIES)
    local_provisioner.launch_kernel = Kernel
