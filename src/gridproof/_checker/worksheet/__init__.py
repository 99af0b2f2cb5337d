"""The worksheet's checker. It uses nothing of the kind that it checks."""
