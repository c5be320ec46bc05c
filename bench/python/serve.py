"""Lets the harness call a script's functions: a line of JSON in, a line of JSON out."""

import importlib
import json
import os
import sys

# Libraries print, so the answers get a stream of their own.
answers = os.fdopen(os.dup(1), "w")
os.dup2(2, 1)

print(os.getpid(), file=answers, flush=True)
for line in sys.stdin:
    method, args = json.loads(line)
    if method == "import":
        script, value = importlib.import_module(args[0].removesuffix(".py")), None
    else:
        value = getattr(script, method)(*args)
    print(json.dumps(value), file=answers, flush=True)
