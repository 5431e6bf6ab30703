"""Keeping what the player should read next in view, which SimCord's page loses as soon as a picture loads.

The page follows one message: a private one that has just come or changed, or else the newest. It stops following
when the player scrolls, until they act again or return to the bottom.
"""

# Added to the page's own module, whose `state`, `ui` and `renderSnapshot` it uses.
SCRIPT = b"""
let followedId = null;
let wantsNews = true;

function chooseFollowed(before, after) {
  const ids = after.timeline || [];
  const hasMoved = ["viewerId", "channelId", "targetId"].some((key) => before?.[key] !== after[key]);
  if (hasMoved) {
    // With no target, the player has asked for older or newer messages, and the page keeps their place.
    followedId = after.targetId;
    wantsNews = Boolean(followedId) || wantsNews;
    return;
  }
  const version = (message) => `${message?.edited_timestamp} ${message?.content}`;
  const isNewPanel = (id) =>
    after.messages[id].ephemeral && version(after.messages[id]) !== version(before.messages[id]);
  const newest = before.messages[ids.at(-1)] ? null : ids.at(-1);
  if (wantsNews) followedId = ids.findLast(isNewPanel) || newest || followedId;
}

const renderUnfollowed = renderSnapshot;
renderSnapshot = (snapshot, ...rest) => {
  const before = state.snapshot;
  renderUnfollowed(snapshot, ...rest);
  if (state.snapshot !== before) chooseFollowed(before, snapshot);
};

// A message that is too tall is shown from its top, where its text and buttons are.
window.showFollowed = () => {
  const message = ui.messageList.querySelector(`[data-message-id="${followedId}"]`);
  if (!message) return false;
  const room = ui.timeline.getBoundingClientRect(), box = message.getBoundingClientRect();
  ui.timeline.scrollTop += Math.min(box.top - room.top, Math.max(box.bottom + 8 - room.bottom, 0));
  if (!message.nextElementSibling && !state.snapshot.history?.hasAfter) ui.newMessages.hidden = true;
  return true;
};

for (const kind of ["wheel", "touchmove", "pointerdown", "keydown"]) {
  ui.timeline.addEventListener(kind, () => { followedId = null; wantsNews = false; }, { passive: true });
}
ui.timeline.addEventListener("scroll", () => {
  wantsNews ||= ui.timeline.scrollHeight - ui.timeline.scrollTop - ui.timeline.clientHeight <= 1;
}, { passive: true });
for (const kind of ["click", "keydown"]) {
  document.addEventListener(kind, (event) => {
    if (event.target.closest("button, input, textarea, [role=option]")) wantsNews = true;
  });
}
"""
# In the page's timeline.js, which runs this function whenever a message is drawn or changes size.
KEEPING_PLACE = b"function reconcileScrollIntent() {"
FOLLOWING = KEEPING_PLACE + b" if (window.showFollowed?.()) return;"
