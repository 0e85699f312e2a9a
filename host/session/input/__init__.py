"""Works out what a sentence, a tap or the passing of time asks for."""
