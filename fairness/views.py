from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from fairness.findings import findings
from fairness.forms import FieldsForm, WholeProofForm
from fairness.links import as_typed, verify_url
from fairness.schemes import SCHEMES, HmacShuffle, verdict
from fairness.schemes.reading import MalformedError, parse_json, read_proof
from ganbate.http import wants_json
from ganbate.refusals import BadInputError

WORKED_HAND = {
    "scheme": HmacShuffle.name,
    "serverSeed": "3f0a9c2b7e4d18a65c93f0e2b8d47a1069f5c3e28b7d4a0165c9e3f2b8a7d401",
    "serverSeedHash": "7f3a64b6535319a87d0bc3bb4e3936d34839dbc03ec278fa58572e43cddaf303",
    "clientSeed": "2f3c9a71-1c4e-4c9a-9f2d-8b7a6e5d4c31",
    "nonce": 142,
    "players": 2,
}


@require_safe
def fairness(request: HttpRequest) -> HttpResponse:
    context = {
        "schemes": list(SCHEMES.values()),
        "found": findings(read_proof(WORKED_HAND)),
        "worked_hand_url": verify_url(WORKED_HAND),
    }
    return render(request, "fairness/fairness.html", context)


# It changes nothing and reads no session, so there is no request to forge.
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def verify(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        is_filled_in = request.GET.keys() & (FieldsForm.base_fields.keys() - {"game", "scheme"})
        fields = FieldsForm(request.GET if is_filled_in else None, initial=request.GET.dict())
        return _page(request, fields, WholeProofForm())
    # By the body, since curl labels JSON as a form unless it is told otherwise.
    if wants_json(request) or not request.body.startswith(b"proof="):
        return _answer_a_program(request.body)
    whole = WholeProofForm(request.POST)
    typed = as_typed(whole.cleaned_data["proof"]) if whole.is_valid() else None
    return _page(request, FieldsForm(typed), whole)


def _answer_a_program(body: bytes) -> HttpResponse:
    try:
        return JsonResponse(verdict.verify(parse_json(body)))
    except MalformedError as error:
        refusal = BadInputError("bad_json", str(error))
        return JsonResponse(refusal.as_json() | verdict.invalid(error), status=refusal.status)


def _page(request: HttpRequest, fields: FieldsForm, whole: WholeProofForm) -> HttpResponse:
    found = None
    if fields.is_valid():
        found = findings(fields.proof(), knows_players=bool(fields.cleaned_data["players"]))
    context = {
        "form": fields,
        "whole": whole,
        "found": found,
        "worked_hand_url": verify_url(WORKED_HAND),
    }
    return render(request, "fairness/verify.html", context)
