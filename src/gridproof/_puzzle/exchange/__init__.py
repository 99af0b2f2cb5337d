"""What the readers and writers of other programs' files share. Each kind has its own as well."""
