"""`wordplay start`, which is what `./run` does."""

from argparse import Namespace

from cli.serve import serve
from core.settings import Settings, check_env_file_name, no_token


def start(args: Namespace, settings: Settings) -> int:
    """Connect if there is a token, or else explain and open the playground."""
    if settings.token:
        return serve(args, settings)
    check_env_file_name()
    print(f"{no_token()}\nUntil then, here is the real bot in a simulated server.\n", flush=True)
    from cli.playground.host import playground

    return playground(args, settings)
