"""A plugin: the tests run in one large block of CPython's stack.

It keeps frames in blocks of 16 KB, and maps and unmaps one whenever a call crosses their edge.
Django's calls are deep, so that was a seventh of what a page cost.
"""

import threading

import pytest


def _in_a_large_block(call, *given, **named):
    return call(*given, **named)


# A frame of over 512 KB gets a block of 1 MB, and those that it calls share the rest.
_in_a_large_block.__code__ = _in_a_large_block.__code__.replace(co_stacksize=2**16)


def for_new_threads():
    """A running site answers each request in a thread of its own."""
    run = threading.Thread.run
    threading.Thread.run = lambda thread: _in_a_large_block(run, thread)


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session):
    plugins = session.config.pluginmanager
    begun = [
        each.plugin
        for each in plugins.hook.pytest_runtestloop.get_hookimpls()
        if each.wrapper or each.hookwrapper or each.function is pytest_runtestloop
    ]
    the_rest = plugins.subset_hook_caller("pytest_runtestloop", begun)
    return _in_a_large_block(the_rest, session=session)
