"""What the tests of several services share."""

import hashlib
import io
import zipfile

from reprolens.sources import open_source


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def md5(data):
    return hashlib.md5(data).hexdigest()


def fetch(source):
    with open_source(source) as opened:
        listing = opened.listing
        files = {path: listing.read(path, 999) for path in listing.files if path not in listing.hollow}
        return opened.subject, files, listing.unread


def redirect(to):
    return 302, {"Location": to}, b""


def zenodo(server, files, number=42):
    listed = [{"key": key, "size": len(data), "checksum": f"md5:{md5(data)}"} for key, data in files.items()]
    server.routes[f"/api/records/{number}"] = {
        "id": number,
        "doi": f"10.5281/zenodo.{number}",
        "metadata": {"publication_date": "2020-02-03"},
        "files": listed,
    }
    for key, data in files.items():
        server.routes[f"/api/records/{number}/files/{key.replace(' ', '%20')}/content"] = data
    return f"10.5281/zenodo.{number}"
