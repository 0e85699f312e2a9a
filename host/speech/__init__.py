"""Sound in and out. `system.SoundSystem` is the one way in, and each subsystem has a folder.

devices/        the speaker and the microphone, and playing on time
synthesis/      cues into sound: the voices, the chimes and their caches
spoken/         written text into the words that a person would say
echo/           keeping the host from hearing itself
listening/      the loop that carries the microphone's audio to the listener
hearing/        the listener: audio into answers, controls and names
wake_training/  fitting a spotter to a new wake phrase
doctor/         checks and timings of all these, for the command line and the owner's panel
soundcheck/     the check that the host makes by talking with its owner

The files beside this one are what the subsystems share.
"""
