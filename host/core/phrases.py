"""The ways in which people say the answers that several games and dialogues share."""

YES = ("yes", "yeah", "yep", "yes please")
NO = ("no", "nope", "no thanks")
SAME = ("same", "the same", "we're the same", "both the same")
DIFFERENT = ("different", "we're different", "they're different")

NUMBERS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen"),
)

# One for each seat, picked to sound unlike each other and unlike every control.
ALIASES = (
    *("Tiger", "Penguin", "Dolphin", "Elephant", "Lobster", "Rabbit"),
    *("Monkey", "Leopard", "Crocodile", "Giraffe", "Octopus", "Butterfly"),
)
