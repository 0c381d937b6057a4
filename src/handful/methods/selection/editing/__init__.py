"""Rules that choose their own size, by editing or condensing a labelled training set."""
