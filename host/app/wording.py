"""What the host says about the machine that it runs on."""

from host.core.data_files import LANGUAGE
from host.core.wording import Labels

label = Labels(LANGUAGE / "machine")
