"""Moving between the channel and its threads, on a page that SimCord ties to one channel."""

from collections.abc import Mapping
from typing import Any

import simcord
import simcord.preview
from simcord.preview import Preview

# Added to the page's own module, whose `state`, `renderSnapshot` and `dispatch` it uses.
SCRIPT = b"""
const channelTabs = document.createElement("nav");
channelTabs.id = "channel-tabs";
channelTabs.ariaLabel = "Channels";
document.querySelector(".channel-header").after(channelTabs);

const renderAsIs = renderSnapshot;
renderSnapshot = (snapshot, ...rest) => {
  renderAsIs(snapshot, ...rest);
  const channels = snapshot.wordplayChannels || [];
  const tabs = channels.map(({ id, name }) => {
    const tab = Object.assign(document.createElement("button"), { textContent: `# ${name}` });
    tab.dataset.channel = id;
    tab.ariaCurrent = String(id === snapshot.channelId);
    return tab;
  });
  channelTabs.hidden = channels.length < 2;
  if (tabs.map((tab) => tab.outerHTML).join("") !== channelTabs.innerHTML) channelTabs.replaceChildren(...tabs);
};

document.addEventListener("click", (event) => {
  const address = event.target.closest("a[href^='https://discord.com/channels/']")?.pathname.split("/");
  const channel = address?.[3] || event.target.closest("[data-channel]")?.dataset.channel;
  if (channel) {
    event.preventDefault();
    dispatch("viewer", { viewer_id: state.snapshot.viewerId, channel_id: channel, message_id: address?.[4] });
  } else if (event.target.matches(".command-mention")) {
    const composer = document.querySelector("#channel-composer-input");
    composer.value = event.target.textContent;
    composer.focus();
    composer.dispatchEvent(new Event("input", { bubbles: true }));
  }
}, true);
"""
STYLE = b"""
#channel-tabs { flex: none; overflow-x: auto; padding: 4px 8px; white-space: nowrap; background: #2b2d31; }
#channel-tabs button { border: 0; border-radius: 6px; padding: 8px 10px; color: #b5bac1; background: none; }
#channel-tabs [aria-current=true] { color: #fff; background: #404249; }
[data-channel], .command-mention { cursor: pointer; }
"""
# In the page's text.js, so that a channel's mention says which channel it is.
MENTION = b'"command-mention", token.label || ""));'
LINKED_MENTION = MENTION + b' if (token.kind === "channel") target.lastChild.dataset.channel = token.id;'


def install(home: simcord.ChannelHandle) -> None:
    """List the channels in each snapshot, and let a page move to any of them, or to a message in one."""
    build_as_is, prepare_as_is = vars(simcord.preview)["build_snapshot"], Preview._prepare_action

    def channels() -> dict[str, simcord.ChannelHandle]:
        return {str(each.id): each for each in (home, *reversed(home.threads))}

    def build(preview: Preview, page: Any) -> Any:
        listed = [{"id": key, "name": each.name} for key, each in channels().items()]
        return build_as_is(preview, page) | {"wordplayChannels": listed}

    def prepare(preview: Preview, page: Any, kind: str, body: Mapping[str, Any]) -> Any:
        # A change of viewer already clears all that a page holds, so a move is sent as one to the same viewer.
        if kind == "viewer" and (wanted := str(body.get("channel_id"))) in channels():
            page.channel_id = int(wanted)
        preview.channel = channels()[str(page.channel_id)]  # where SimCord sends what is typed
        message_ids = list(map(str, preview.env.backend.messages[page.channel_id]))
        if kind == "viewer" and body.get("message_id") in message_ids:
            return prepare_as_is(preview, page, "focus", {"target_id": body["message_id"]})
        return prepare_as_is(preview, page, kind, body)

    vars(simcord.preview)["build_snapshot"] = build
    Preview._prepare_action = prepare  # type: ignore[method-assign, assignment]
