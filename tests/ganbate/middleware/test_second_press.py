"""The server's part. tests/browser/test_second_press.py presses the real buttons."""

import asyncio
import re
import threading
from urllib.parse import urlencode

import pytest
from django.core.asgi import get_asgi_application

from ganbate.accounts.models import User
from ganbate.middleware.second_press import FinishPosts
from tests.support.services import free_port
from tests.support.site import PASSWORD
from tests.support.tables import Member

FORM = "application/x-www-form-urlencoded"
FROM_OUR_PAGE = {"origin": "http://testserver"}
SIGN_UP = {"username": "zoe", "password1": PASSWORD, "password2": PASSWORD, "adult": "on"}


@pytest.fixture
def browser(db):
    return Member(enforce_csrf_checks=True, headers=FROM_OUR_PAGE)


def filled(browser, path, **fields):
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)"', browser.get(path).text)[1]
    return urlencode({"csrfmiddlewaretoken": token} | fields)


def test_a_repeat_gets_the_first_answer_though_the_token_has_changed(browser):
    body = filled(browser, "/accounts/signup", **SIGN_UP)
    first, second = (browser.post("/accounts/signup", body, FORM) for _ in range(2))
    assert (first.url, second.url, User.objects.count()) == ("/poker", "/poker", 1)
    assert second.cookies["sessionid"].value == first.cookies["sessionid"].value


def test_the_same_fields_from_a_new_page_are_a_new_request(browser):
    browser.post("/accounts/signup", filled(browser, "/accounts/signup", **SIGN_UP), FORM)
    again = browser.post("/accounts/signup", filled(browser, "/accounts/signup", **SIGN_UP), FORM)
    assert "That name is taken." in again.text


def test_another_sites_page_is_not_given_the_answer(browser):
    body = filled(browser, "/accounts/signup", **SIGN_UP)
    browser.post("/accounts/signup", body, FORM)
    visitor = Member(enforce_csrf_checks=True)
    answer = visitor.post("/accounts/signup", body, FORM, headers={"origin": "https://b.example"})
    assert (answer.status_code, "sessionid" in answer.cookies) == (403, False)


def test_another_browser_is_not_given_the_answer(browser):
    body = filled(browser, "/accounts/signup", **SIGN_UP)
    browser.post("/accounts/signup", body, FORM)
    visitor = Member(enforce_csrf_checks=True, headers=FROM_OUR_PAGE)
    answer = visitor.post("/accounts/signup", body, FORM)
    assert (answer.status_code, "sessionid" in answer.cookies) == (403, False)


def test_a_program_may_send_the_same_form_twice(ann, micro):
    ann.do(micro, "sit", buy_in="4000")
    body = filled(ann, "/accounts/password", amount="100")
    for _ in range(2):
        ann.post(f"{micro.get_absolute_url()}/top-up", body, FORM)
    assert ann.state(micro)["seats"][0]["stack"] == 420_000


def test_a_refusal_is_worked_out_again(browser):
    body = filled(browser, "/accounts/login", username="zoe", password=PASSWORD)
    assert browser.post("/accounts/login", body, FORM).status_code == 200
    Member("zoe")
    assert browser.post("/accounts/login", body, FORM).status_code == 302


@pytest.mark.parametrize("is_control", [False, True])
def test_a_press_that_hangs_up_on_the_first_gets_its_answer(real_commits, monkeypatch, is_control):
    browser = Member()
    body = filled(browser, "/accounts/signup", **SIGN_UP).encode()
    headers = {
        "host": "testserver",
        **FROM_OUR_PAGE,
        "cookie": f"csrftoken={browser.cookies['csrftoken'].value}",
        "content-type": FORM,
        "content-length": str(len(body)),
    }
    scope = {"type": "http", "method": "POST", "path": "/accounts/signup"}
    scope["headers"] = [(name.encode(), value.encode()) for name, value in headers.items()]
    pages = get_asgi_application() if is_control else FinishPosts(get_asgi_application())
    is_hashing, may_finish, set_password = threading.Event(), threading.Event(), User.set_password

    def hash_slowly(user, password):
        is_hashing.set()
        assert may_finish.wait(30)
        set_password(user, password)

    async def press_twice():
        first, second, answers = asyncio.Queue(), asyncio.Queue(), asyncio.Queue()
        for line in (first, second):
            line.put_nowait({"type": "http.request", "body": body})
        dropped = asyncio.create_task(pages(scope, first.get, asyncio.Queue().put))
        assert await asyncio.to_thread(is_hashing.wait, 30)
        first.put_nowait({"type": "http.disconnect"})
        kept = asyncio.create_task(pages(scope, second.get, answers.put))
        await asyncio.sleep(0.2)
        may_finish.set()
        await asyncio.gather(dropped, kept)
        return answers.get_nowait()["status"]

    monkeypatch.setattr(User, "set_password", hash_slowly)
    monkeypatch.setattr(
        "ganbate.middleware.second_press.LONGEST_WAIT_SECONDS", 2 if is_control else 30
    )
    assert asyncio.run(press_twice()) == (200 if is_control else 302)
    assert User.objects.count() == 1


def test_forms_work_while_redis_is_down(browser, settings):
    redis = {"BACKEND": "django.core.cache.backends.redis.RedisCache"}
    settings.CACHES = {"default": redis | {"LOCATION": f"redis://127.0.0.1:{free_port()}"}}
    body = filled(browser, "/accounts/signup", **SIGN_UP)
    assert browser.post("/accounts/signup", body, FORM).url == "/poker"
