"""Making Enter run a command that is typed in full. SimCord's page would only pick it from its list."""

from aiohttp import web
from simcord.preview._server import PreviewServer

_SCRIPT = b"""
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target.id !== "channel-composer-input") return;
  const typed = event.target.value.trim();
  setTimeout(() => {
    const picked = document.querySelector(".command-chip")?.textContent.trim();
    const needsOptions = document.querySelector(".command-pill");
    if (picked === typed && !needsOptions) document.querySelector("#send-message").click();
  });
}, true);
"""
_serve_as_is = PreviewServer._static


async def _serve(server: PreviewServer, request: web.Request) -> web.Response:
    response: web.Response = await _serve_as_is(server, request)
    if request.path.endswith("/app.js") and isinstance(response.body, bytes):
        response.body += _SCRIPT
    return response


def install() -> None:
    """Add the script to the page. SimCord has no hook for this, which is one reason why its version is pinned."""
    PreviewServer._static = _serve  # type: ignore[method-assign, assignment]
