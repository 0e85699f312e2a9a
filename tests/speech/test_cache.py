from host.speech.synthesis.cache import DiskCache, MemoryCache


def test_both_caches_drop_the_least_recently_used(tmp_path):
    for cache in MemoryCache(350), DiskCache(tmp_path, 350):
        for key in "abc":
            cache.put(key, key.encode() * 100)
        cache.get("a")
        cache.put("d", b"d" * 100)
        assert [key for key in "abcd" if cache.get(key) == key.encode() * 100] == list("acd")
    assert sum(file.stat().st_size for file in tmp_path.iterdir()) <= 350


def test_a_lower_limit_shrinks_the_folder(tmp_path):
    cache = DiskCache(tmp_path, 1000)
    for key in "abcde":
        cache.put(key, bytes(100))
    DiskCache(tmp_path, 250)
    assert len(list(tmp_path.iterdir())) == 2
    DiskCache(tmp_path, 0).put("f", bytes(100))
    assert not list(tmp_path.iterdir())


def test_a_file_spoilt_by_a_power_cut_is_a_miss(tmp_path):
    DiskCache(tmp_path, 1000).put("a", b"sound" * 20)
    (file,) = tmp_path.iterdir()
    whole = file.read_bytes()
    for spoilt in b"", whole[:50], bytes(len(whole)):
        file.write_bytes(spoilt)
        assert DiskCache(tmp_path, 1000).get("a") is None


def test_a_folder_that_cannot_be_written_is_a_miss(tmp_path):
    (tmp_path / "file").touch()
    cache = DiskCache(tmp_path / "file/cache", 1000)
    cache.put("a", b"sound")
    assert cache.get("a") is None
