"""Tells a card that is not in English, where the list of adult words would see nothing."""

import re
import unicodedata

# Common words that only English has, and those of other languages that it lacks. Model-written.
ENGLISH = """
    the you your yours what whats which who whos whose when where why how would could should does
    did have has had are were been it its and or but if of for from with without about at into
    than that this these those there here they them their she his her our my ever never most best
    not one someone something everyone say tell name rather like
"""
FOREIGN = """
    que qué quién cuál cómo dónde cuándo el la los las una del con por para es tu tus te de en y
    le les des une du est et ou qui quel quelle quoi vous votre ta tes avec pour dans pas ce déjà
    der das den dem ein eine einen und oder ist wer wie wo wem welche welcher dein deine dich dir
    hast mit für nicht schon zu ich il lo gli di che chi cosa qual quale è hai mai tua tuo più sei
    você quem uma com não já seu sua mais em um het een je jij jouw wat welke waar heb ooit van zou
    och att är har vad vem du din ditt som og hvad hva hvem ikke czy jak się nie jest kim co
    bir ve ne mi mı sen için ile mikä mitä kuka olet oletko ja apa yang kamu siapa dengan
    ang mga ano sino mo ng un se si al quando cuando ti ha ci della nel cual quien como donde
    alguna alguien vez aquí sobre peor mejor fue más tú mon sur jamais était
    wann warum würdest sich bei auf von vom deinem deinen meisten voor niet zijn wel naar
    onde foi pior melhor alguma jag det kan skulle vil twoj twoje kto kiedy najbardziej
"""
_ENGLISH, _FOREIGN = set(ENGLISH.split()), set(FOREIGN.split())
BORROWED = re.compile("[àâçèéêîïñôû¿¡]")  # These count only once, as in crème brûlée.
UNBORROWED = re.compile("[^a-zàâçèéêîïñôû]")
FEWEST_SIGNS = 2  # One may be a café, or Los Angeles. Each English word asks for two more.


def is_foreign(text: str) -> bool:
    words = re.findall(r"[^\W\d_]+", text.lower())
    signs = sum(word in _FOREIGN or bool(UNBORROWED.search(word)) for word in words)
    signs += bool(BORROWED.search(text))
    if not signs:
        return False
    english = sum(word in _ENGLISH for word in words)
    other_script = sum(len(w) for w in words if "LATIN" not in unicodedata.name(w[0], ""))
    return 2 * other_script > max(4, sum(map(len, words))) or signs >= FEWEST_SIGNS + 2 * english
