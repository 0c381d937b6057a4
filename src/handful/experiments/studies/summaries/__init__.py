"""The summaries study: key frames, and the few images that stand for one subject."""
