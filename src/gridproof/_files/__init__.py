"""Files: reading them within the limits, and writing them all or not at all."""
