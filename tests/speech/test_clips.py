import numpy as np

from host.speech.clips import Clips

NAME = np.sin(np.arange(8000, dtype=np.float32) / 5) / 10


def test_a_name_outlives_a_restart_until_it_is_forgotten(tmp_path):
    clips = Clips(tmp_path)
    ann, ben = clips.add(NAME), clips.add(NAME)
    assert np.array_equal(Clips(tmp_path).playable(ann), clips.playable(ann))
    clips.forget(keep=[ben])
    assert clips.playable(ann) is None and clips.playable(ben) is not None
    Clips(tmp_path).forget()
    assert not list(tmp_path.iterdir())


def test_a_name_is_kept_in_memory_when_the_disk_refuses(tmp_path):
    (tmp_path / "file").touch()
    clips = Clips(tmp_path / "file/names")
    assert clips.playable(clips.add(NAME)) is not None


def test_a_cut_file_counts_as_missing(tmp_path):
    clip = Clips(tmp_path).add(NAME)
    (file,) = tmp_path.iterdir()
    whole = file.read_bytes()
    for length in (*range(60), 1001):
        file.write_bytes(whole[:length])
        assert Clips(tmp_path).playable(clip) is None
