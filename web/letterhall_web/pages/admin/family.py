"""The family setting, and the words that the hall has added to it."""

from flask import Blueprint, render_template

from letterhall.v1.family_pb2 import GetFamilyRequest
from letterhall_web import visitor

blueprint = Blueprint("family", __name__)


@blueprint.get("/family")
def setting() -> str:
    family = visitor.call(visitor.family.GetFamily, GetFamilyRequest()).family
    return render_template("admin/family.html", is_on=family.on, words=list(family.words))
