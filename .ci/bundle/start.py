"""Where a bundle's executables begin."""

import sys

from stepglass.app import main

sys.exit(main())
