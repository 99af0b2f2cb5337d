"""Opening zipped and XML files without trusting them."""

import io
import zipfile
import zlib
from xml.etree import ElementTree

from . import limits
from .errors import InputError
from .reading import TOO_LARGE, is_system_file

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def unzip(data: bytes, source: str) -> dict[str, bytes]:
    """Return each member's bytes by name. It refuses an archive that is damaged or too large."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [each for each in archive.infolist() if not is_system_file(each.filename)]
            if sum(member.file_size for member in members) > limits.FILE_BYTES:
                raise InputError(f"{source} is {TOO_LARGE} once unzipped. Split it, or save less.")
            if any(member.compress_type not in (0, zipfile.ZIP_DEFLATED) for member in members):
                raise ValueError("unusual compression")
            # Reading by the declared size keeps a member that lies about it from unpacking further.
            return {m.filename: archive.open(m).read(m.file_size) for m in members}
    except _DAMAGE as error:
        raise InputError(f"{source} is damaged or locked ({error}). Save it again.") from None


def parse_xml(data: bytes, source: str) -> ElementTree.Element:
    """Return the root element. It refuses entities, which can expand without limit."""
    if b"<!ENTITY" in data.replace(b"\0", b""):
        raise InputError(f"{source} declares XML entities, which are not read. Save it again.")
    try:
        return ElementTree.fromstring(data)
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise InputError(f"{source} is damaged ({error}). Save it again.") from None


def local_name(element: ElementTree.Element) -> str:
    """Return an element's tag without its namespace."""
    return element.tag.rpartition("}")[2]
