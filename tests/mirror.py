"""A mirror of the official sites on loopback, which can be told to misbehave."""

import io
import threading
import zipfile
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

ERROR_PAGE = b"<!DOCTYPE html><html><body>Page Not Found</body></html>"
RELEASES = "/download/releasepoints/us/pl"


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


class Mirror(ThreadingHTTPServer):
    """`faults[path]` lists what the next GETs of a path meet: "busy", "cut" or "page"."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files, self.faults, self.log = {}, {}, []
        self._points = []
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()

    def add_release(self, label, date, titles, changed):
        """`titles` maps `01` to USLM. The newest release is listed only as the current one."""
        folder = f"{RELEASES}/{label.replace('-', '/')}"
        self.files[f"{folder}/xml_uscAll@{label}.zip"] = zipped(
            {f"usc{n}.xml": text for n, text in titles.items()}
        )
        for number, text in titles.items():
            self.files[f"{folder}/xml_usc{number}@{label}.zip"] = zipped({f"usc{number}.xml": text})
        law = f"Public Law {label.partition('not')[0]} ({date[5:7]}/{date[8:]}/{date[:4]})"
        self.files["/download/download.shtml"] = (
            f'<html><h3>{law}</h3><a href="{folder}/xml_uscAll@{label}.zip">'.encode()
        )
        self.files["/download/priorreleasepoints.htm"] = (
            f"<html>{''.join(self._points)}</html>".encode()
        )
        self._points.append(f'<a href="usc-rp@{label}.htm">{law}, affecting titles {changed}.</a>')

    def add_package(self, package, folder, content):
        extension = "htm" if folder == "html" else "xml"
        self.files[f"/content/pkg/{package}/{folder}/{package}.{extension}"] = content

    def downloads(self):
        return [
            path for method, path, status in self.log if method == "GET" and status in (200, 206)
        ]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        faults = self.server.faults.get(self.path) if self.command == "GET" else None
        fault = faults.pop(0) if faults else None
        body = ERROR_PAGE if fault == "page" else self.server.files.get(self.path)
        status, headers = 200, {}
        if fault == "busy":
            status, body, headers = 429, b"", {"Retry-After": "7"}
        elif body is None:
            status, body = 404, b""
        elif "/json/" in self.path and self.headers["Accept"] != "application/json":
            status, body = 406, b""
        else:
            headers["ETag"] = f'"{zlib.crc32(body)}"'
            if self.headers["If-None-Match"] == headers["ETag"]:
                status, body = 304, b""
            elif self.headers["If-Range"] == headers["ETag"]:
                status, body = 206, body[int(self.headers["Range"][6:-1]) :]
        self.server.log.append((self.command, self.path, status))
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(body)}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body[: len(body) // 2] if fault == "cut" else body)

    do_HEAD = do_GET

    def log_message(self, *details):
        pass
