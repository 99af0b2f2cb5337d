"""Level packs: many proven boards, rated and in order, in a folder that a game can ship."""
