#include "hand.hpp"

namespace crossword {

Hand::Hand(const Lexicon& lexicon, const Rules& rules, const Rack& rack, Subrack held)
    : rack(rack), held(held), size(count_bits(held)) {
    for (int i = 0; i < rack.size; ++i) blanks |= Subrack(rack.tiles[i] == kBlank) << i;
    const Subrack repeats = rack.repeats();

    // The look-ups get a loop without branches, so that their cache misses overlap.
    std::array<LetterSet, kSubracks> completions;
    key[0] = value[0] = top_value[0] = 0;
    for (Subrack subrack = held & -held; subrack; subrack = (subrack - held) & held) {
        const Subrack rest = subrack & (subrack - 1);
        const Tile tile = rack.tiles[lowest_bit(subrack)];
        key[subrack] = key[rest] + kLetterKeys[tile];
        value[subrack] = value[rest] + rules.value[tile];
        top_value[subrack] = std::max(top_value[rest], rules.value[tile]);
        completions[subrack] = lexicon.completions(key[subrack]) | lexicon.may_spell(key[subrack]);
    }

    SubrackSet with_blanks;
    for (Subrack subrack = held & -held; subrack; subrack = (subrack - held) & held) {
        const bool skips_a_twin = (subrack & repeats) >> 1 & ~subrack;
        if (skips_a_twin) continue;
        of_size[count_bits(subrack)].add(subrack);
        if (subrack & blanks) {
            with_blanks.add(subrack);
            if ((subrack & blanks) > 1 || completions[subrack] & kAllLetters) {
                spelling_with[0].add(subrack);
            }
            continue;
        }
        for (LetterSet left = completions[subrack]; left; left &= left - 1) {
            spelling_with[lowest_bit(left)].add(subrack);
        }
    }
    for (int letter = 1; letter < kKinds; ++letter) {
        for (int half : {0, 1}) spelling_with[letter].halves[half] |= with_blanks.halves[half];
    }
}

}  // namespace crossword
