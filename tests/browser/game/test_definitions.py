"""A played word that the hall cannot define."""

from urllib.parse import quote

from playwright.sync_api import expect

from lexicon_svc.bundled import summaries


def test_a_word_with_no_definition_links_to_the_wiktionary_of_its_language(duel, visit):
    game, ada, _ = duel(rules="literati", words="de")
    view = ada.view(game)
    # In Literati the first rack has a blank.
    word, held = next(
        (word, index)
        for word in reversed(summaries()["de"]["two_letter_words"])
        for index in (0, 1)
        if word[index] in view["rack"]
    )
    tiles = [
        {"at": at, "letter": letter, "blank": index != held}
        for index, (at, letter) in enumerate(zip(("H8", "I8"), word, strict=True))
    ]
    ada.act(view, {"type": "play", "tiles": tiles})
    table = visit(ada, game).open()
    table.square("H8").click()
    search = f"https://de.wiktionary.org/w/index.php?search={quote(word.lower())}"
    expect(table.dialog.get_by_role("link", name="Wiktionary")).to_have_attribute("href", search)
