"""Two Some: which of two Quirks are you better at than your partner?"""
