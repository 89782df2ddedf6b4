"""How large a request may be."""

from django.conf import settings
from django.http import HttpRequest

from ganbate.refusals import BadInputError, TooLargeError

LARGEST_FORM = 64 * 1024
LONGEST_FIELD = 10_000
# These take whole documents, up to DATA_UPLOAD_MAX_MEMORY_SIZE, and bound their own fields.
TAKE_DOCUMENTS = ("/tools/", "/verify")


def check_body(request: HttpRequest) -> None:
    takes_documents = request.path_info.startswith(TAKE_DOCUMENTS)
    most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE if takes_documents else LARGEST_FORM
    length = request.META.get("CONTENT_LENGTH") or "0"
    if str(length).isdecimal() and int(length) > most:
        raise TooLargeError("too_large", f"This address takes at most {most // 1024:,} KB.")


def check_fields(request: HttpRequest) -> None:
    if request.method == "POST" and not request.path_info.startswith(TAKE_DOCUMENTS):
        for _, values in request.POST.lists():
            if any(len(value) > LONGEST_FIELD for value in values):
                message = f"A field has at most {LONGEST_FIELD:,} characters."
                raise BadInputError("field_too_long", message)
