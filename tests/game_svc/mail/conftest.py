from contextlib import ExitStack, contextmanager

import pytest

from tests.game_svc.mail.office import SITE
from tests.support.mail import Postbox
from tests.support.pseudo_language import write_pseudo_language


@pytest.fixture(scope="session")
def open_mail_club(open_club):
    @contextmanager
    def open_mail_club(url, **settings):
        with (
            Postbox() as postbox,
            open_club(url, smtp_url=postbox.url, public_url=f"{SITE}/", **settings) as club,
        ):
            club.postbox = postbox
            yield club

    return open_mail_club


@pytest.fixture(
    scope="module", params=["sqlite", pytest.param("postgresql", marks=pytest.mark.heavy)]
)
def club(request, open_mail_club, tmp_path_factory):
    """The usual club, with a mail server as its `postbox`."""
    folder = tmp_path_factory.mktemp("club")
    write_pseudo_language(folder)
    with ExitStack() as stack:
        url = f"sqlite:///{folder / 'club.db'}"
        if request.param == "postgresql":
            postgres = request.getfixturevalue("postgres")
            url = postgres.create_database()
            stack.callback(postgres.drop_database, url)
        yield stack.enter_context(open_mail_club(url, translations=folder))
