"""Running a notebook server on this machine, apart from the user's own settings."""

import os
import socket
import subprocess
import time
from contextlib import contextmanager

OWN_FOLDERS = {
    "JUPYTER_CONFIG_DIR": "config",
    "JUPYTER_DATA_DIR": "data",
    "JUPYTER_RUNTIME_DIR": "runtime",
    "JUPYTERLAB_SETTINGS_DIR": "settings",
    "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
    "IPYTHONDIR": "ipython",
    "XDG_CONFIG_HOME": "config",
    "XDG_STATE_HOME": "state",
}


def settings_in(folder):
    """Return the environment variables for a program that keeps its settings in `folder`."""
    return os.environ | {name: str(folder / inner) for name, inner in OWN_FOLDERS.items()}


@contextmanager
def serving(command, folder):
    """Run a server's command in `folder` with a free --port, and yield its address."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    log = folder / "server.log"
    with log.open("w") as file:
        server = subprocess.Popen(
            [*command, f"--port={port}"],
            cwd=folder,
            env=settings_in(folder),
            stdin=subprocess.DEVNULL,
            stdout=file,
            stderr=file,
        )
    try:
        assert comes_up(server, port), f"The server did not start:\n{log.read_text()}"
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        server.wait(30)


def comes_up(server, port):
    for _ in range(600):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return True
        if server.poll() is not None:
            break
        time.sleep(0.2)
    return False
