import sys

# The next version will import notes.
from rules import TAKE

for line in sys.stdin:
    print(TAKE, flush=True)
