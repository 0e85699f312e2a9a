"""A whole evening by sound: synthetic guests, the real ears and session, and a noisy room."""
