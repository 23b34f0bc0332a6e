"""Send requests through LiteLLM's real proxy.

Standard input holds a JSON object: for the path of each config, a list of {"path": ..., "body": ...}.
LiteLLM is slow to import and keeps a config in global variables, so each config gets a forked process.
"""

import json
import os
import sys
from unittest.mock import MagicMock

# The proxy imports this module for single sign-on only, and conda-forge does not have it.
for module in ("", ".sso", ".sso.base", ".sso.microsoft"):
    sys.modules["fastapi_sso" + module] = MagicMock(OpenID=dict, MicrosoftSSO=object)

from fastapi.testclient import TestClient
from litellm.proxy.proxy_server import app


def send(config, requests):
    os.environ["CONFIG_FILE_PATH"] = config
    with TestClient(app, raise_server_exceptions=False) as client:
        for request in requests:
            client.post(request["path"], json=request["body"], headers={"Authorization": "Bearer sk-test"})


for config, requests in json.load(sys.stdin).items():
    child = os.fork()
    if child == 0:
        try:
            send(config, requests)
        except Exception as error:
            print(config, "did not start:", error, file=sys.stderr, flush=True)
        os._exit(0)
    os.waitpid(child, 0)
