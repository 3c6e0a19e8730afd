"""A stand-in for Colab, after the source of `google.colab` and what its users report.

A cell's outputs are in a frame of another origin, where `google.colab.kernel.proxyPort` gives the
address of a port. That proxy carries no WebSockets, hands a reply on only once it is complete, and
asks for the machine by an inner name.
"""

import ssl
import subprocess
import threading
from contextlib import contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from watching import PATIENCE

INNER_NAME = "m-s-1234.us-east4-a.c.codatalab-user-runtimes.internal"

#: What the kernel has imported before its first cell.
PROLOGUE = """
    import sys, types
    sys.modules["google.colab"] = types.ModuleType("google.colab")
"""

NOTEBOOK = """<iframe name="outputs" width="900" height="600" src="https://outputs.test:%d/"
  sandbox="allow-scripts allow-same-origin"></iframe>"""

OUTPUTS = """<body><script>
  window.google = { colab: { kernel: {
    accessAllowed: true,
    proxyPort: async (port) => `https://${port}-runtime.test:${location.port}/`,
  } } };
  function show(outputs) {
    document.body.replaceChildren(...outputs.map(({ data }) => {
      const output = document.createElement("div");
      const html = data["text/html"] ?? `<img src="data:image/png;base64,${data["image/png"]}">`;
      output.append(document.createRange().createContextualFragment(`<div>${html}</div>`));
      return output;
    }));
  }
</script>"""


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        name = self.headers["Host"].partition(".")[0]
        if name == "notebook":
            self.reply(200, (NOTEBOOK % self.server.server_port).encode())
        elif name == "outputs":
            self.reply(200, OUTPUTS.encode())
        elif "Upgrade" in self.headers:
            self.reply(400, b"")
        else:
            self.pass_on(int(name.removesuffix("-runtime")))

    do_GET = do_POST = answer

    def pass_on(self, port):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {**self.headers, "Host": INNER_NAME}
        connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
        try:
            connection.request(self.command, self.path, body, headers)
            reply = connection.getresponse()
            self.reply(reply.status, reply.read(), reply.getheaders())
        except OSError:
            self.close_connection = True
        finally:
            connection.close()

    def reply(self, status, body, headers=(("Content-Type", "text/html"),)):
        self.send_response(status)
        for name, value in headers:
            if name.lower() not in ("connection", "transfer-encoding"):
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        """Every request would be a line."""


def secure(listener, folder):
    """Over HTTPS, as on the real one, a browser says more about where a request comes from."""
    command = (
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key -out cert"
    )
    subprocess.run(command.split(), cwd=folder, capture_output=True, check=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "cert", folder / "key")
    return context.wrap_socket(
        listener, server_side=True, do_handshake_on_connect=False
    )


@contextmanager
def running_colab(folder):
    """Gives the notebook's address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.socket = secure(server.socket, folder)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"https://notebook.test:{server.server_port}/"
        finally:
            server.shutdown()


def show(page, outputs):
    frame = page.frame("outputs")
    frame.evaluate("outputs => show(outputs)", outputs)
    return frame
