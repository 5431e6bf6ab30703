"""What the features share: their base class, replies, buttons, paging, options and timers."""
