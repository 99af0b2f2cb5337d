"""Campaigns of wheels."""

from collections import Counter

import pytest

import gridproof
from gridproof import NoPuzzleError, make_pack
from gridproof._words.dictionary import english, english_stock


def rings(pack):
    return ["".join(sorted(stage.puzzle.letters)) for stage in pack.stages]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheels") / "pack"
    make_pack("wheel", folder, stages=40, seed=1)
    return folder


def test_a_pack_rises_and_repeats_no_ring_and_few_words(folder):
    pack = gridproof.load_pack(folder)
    ratings = [stage.rating for stage in pack.stages]
    assert (ratings[0] < 1, min(ratings[-5:]) > 5, len(set(rings(pack)))) == (True, True, 40)
    uses = Counter(word.text for stage in pack.stages for word in stage.puzzle.words)
    assert uses.total() - len(uses) < uses.total() / 20
    assert (folder / "dictionary.txt").exists()


def test_extending_retiring_diffing_and_reporting(folder, cli):
    old = gridproof.load_pack(folder)
    flags = "--extend", folder, "--retire", old.stages[9].id, "--stages", 46, "--report", "r.html"
    assert cli("pack", "build", *flags, "-o", "new").status == 0
    new = gridproof.load_pack("new")
    assert [n for n in range(40) if old.stages[n].id != new.stages[n].id] == [9]
    assert abs(old.stages[9].rating - new.stages[9].rating) < 0.5
    assert len({*rings(new), *rings(old)}) == 47
    assert old.stages[9].id in cli("pack", "diff", folder, "new").out


def test_every_stage_of_a_themed_pack_has_one_of_its_words(tmp_path):
    make_pack("wheel", tmp_path / "a", theme="farm", stages=12, seed=1)
    pack = make_pack(None, tmp_path / "b", extend=tmp_path / "a", stages=16)
    assert all(any(word.featured for word in stage.puzzle.words) for stage in pack.stages)


def test_a_pack_of_ones_own_words_extends_without_them(tmp_path):
    words = ["".join(word) for word in english("common").words if set(word) <= set("AELPST")]
    common = [word for word in words if "L" not in word]
    make_pack("wheel", tmp_path / "a", dictionary=words, common=common, size=4, stages=3, seed=1)
    pack = make_pack(None, tmp_path / "b", extend=tmp_path / "a", stages=5)
    assert [(len(ring), "L" in ring) for ring in rings(pack)] == [(4, False)] * 5


def test_running_out_of_rings(tmp_path):
    with pytest.raises(NoPuzzleError, match="Ask for fewer"):
        make_pack("wheel", tmp_path / "a", size=3, stages=200, seed=1)


def test_early_grids_take_the_commonest_words(folder):
    bands = english_stock().bands
    for stage in gridproof.load_pack(folder).stages[:15]:
        wheel = stage.puzzle
        short = [bands[w.letters] for w in wheel.words if len(w.letters) < len(wheel.letters)]
        left = [bands.get(tuple(word), 0) for word in wheel.bonus if not word.endswith("S")]
        assert max(left, default=0) <= min(short, default=3)


def test_a_listed_word_that_a_ring_spells_is_in_its_grid(tmp_path):
    listed = ["planet", "plan", "plane", "pelt", "pant", "lane", "tap", "nap"]
    pack = make_pack("wheel", tmp_path / "a", [listed], size=6, stages=6, seed=1)
    for stage in pack.stages:
        assert set(stage.puzzle.bonus).isdisjoint(map(str.upper, listed))


@pytest.mark.parametrize("size", [(), (4, 6)])
def test_an_extension_carries_on_where_the_pack_ended(tmp_path, size):
    make_pack("wheel", tmp_path / "a", size=size, stages=20, seed=27)
    pack = make_pack(None, tmp_path / "b", extend=tmp_path / "a", stages=30)
    ratings = [stage.rating for stage in pack.stages]
    assert min(ratings[20:]) > ratings[19] - 2


def test_a_ban_names_the_old_stages_that_spell_it_until_they_retire(folder, tmp_path):
    last, notes = gridproof.load_pack(folder).stages[-1], []
    ban = "".join(sorted(last.puzzle.letters))  # It is in no dictionary.
    word, bonus = last.puzzle.words[0].text.upper(), last.puzzle.bonus[0]
    make_pack(None, tmp_path / "a", extend=folder, ban=[ban, word, bonus], on_note=notes.append)
    assert (
        f'Warning: stage 40 ({last.id}) has "{word}" in its grid, and has "{bonus}" among its '
        f'bonus words, and can spell "{ban}", which it does not accept.'
    ) in notes
    notes.clear()
    make_pack(None, tmp_path / "b", extend=folder, ban=ban, retire=last.id, on_note=notes.append)
    assert [note for note in notes if "can spell" in note] == []


def test_a_builds_messages_say_what_to_give_and_no_more(folder, cli):
    extend = "pack", "build", "--jobs", 1, "-o", "new", "--extend", folder
    assert "To add 5, give --stages 45." in cli(*extend, "--stages", 5).err
    assert "repeat the option" in cli(*extend, "--stages", 41, "--size", "4-6").err
    result = cli(*extend, "--stages", 41)
    assert (result.out, "Seed" in result.err) == ("1 wheel proven\n", False)


def test_a_milestone_is_beaten_only_by_a_builds_last_stage_or_with_a_bent_rule(tmp_path):
    make_pack("wheel", tmp_path / "a", stages=20, seed=1)
    stages = make_pack(None, tmp_path / "b", extend=tmp_path / "a", stages=25).stages
    harder = {n for n in range(19, 24) if stages[n - 1].rating > stages[17].rating}
    assert 20 in harder
    assert {n for n in range(19, 26) if "milestone" in stages[n - 1].bent} == harder - {20}
