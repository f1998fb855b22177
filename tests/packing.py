"""Made-up files, as a folder or as a zip."""

import io
import zipfile


def packed(files, method=zipfile.ZIP_DEFLATED):
    """A zip's bytes, from the content of each name."""
    with zipfile.ZipFile(content := io.BytesIO(), "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def saved(path, files):
    """A name alone stands for a file whose text says what it is called."""
    if not isinstance(files, dict):
        files = {name: f"The text of {name}" for name in files}
    if path.suffix == ".zip":
        path.write_bytes(packed(files))
        return path
    for name, data in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return path
