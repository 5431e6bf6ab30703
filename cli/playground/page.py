"""Our changes to SimCord's page. It has no hooks for them, which is one reason why its version is pinned."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from aiohttp import web
from simcord.preview import _action_plans, _actions, _component_projection
from simcord.preview._server import PreviewServer

from cli.playground import channels, scrolling

# Enter runs a command that is typed in full, where the page would only pick it from its list.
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
# On a phone, the toolbar is one row, the viewer's name and the topic are shown whole, and no button covers a picture.
# A section's button stays beside its text, and a top heading is as large as Discord draws it.
_STYLE = b"""
.attachment-media-actions { display: none; }
h1.markdown-heading { font-size: 24px; line-height: 33px; }
@media (max-width: 760px) {
  #capture-open, #inspector-toggle, #refresh, #view-action-output, #action-status, .session-menu { display: none; }
  .preview-shell { --toolbar-height: 52px; }
  .viewer-control select { max-width: none; }
  .channel-header { height: auto; flex: none; padding-block: 6px; }
  .channel-heading h1 { flex: none; }
  .channel-topic { white-space: normal; }
  .component-section { grid-template-columns: minmax(0, 1fr) auto; }
  .section-accessory { min-width: 0; }
}
"""
_REPLACEMENTS = {
    "/text.js": (channels.MENTION, channels.LINKED_MENTION),
    "/timeline.js": (scrolling.KEEPING_PLACE, scrolling.FOLLOWING),
}
_ADDITIONS = {
    "/app.js": _SCRIPT + channels.SCRIPT + scrolling.SCRIPT,
    "/preview.css": _STYLE + channels.STYLE,
}
_serve_as_is = PreviewServer._static


async def _serve(server: PreviewServer, request: web.Request) -> web.Response:
    response: web.Response = await _serve_as_is(server, request)
    if isinstance(response.body, bytes):
        if request.path in _REPLACEMENTS:
            response.body = response.body.replace(*_REPLACEMENTS[request.path])
        response.body += _ADDITIONS.get(request.path, b"")
    return response


def _with_menus_id(key_of: Callable[..., str | None], argument: int) -> Callable[..., str | None]:
    """Wrap a function that makes a component's key on the page, so that a menu's key includes its custom id.

    The page remembers a menu's choice by that key, which is only its place in the message. Discord's apps go by the id,
    and so forget the choice when the bot gives the menu a new one. `argument` is the component's index in the call.
    """

    def key(*args: Any) -> str | None:
        component, as_is = args[argument], key_of(*args)
        is_a_messages_menu = as_is and as_is.startswith("message:") and "options" in component
        return f"{as_is}:{component['custom_id']}" if is_a_messages_menu else as_is

    return key


def install() -> None:
    """Add the script and the style, key menus by their ids, and let a move through that crosses a timer's message."""
    for kind in ("send_message", "run_command", "click", "select", "modal_submit"):
        # The page would drop it as stale, and with a clock running that could cost a life.
        relaxed = replace(_actions.ACTION_SPECS[kind], revision_bound=False)
        _actions.ACTION_SPECS = {**_actions.ACTION_SPECS, kind: relaxed}
    vars(_component_projection)["_control_key"] = _with_menus_id(_component_projection._control_key, 1)
    vars(_action_plans)["_component_key"] = _with_menus_id(_action_plans._component_key, 0)
    PreviewServer._static = _serve  # type: ignore[method-assign, assignment]
