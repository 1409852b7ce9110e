"""Lets a test module of GNOME, Plasma or Wine run the tests of X11, with its own fixtures.

Pytest collects each name in a module that begins with "test_". So a module adopts tests by adding them to its names:

    globals().update(all_tests_in(test_keys, but=[test_keys.test_dead_keys]))
    globals().update(by_name(test_keys.test_dead_keys))
"""


def by_name(*tests):
    return {test.__name__: test for test in tests}


def all_tests_in(module, but=()):
    return {name: test for name, test in vars(module).items() if name.startswith("test_") and test not in but}
