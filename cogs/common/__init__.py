"""What the features share: declaring commands, replies, buttons and paging."""
