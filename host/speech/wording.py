"""What the sound check and the devices say and listen for, from the files beside this one."""

from pathlib import Path

from host.core.phrases import Keywords
from host.core.wording import Labels

FOLDER = Path(__file__).parent

label = Labels(FOLDER)
keywords = Keywords(FOLDER)
