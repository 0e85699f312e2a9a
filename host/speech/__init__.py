"""Sound in and out. `sound.Sound` is the one way in, and each subsystem has a folder.

devices/        the speaker and the microphone, and playing on time
synthesis/      cues into sound: the voices, the chimes and their caches
spoken/         written text into the words that a person would say
echo/           keeping the host from hearing itself
listening/      the loop that carries the microphone's audio to the listener
hearing/        the listener: audio into answers, controls and names
wake_training/  fits a spotter to a new wake phrase
"""
