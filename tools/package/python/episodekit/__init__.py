"""The episodekit command, with the Node that runs it. Run `episodekit --help`."""
