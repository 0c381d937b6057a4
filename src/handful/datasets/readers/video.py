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
    kept: list[tuple[int, np.ndarray]] = []
    step, shape, count = 1, None, 0
    for position, frame in enumerate(frames := Frames(path)):
        count += 1
        if position % step == 0:
            width, height = frames.shown_size(frame)
            scale = min(1, size / max(width, height))
            shape = shape or (max(1, round(scale * width)), max(1, round(scale * height)))
            kept.append((position, np.asarray(upright(frame, shape))))
        if len(kept) > MAX_FRAMES:  # The length that a file states cannot be trusted.
            kept, step = kept[::2], 2 * step
    if not kept:
        raise InputError("It holds no frames.")
    positions, images = (np.array(column) for column in zip(*kept, strict=True))
    times = frames.times[positions]
    notes = [f"{len(kept):,} of {count:,} frames were read."]
    notes += [f"{frames.n_lost:,} frame(s) could not be decoded."] * bool(frames.n_lost)
    shots = np.searchsorted(cuts, positions, side="right").astype(str)
    return Dataset(
        samples=_without_flicker(images),
        labels=shots if cuts else np.full(len(kept), ""),
        ids=np.array([timestamp(seconds) for seconds in times]),
        positions=positions,
        kind="video",
        target="classes" if cuts else "none",
        times=times,
        notes=tuple(notes),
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


class Frames:
    """A video's frames. Once they have been read, `n_lost` and `times` tell of them."""

    def __init__(self, path: Path) -> None:
        self._path, self._aspect, self._seconds, self._n_packets = path, 1.0, list[float](), 0

    def __iter__(self) -> Iterator[av.VideoFrame]:
        # A playlist that is named like a video must not reach for other files or the network.
        options = {"protocol_whitelist": "none"}
        with (
            self._path.open("rb") as file,
            av.open(file, "r", options=options, metadata_errors="replace") as video,
        ):
            if not video.streams.video:
                raise InputError("It has no video stream.")
            stream = video.streams.video[0]
            # With a thread for each frame, a damaged one would take its neighbours with it.
            stream.thread_type, self._aspect = "SLICE", float(stream.sample_aspect_ratio or 1)
            for packet in video.demux(stream):
                self._n_packets += packet.size > 0 and not packet.is_discard
                try:
                    frames = packet.decode()
                except av.InvalidDataError:
                    continue
                for frame in frames:
                    usual = len(self._seconds) / float(stream.guessed_rate or 25)
                    self._seconds.append(usual if frame.pts is None else frame.time)
                    yield frame

    @property
    def n_lost(self) -> int:
        return max(self._n_packets - len(self._seconds), 0)

    @property
    def times(self) -> np.ndarray:
        """Seconds from the first frame. AVI stamps frames in the order of their decoding."""
        return np.sort(self._seconds) - min(self._seconds)

    def shown_size(self, frame: av.VideoFrame) -> tuple[int, int]:
        """Return the width and height at which a frame's pixels are square."""
        return round(frame.width * self._aspect), frame.height


def upright(frame: av.VideoFrame, shape: tuple[int, int]) -> Image.Image:
    """Return a frame as a player shows it, from a width and height before it is turned."""
    image = frame.reformat(*shape, "rgb24", interpolation="AREA").to_image()
    stored = frame.side_data.get("DISPLAYMATRIX")
    if stored is None:
        return image
    # The matrix takes (x, y) to (a x + c y, b x + d y).
    (a, b), (c, d) = np.frombuffer(bytes(stored), np.int32).reshape(3, 3)[:2, :2].tolist()
    pixels = np.asarray(image)
    if abs(b) > abs(a):
        pixels, a, d = pixels.swapaxes(0, 1), c, b
    return Image.fromarray(pixels[:: -1 if d < 0 else 1, :: -1 if a < 0 else 1])


def timestamp(seconds: float) -> str:
    """Spell a time as h:mm:ss.mmm."""
    minutes, milliseconds = divmod(round(1000 * seconds), 60_000)
    return f"{minutes // 60}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"
