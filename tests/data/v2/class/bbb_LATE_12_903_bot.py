import sys

import util

for line in sys.stdin:
    print(util.ONE, flush=True)
