"""Internal. The site's pages. They only read: every change goes through the JSON API."""

from flask import Blueprint

blueprint = Blueprint("pages", __name__)
