"""Reads a video one frame at a time, keeping only small copies."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import av
import numpy as np
from PIL import Image

from handful.core.errors import InputError
from handful.datasets.dataset import Dataset

MAX_FRAMES = 5000
# Compression makes a still picture flicker: by a few grey levels, in squares four pixels wide.
_STILL, _GRAIN = 10, 4


def read_video(path: Path, size: int = 96, cuts: Sequence[int] = ()) -> Dataset:
    """Read at most 5,000 evenly spaced frames. `cuts`, the shots' first frames, give labels."""
    kept: list[tuple[int, float, np.ndarray]] = []
    step, shape, count = 1, None, 0
    for position, seconds, frame in frames_of(path):
        count += 1
        if position % step == 0:
            scale = min(1, size / max(frame.width, frame.height))
            shape = shape or (
                max(1, round(scale * frame.width)),
                max(1, round(scale * frame.height)),
            )
            kept.append((position, seconds, np.asarray(upright(frame, shape))))
        if len(kept) > MAX_FRAMES:  # The length that a file states cannot be trusted.
            kept, step = kept[::2], 2 * step
    if not kept:
        raise InputError("It holds no frames.")
    positions, times, images = (np.array(column) for column in zip(*kept, strict=True))
    shots = np.searchsorted(cuts, positions, side="right").astype(str)
    return Dataset(
        samples=_without_flicker(images),
        labels=shots if cuts else np.full(len(kept), ""),
        ids=np.array([timestamp(seconds) for seconds in times]),
        positions=positions,
        kind="video",
        target="classes" if cuts else "none",
        times=times,
        notes=(f"{len(kept):,} of {count:,} frames were read.",),
    )


def _without_flicker(frames: np.ndarray) -> np.ndarray:
    """Make the frames of a still picture identical, as they were before compression."""
    held: np.ndarray | float = np.inf
    for index, frame in enumerate(frames):
        coarse = np.asarray(Image.fromarray(frame).reduce(_GRAIN), dtype=np.int16)
        if np.abs(coarse - held).max() < _STILL:
            frames[index] = frames[index - 1]
        else:
            held = coarse
    return frames


def frames_of(path: Path) -> Iterator[tuple[int, float, av.VideoFrame]]:
    """Yield each frame's number, its time from the first frame, and the frame."""
    # A playlist that is named like a video must not reach for other files or the network.
    with (
        path.open("rb") as file,
        av.open(file, "r", options={"protocol_whitelist": "none"}) as video,
    ):
        if not video.streams.video:
            raise InputError("It has no video stream.")
        stream, start = video.streams.video[0], None
        stream.thread_type = "AUTO"
        for position, frame in enumerate(video.decode(stream)):
            seconds = (
                position / float(stream.guessed_rate or 25) if frame.pts is None else frame.time
            )
            start = seconds if start is None else start
            yield position, seconds - start, frame


def upright(frame: av.VideoFrame, shape: tuple[int, int] | None = None) -> Image.Image:
    """Return a frame as a player shows it, optionally shrunk to a width and height."""
    if shape is not None:
        frame, rotation = frame.reformat(*shape, "rgb24", interpolation="AREA"), frame.rotation
    else:
        rotation = frame.rotation
    return frame.to_image().rotate(rotation, expand=True)


def timestamp(seconds: float) -> str:
    """Spell a time as h:mm:ss.mmm."""
    minutes, milliseconds = divmod(round(1000 * seconds), 60_000)
    return f"{minutes // 60}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"
