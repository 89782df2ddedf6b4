"""The dialog that a seat opens, and the list of all one's notes."""

from django.core.paginator import Paginator
from django.http import HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from ganbate.accounts.access import PlayerRequest, signed_in
from ganbate.accounts.models import User
from ganbate.base.http import Request, form_fields, require_valid, wants_json
from ganbate.base.refusals import RefusalError
from ganbate.notices.inbox import tell
from poker.standings import notes, players
from poker.standings.forms import NoteForm
from poker.standings.models import COLOURS, LONGEST_NOTE, Note

NOTES_ON_A_PAGE = 50


@require_safe
@signed_in
def all_notes(request: PlayerRequest) -> HttpResponse:
    written = notes.written_by(request.user.pk)
    if wants_json(request):
        return JsonResponse({"notes": list(map(notes.note_json, written))})
    page = Paginator(written, NOTES_ON_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "poker/standings/notes.html", {"page": page, "most": notes.MOST_NOTES})


@require_http_methods(["GET", "HEAD", "POST"])
def note(request: PlayerRequest, name: str) -> HttpResponseBase:
    """Anyone may open the dialog, since it also leads to the player's profile."""
    if request.method == "POST":
        return _write(request, name)
    subject = _subject(name)
    kept = Note.objects.filter(writer=request.user.pk or 0, subject=subject).first()
    initial = {"text": kept.text, "colour": kept.colour} if kept else None
    return _dialog(request, subject, NoteForm(initial=initial))


@signed_in
def _write(request: PlayerRequest, name: str) -> HttpResponse:
    subject, sent = _subject(name), form_fields(request)
    form = NoteForm({} if "delete" in sent else sent)
    if wants_json(request):
        require_valid(form)
        notes.write(request.user, subject, **form.cleaned_data)
        return JsonResponse({"name": subject.username} | form.cleaned_data)
    if form.is_valid():
        try:
            notes.write(request.user, subject, **form.cleaned_data)
        except RefusalError as refusal:
            form.add_error(None, refusal.message)
    if form.errors:
        return _dialog(request, subject, form)
    if request.htmx:
        return HttpResponse(status=204, headers={"HX-Trigger": "note-saved"})
    done = "saved" if any(form.cleaned_data.values()) else "deleted"
    tell(request, "success", f"Your note on {subject.username} is {done}.")
    return redirect("notes")


def _subject(name: str) -> User:
    if subject := players.named(name):
        return subject
    raise notes.no_such_player()


def _dialog(request: Request, subject: User, form: NoteForm) -> HttpResponse:
    context = {
        "frame": "dialog.html" if request.htmx else "poker/standings/note_page.html",
        "subject": subject,
        "has_profile": players.has_public_profile(subject),
        "form": form,
        "colours": COLOURS,
        "longest": LONGEST_NOTE,
    }
    return render(request, "poker/standings/note.html", context)
