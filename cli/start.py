"""`wordplay start`, which is what `./run` does."""

from argparse import Namespace

from cli.serve import serve
from core.settings import NO_TOKEN, Settings, check_env_file_name


def start(args: Namespace, settings: Settings) -> int:
    """Connect if there is a token, or else explain and open the playground."""
    if settings.token:
        return serve(args, settings)
    check_env_file_name()
    print(f"{NO_TOKEN}\nUntil then, here is the real bot in a simulated server.\n", flush=True)
    from cli.playground.host import playground

    return playground(args, settings)
