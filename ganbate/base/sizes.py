"""How large a request may be. docs/security.md lists the limits."""

from django.conf import settings
from django.http import HttpRequest

from ganbate.base.refusals import BadInputError, TooLargeError

LARGEST_FORM = 64 * 1024
LONGEST_FIELD = 10_000
# Each part has headers of its own, which can take a millisecond to read.
MOST_PARTS_OF_UPLOAD = 150
# These take whole documents, up to DATA_UPLOAD_MAX_MEMORY_SIZE, and bound their own fields.
TAKE_DOCUMENTS = ("/tools/", "/verify")
# It takes as much, for the logo.
TAKES_A_PICTURE = "/admin/venue/appearance/"


def check_body(request: HttpRequest) -> None:
    takes_documents = request.path_info.startswith((*TAKE_DOCUMENTS, TAKES_A_PICTURE))
    most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE if takes_documents else LARGEST_FORM
    declared = str(request.META.get("CONTENT_LENGTH"))
    length = int(declared) if declared.isdecimal() else 0
    if length > most:
        raise TooLargeError("too_large", f"This address takes at most {most // 1024:,} KB.")
    if length > 2 * LARGEST_FORM and request.content_type == "multipart/form-data":
        boundary = (request.content_params or {}).get("boundary", "")
        if request.body.count(f"--{boundary}".encode()) > MOST_PARTS_OF_UPLOAD + 1:
            raise TooLargeError("too_large", f"An upload has at most {MOST_PARTS_OF_UPLOAD} parts.")


def check_fields(request: HttpRequest) -> None:
    if request.method == "POST" and not request.path_info.startswith(TAKE_DOCUMENTS):
        for _, values in request.POST.lists():
            if any(len(value) > LONGEST_FIELD for value in values):
                message = f"A field has at most {LONGEST_FIELD:,} characters."
                raise BadInputError("field_too_long", message)
