"""A mirror of the official sites on loopback. It behaves as they were recorded to, with invented law.

| recorded | here |
|---|---|
| govinfo answers for a missing file with 302 to /error, which is a page with status 200 | the same |
| uscode.house.gov answered with a page and 200; since late October 2026 with 404 | by `layout` |
| Zips come with no Content-Length, and those of 2013 name their members usc12@113-21.xml | the same |
| A bulk listing needs `Accept: application/json` | else 406 |
"""

import datetime
import io
import json
import threading
import zipfile
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

ERROR_PAGE = b'<!DOCTYPE html>\n<html lang="en"><head><title>Page Not Found | GovInfo</title></head><body><pre>Sorry.</pre></body></html>'
NOT_FOUND = b'<!DOCTYPE html>\n<html><head><title>Page Not Found - US Code</title></head><body>Current through Public Law 200-9 (March 1, 2187). <a href="/download.html">Downloads</a></body></html>'
RELEASES = "/download/releasepoints/us/pl"
# uscode.house.gov before it was replaced, on its first day after, and since.
OLD, RELAUNCH, CURRENT = LAYOUTS = ("until 2026-10-11", "2026-10-12", "from 2026-10-23")
_GOVINFO_FOLDERS = ("/content/", "/bulkdata/", "/sitemap/")


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


class Mirror(ThreadingHTTPServer):
    """`faults[path]` lists what the next GETs of a path meet: "busy", "cut" or "page"."""

    def __init__(self, layout=CURRENT):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.layout = layout
        self.files, self.faults, self.log = {}, {}, []
        self._points = []
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()

    def add_zips(self, label, titles):
        """`titles` maps `01` to USLM."""
        suffix = f"@{label}" if label in ("113-21", "113-31", "113-36") else ""
        members = {number: {f"usc{number}{suffix}.xml": text} for number, text in titles.items()}
        members["All"] = {name: text for one in members.values() for name, text in one.items()}
        for number, files in members.items():
            self.files[zip_path(number, label)] = zipped(files)

    def add_release(self, label, date, titles, changed):
        """The newest release is on the download page, and not in the list of prior ones."""
        self.add_zips(label, titles)
        self._points.insert(0, (label, datetime.date.fromisoformat(date), changed))
        current, *prior = self._points
        if self.layout == OLD:
            items = [f"<!-- {_old_item(*current)} -->", *(_old_item(*point) for point in prior)]
            pages = {"download/download.shtml": _dated_heading(*current, "releasepoints/us/pl")}
            pages["download/priorreleasepoints.htm"] = "".join(items)
        elif self.layout == RELAUNCH:
            pages = {"download.html": _dated_heading(*current)}
            pages["priorreleasepoints.html"] = "".join(_dated_heading(*point) for point in prior)
        else:
            pages = {"download.html": _undated_heading(*current)}
            pages["priorreleasepoints.html"] = "".join(_item(*point) for point in prior)
        for path, body in pages.items():
            self.files[f"/{path}"] = f"<!DOCTYPE html><html><body>{body}</body></html>".encode()

    def add_package(self, package, folder, content, part=""):
        extension = "htm" if folder == "html" else "xml"
        self.files[f"/content/pkg/{package}/{folder}/{package}{part}.{extension}"] = content

    def add_bulk(self, folder, files):
        links = {f"/bulkdata/{folder}/{name}": content for name, content in files.items()}
        listing = [
            {"link": f"https://www.govinfo.gov{k}", "size": len(v)} for k, v in links.items()
        ]
        self.files |= links | {f"/bulkdata/json/{folder}": json.dumps({"files": listing}).encode()}

    def add_sitemap(self, collection, year, packages):
        urls = "".join(
            f"<url>  <loc>https://www.govinfo.gov/app/details/{package}</loc></url>"
            for package in packages
        )
        self.files[f"/sitemap/{collection}_{year}_sitemap.xml"] = (
            f"<urlset>{urls}</urlset>".encode()
        )

    def downloads(self):
        """The names of the files that were sent."""
        sent = (
            path for method, path, status in self.log if method == "GET" and status in (200, 206)
        )
        return [path.rpartition("/")[2] for path in sent if path in self.files]


def zip_path(title, label):
    return f"{RELEASES}/{label.replace('-', '/')}/xml_usc{title}@{label}.zip"


def _old_item(label, date, changed):
    page = f"releasepoints/us/pl/{label.replace('-', '/')}/usc-rp@{label}.htm"
    return f'<li class="releasepoint"><a class="releasepoint" href="{page}">Public Law {label.partition("not")[0]} ({date:%m/%d/%Y}), affecting titles {changed}.</a></li>'


def _item(label, date, changed):
    return f'<li class="releasepoint"><a class="releasepoint" href="download/{label}.html">Public Law {label} ({date:%B} {date.day}, {date.year}), affecting titles {changed}.</a></li>'


def _dated_heading(label, date, changed, folder=RELEASES[1:]):
    link = zip_path("All", label).replace(RELEASES, folder)
    return f'<h3 class="releasepointinformation">Public Law {label} ({date:%m/%d/%Y})</h3><a href="{link}">[XML]</a>'


def _undated_heading(label, date, changed):
    return f'<h3 class="releasepointinformation">Public Law {label}</h3><p>All files are current through Public Law {label} ({date:%B} {date.day}, {date.year}).</p><a href="{zip_path("All", label)[1:]}">[XML]</a>'


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        faults = self.server.faults.get(self.path) if self.command == "GET" else None
        fault = faults.pop(0) if faults else None
        status, body, headers = self._answer(fault)
        self.server.log.append((self.command, self.path, status))
        self.send_response(status)
        if body.startswith(b"<!DOCTYPE html"):
            headers["Content-Type"] = "text/html"
        if not self.path.endswith(".zip"):
            headers["Content-Length"] = len(body)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body[: len(body) // 2] if fault == "cut" else body)

    do_HEAD = do_GET

    def _answer(self, fault):
        body = self.server.files.get(self.path)
        if fault == "busy":
            return 429, b"", {"Retry-After": "7"}
        if fault == "page" or self.path == "/error":
            return 200, ERROR_PAGE, {}
        if body is None and self.path.startswith(_GOVINFO_FOLDERS):
            return 302, b"", {"Location": "/error"}
        if body is None:
            return 404 if self.server.layout == CURRENT else 200, NOT_FOUND, {}
        if "/json/" in self.path and self.headers["Accept"] != "application/json":
            return 406, b"", {}
        headers = {"ETag": f'"{zlib.crc32(body)}"'}
        if self.headers["If-None-Match"] == headers["ETag"]:
            return 304, b"", headers
        if self.headers["If-Range"] == headers["ETag"]:
            rest = body[int(self.headers["Range"][6:-1]) :]
            return 206 if rest else 416, rest, headers
        return 200, body, headers

    def log_message(self, *details):
        pass
