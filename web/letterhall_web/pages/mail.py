"""The pages that links in mail lead to. Opening one changes nothing, since scanners open them."""

from flask import Blueprint, abort, render_template, request

from letterhall import wire
from letterhall.rules import Json
from letterhall.runtime.errors import ServiceError
from letterhall.v1 import mail_pb2
from letterhall_web.pages.door import for_strangers
from letterhall_web.visitor import call, call_as_nobody, mail

blueprint = Blueprint("mail", __name__)


@blueprint.app_template_global()
def mail_status() -> Json:
    """For a page that is of use without it, so an outage looks like a hall with no mail."""
    try:
        return wire.to_json(call(mail.GetMail, mail_pb2.GetMailRequest()))
    except ServiceError:
        return wire.to_json(mail_pb2.GetMailResponse())


@blueprint.before_request
def _require_mail() -> None:
    if not call_as_nobody(mail.GetMail, mail_pb2.GetMailRequest()).available:
        abort(404)


@blueprint.get("/forgot-password")
@for_strangers
def forgot_password() -> str:
    return render_template("mail/forgot_password.html")


@blueprint.get("/mail/<any(confirm, reset):purpose>")
@for_strangers
def follow_link(purpose: str) -> str:
    """The token is in the fragment, which only the page's script sees."""
    return render_template(f"mail/{purpose}.html")


@blueprint.route("/mail/unsubscribe", methods=["GET", "POST"])
@for_strangers
def unsubscribe() -> str:
    """A mail provider posts here with no cookie (RFC 8058), and so does the page's plain form."""
    token = request.args.get("token", "")
    link = mail_pb2.CheckMailLinkRequest(token=token, purpose="unsubscribe")
    name = call_as_nobody(mail.CheckMailLink, link).name
    if is_done := request.method == "POST":
        call_as_nobody(mail.Unsubscribe, mail_pb2.UnsubscribeRequest(token=token))
    return render_template("mail/unsubscribe.html", name=name, is_done=is_done)
