"""Level packs: building, storing, verifying and comparing them."""
