"""What a system or an editor leaves in a folder or a zip file changes nothing."""

import zipfile
from pathlib import Path

import docx
import pytest

import gridproof
from gridproof import blocks

APPLE_DOUBLE = b"\0\5\x16\7\0\2\0\0Mac OS X        \xff\xff"
LITTER = [".DS_Store", "Thumbs.db", "desktop.ini", "Icon\r", ".~lock.a.ods#", "__MACOSX/._a"]
LITTER += [start + name for start in ("._", "~$") for name in ("a.json", "a.txt", "a.docx")]
BOOK = 'title = "Litter"\nseed = 1\n[[puzzles]]\nkind = "wordsearch"\nfolder = "lists"\n'


def littered(folder):
    for name in LITTER:
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_bytes(APPLE_DOUBLE)
    return Path(folder)


def test_a_pack_is_built_among_litter_and_read_through_it(cli):
    blocks.build(littered("pack"), boards=3, size="3x3", seed=1)
    clean = cli("verify", "pack")
    littered("pack/boards")
    assert (clean.status, cli("verify", "pack")) == (0, clean)
    assert cli("blocks", "order", "pack", "-o", littered("ordered")).status == 0
    assert Path("pack/Thumbs.db").read_bytes() == APPLE_DOUBLE


def test_a_folder_of_documents(cli):
    gridproof.make_wordsearch(["otter"], seed=1).save("saved/a.json")
    clean = cli("verify", "saved")
    assert (clean.status, cli("verify", littered("saved"))) == (0, clean)


def test_a_folder_of_grids(cli):
    (littered("grids") / "a.txt").write_text("cart\nowls\nmice\nfrog\n")
    assert cli("blocks", "cut", "grids", "-o", littered("boards"), "--seed", 1).status == 0


def test_a_books_lists_and_its_saved_documents(cli):
    (littered("lists") / "a.txt").write_text("otter\nheron\n")
    Path("book.toml").write_text(BOOK)
    result = cli("book", "book.toml", "-o", "book.pdf", "--documents", littered("saved"))
    assert result.status == 0, result.err
    assert "Passed over" not in result.err
    assert [file.name for file in Path("saved").glob("0*.json")] == ["0001.json"]


def test_a_word_file_that_was_zipped_again(tmp_path):
    file = docx.Document()
    file.add_paragraph("otter")
    file.save(tmp_path / "a.docx")
    with zipfile.ZipFile(tmp_path / "a.docx", "a") as archive:
        archive.writestr("__MACOSX/word/._document.xml", APPLE_DOUBLE)
    assert list(gridproof.read_words(tmp_path / "a.docx")) == [("otter", None)]


def test_a_users_own_file_is_not_litter(cli):
    (littered("pack") / "notes.txt").write_text("mine")
    with pytest.raises(gridproof.InputError, match="is not a pack"):
        blocks.build("pack", boards=3, seed=1)
