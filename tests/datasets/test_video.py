from fractions import Fraction

import av
import numpy as np
import pytest
from support import write_video

from handful.datasets.readers import video
from handful.datasets.readers.any import read

CORNER = np.zeros((32, 48, 3), np.uint8)
CORNER[:16, :16] = 255


def test_a_long_video_is_thinned_and_keeps_its_times(tmp_path, monkeypatch):
    monkeypatch.setattr(video, "MAX_FRAMES", 10)
    write_video(tmp_path / "a.mp4", [np.full((32, 48, 3), 8 * i, np.uint8) for i in range(30)])
    dataset = read(tmp_path / "a.mp4")
    assert dataset.positions.tolist() == list(range(0, 30, 4))
    assert dataset.times == pytest.approx(dataset.positions / 25)
    assert dataset.samples.mean(axis=(1, 2, 3)) == pytest.approx(8 * dataset.positions, abs=4)
    assert dataset.ids[1] == "0:00:00.160"


def write(path, *, options=None, prepare=lambda stream: None):
    with av.open(path, "w") as file:
        file.metadata["title"] = "cafe!"
        stream = file.add_stream("libx264", rate=25, options=options or {})
        stream.height, stream.width = CORNER.shape[:2]
        prepare(stream)
        frames = [av.VideoFrame.from_ndarray(CORNER | i, format="rgb24") for i in range(0, 96, 8)]
        packets = [packet for frame in [*frames, None] for packet in stream.encode(frame)]
        file.mux(packets)
    return path


def test_a_damaged_frame_is_passed_over_with_a_note(tmp_path):
    with av.open(path := write(tmp_path / "a.mp4", options={"g": "1"})) as file:
        packet = bytes(list(file.demux())[5])
    path.write_bytes(path.read_bytes().replace(packet, b"\xff" * len(packet)))
    dataset = read(path)
    assert (len(dataset), dataset.notes[1]) == (11, "1 frame(s) could not be decoded.")
    assert dataset.times[-1] == pytest.approx(11 / 25)


def test_a_tag_need_not_be_utf8(tmp_path):
    path = write(tmp_path / "a.mp4")
    path.write_bytes(path.read_bytes().replace(b"cafe!", b"caf\xe9!"))
    assert len(read(path)) == 12


def test_times_ascend_in_an_avi_with_reordered_frames(tmp_path):
    times = read(write(tmp_path / "a.avi", options={"bf": "2", "b_strategy": "0"})).times
    assert times == pytest.approx(np.arange(12) / 25)


def test_wide_pixels_are_made_square(tmp_path):
    def widen(stream):
        stream.codec_context.sample_aspect_ratio = Fraction(2)

    assert read(write(tmp_path / "a.mp4", prepare=widen)).samples.shape[1:3] == (32, 96)


@pytest.mark.parametrize(
    ("matrix", "shown"),
    [
        ((-1, 0, 0, 1), CORNER[:, ::-1]),
        ((1, 0, 0, -1), CORNER[::-1]),
        ((0, 1, -1, 0), np.rot90(CORNER, -1)),  # A phone held upright.
        ((0, -1, 1, 0), np.rot90(CORNER)),
    ],
)
def test_frames_are_turned_and_mirrored_as_the_track_says(tmp_path, matrix, shown):
    def packed(a, b, c, d):
        return (np.array([a, b, 0, c, d, 0, 0, 0, 2**14]) << 16).astype(">i4").tobytes()

    path = write(tmp_path / "a.mp4")
    before, _, after = path.read_bytes().rpartition(packed(1, 0, 0, 1))
    path.write_bytes(before + packed(*matrix) + after)
    assert np.array_equal(read(path).samples[0] > 128, shown > 128)
