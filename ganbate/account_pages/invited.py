"""A visitor's invitation, which a cookie remembers, so that they can look around first."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render

from ganbate.base.http import wants_json
from ganbate.site import invitations, membership
from ganbate.site.invitations import NotInvitedError
from ganbate.site.models import Invitation


def invitation_of(request: HttpRequest, secret: str) -> Invitation | None:
    """None only on a site that asks for none."""
    try:
        return invitations.find(secret or request.COOKIES.get(membership.INVITATION_COOKIE, ""))
    except NotInvitedError:
        if membership.is_invite_only():
            raise
        return None


def remember(response: HttpResponseBase, invitation: Invitation) -> None:
    response.set_cookie(
        membership.INVITATION_COOKIE,
        invitation.secret,
        expires=invitation.expires_at,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def forget(request: HttpRequest, response: HttpResponseBase) -> None:
    if membership.INVITATION_COOKIE in request.COOKIES:
        response.delete_cookie(membership.INVITATION_COOKIE, samesite="Lax")


def turn_away(request: HttpRequest, refusal: NotInvitedError, secret: str) -> HttpResponse:
    """Someone who only came to the sign-up page has done nothing wrong, and is told how to join."""
    only_looking = request.method != "POST" and not secret
    if wants_json(request) and not only_looking:
        raise refusal
    # Whatever their cookie says, this page's header must not offer to sign them up.
    visitor = {"needs_invitation": True, "is_kept_out": not membership.may_watch(request.user)}
    context = {"refusal": refusal, "visitor": visitor}
    status = 200 if only_looking else refusal.status
    response = render(request, "account_pages/not_invited.html", context, status=status)
    # A link that has ended must not cost them the good one that they opened before.
    if not secret:
        forget(request, response)
    return response
