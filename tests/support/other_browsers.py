"""Firefox and WebKit through WebDriver. Playwright can drive only its own builds of them."""

import os
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.support.tools import require_program

# With no names and no proxy, it can reach only the hall, by its address.
_FIREFOX_PREFERENCES = {
    "network.proxy.type": 0,
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "ui.prefersReducedMotion": 1,
}


# Given a driver's path, Selenium neither looks for one nor reports its use.
@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = require_program("firefox-esr")
    options.add_argument("-headless")
    options.ignore_local_proxy_environment_variables()
    for name, value in _FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(require_program("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def _display():
    command = [require_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x900x24"]
    with subprocess.Popen([*command, "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True) as x:
        try:
            yield f":{x.stdout.readline().strip()}"
        finally:
            x.terminate()


@contextmanager
def webkit():
    program = require_program("WebKitWebDriver")
    with _display() as display:
        # Without a GPU, drawing in software is quicker than imitating one.
        settings = {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = WebKitService(program, env=os.environ | settings)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield driver
