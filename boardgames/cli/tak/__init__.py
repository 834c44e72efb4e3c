"""What the command line has only for Tak."""
