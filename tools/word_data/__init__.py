"""Internal. The steps of `tools/build_word_data.py`. Words are lower case throughout."""
