"""Finding and downloading dictionaries. The server is on loopback: no test goes to a real address."""

import hashlib
import io
import re
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from cli import dictionaries, downloads, setup
from cli.downloads import Download, File
from core.lexicon import wordnet as wordnet_module
from core.lexicon.library import Library
from core.rules import Word
from core.rules.languages import ENGLISH, LANGUAGES
from tests.support import outside

REAL_CATALOGUE = downloads.catalogue()
FRENCH = {"fr.dic": b"2\nchat/S\ntable/S\n", "fr.aff": b"SFX S Y 1\nSFX S 0 s .\n"}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        host, name = self.server, self.path[1:]
        host.requests.append(name)
        body, fault = host.files[name], host.faults.get(name)
        if fault == "says nothing":
            host.is_done.wait()
            return
        self.send_response(404 if fault == "lacks it" else 200)
        claimed = {"claims less": 5, "claims more": 10**12}.get(fault, len(body))
        if fault != "never ends":
            self.send_header("Content-Length", str(claimed))
        self.end_headers()
        self.wfile.write(
            {"stalls": body[:5], "breaks off": body[:5], "alters it": body[::-1]}.get(fault, body)
        )
        if fault == "stalls":
            host.is_done.wait()
        while fault == "never ends" and not host.is_done.is_set():
            self.wfile.write(bytes(65_536))

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.files, self.faults, self.requests, self.catalogue = {}, {}, [], {}
        self.is_done = threading.Event()

    def offer(self, name, files):
        self.files |= files
        address = f"http://127.0.0.1:{self.server_port}"
        listed = [
            File(f"{address}/{each}", len(body), hashlib.sha256(body).hexdigest())
            for each, body in files.items()
        ]
        self.catalogue[name] = Download("the test's shelf", "MPL 2.0", listed)

    def handle_error(self, *_):
        """The client hangs up on a file that never ends."""


@pytest.fixture(autouse=True)
def host(monkeypatch, tmp_path):
    """A machine with no dictionary installed, whose downloads come from loopback."""
    monkeypatch.setattr(dictionaries, "PLAIN_LISTS", {})
    monkeypatch.setattr(wordnet_module, "USUAL_FOLDERS", ())
    moved = [
        (str(tmp_path / "root" / folder.lstrip("/")), within)
        for folder, within in dictionaries.HUNSPELL_PLACES
    ]
    monkeypatch.setattr(dictionaries, "HUNSPELL_PLACES", moved)
    monkeypatch.delenv("DICPATH", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Host() as host:
        monkeypatch.setattr(downloads, "catalogue", lambda: host.catalogue)
        host.offer("fr", FRENCH)
        threading.Thread(target=host.serve_forever, args=(0.01,), daemon=True).start()
        yield host
        host.is_done.set()
        host.shutdown()


def install(folder, *names):
    (folder := Path("root") / folder).mkdir(parents=True, exist_ok=True)
    for name in names:
        (folder / f"{name}.dic").write_bytes(FRENCH["fr.dic"])
        (folder / f"{name}.aff").write_bytes(FRENCH["fr.aff"])


def test_a_download_names_its_source_size_and_licence_and_shows_progress(wordplay, host, settings):
    code, out, err = wordplay("language", "add", "fr")
    assert (code, host.requests, "fr.dic: 100%" in err) == (0, ["fr.dic", "fr.aff"], True)
    assert out.startswith(
        "Downloading French from the test's shelf: 0.0 MB, licence MPL 2.0.\n  http://127.0.0.1"
    )
    assert "chats" in Library(settings).lexicon("fr")


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("says nothing", "sent nothing for 0.3 seconds"),
        ("stalls", "sent nothing for 0.3 seconds"),
        ("breaks off", "broke off"),
        ("claims more", "broke off"),
        ("claims less", "checksum is wrong"),
        ("alters it", "checksum is wrong"),
        ("never ends", "larger than the 22 bytes"),
        ("lacks it", "error 404"),
    ],
)
def test_a_download_that_fails_names_the_cause_and_replaces_nothing(
    wordplay, host, monkeypatch, fault, cause
):
    Path("old.txt").write_text("chien\nniche\n")
    wordplay("language", "add", "fr", "old.txt")
    before = {path: path.read_bytes() for path in Path("data").rglob("*.*")}
    if "nothing" in cause:
        monkeypatch.setattr(downloads, "STALL_SECONDS", 0.3)
    host.faults["fr.aff"] = fault
    code, _, err = wordplay("language", "add", "fr")
    assert (code, cause in err, "language add fr fr.dic" in err) == (1, True, True), err
    assert {path: path.read_bytes() for path in Path("data").rglob("*.*")} == before


@pytest.mark.parametrize(
    "folder",
    [
        "usr/share/hunspell",
        "usr/lib64/libreoffice/share/extensions/dict-fr",
        "opt/libreoffice25.8/share/extensions/dict-fr/dictionaries",
        "Applications/LibreOffice.app/Contents/Resources/extensions/dict-fr",
        "Program Files/LibreOffice/share/extensions/dict-fr",
        "mine",
    ],
)
def test_an_installed_copy_is_used_and_nothing_is_downloaded(wordplay, host, monkeypatch, folder):
    monkeypatch.setenv("ProgramFiles", "Program Files")
    monkeypatch.setenv("DICPATH", "root/mine")
    install(folder, "fr")
    code, out, _ = wordplay("language", "add", "fr")
    assert (code, f"root/{folder}/fr.dic" in out, host.requests) == (0, True, [])


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("pt", "pt_PT"),
        ("pt-br", "pt_BR"),
        ("de", "de_DE_frami"),
        ("sv", "sv_SE"),
        ("sv-fi", "sv_FI"),
        ("no", "nb_NO"),
        ("nn", "nn_NO"),
        ("ca", "ca_ES"),
        ("sw", "sw_TZ"),
        ("vi", None),
        ("fi", None),
        ("it", None),
    ],
)
def test_the_best_installed_copy_is_chosen(code, name):
    names = "pt_BR pt_PT de_AT_frami de_DE_frami sv_FI sv_SE vi_VN fil_PH hyph_it_IT"
    names += " nb_NO nn_NO ca_AD ca_ES ca_ES-valencia sw_KE sw_TZ"
    install("usr/share/hunspell", *names.split())
    found = dictionaries.installed(code)
    assert (found and found.stem) == name


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        ("vi", "language add vi lists/pyvi/models/words.txt"),
        ("de", "wngerman"),
        ("fi", "language add fi FILE"),
        ("tiếng việt", "wordplay language add vi"),
        ("cn", "wordplay language add zh"),
        ("wordnet", "not a language code"),
        ("en", "built in"),
    ],
)
def test_what_cannot_be_found_comes_with_what_to_do(wordplay, host, code, advice):
    exit_code, _, err = wordplay("language", "add", code)
    assert (exit_code, advice in err, host.requests) == (2, True, [])


def test_advice_gives_the_command_as_this_install_runs_it(wordplay, monkeypatch):
    monkeypatch.setenv("WORDPLAY_RUN_AS", "./run")
    for args in (
        ["language", "add", "vi"],
        ["shiritori", "--language", "sv"],
        ["shiritori", "--language", "ko"],
    ):
        assert f"./run language add {args[-1]}" in wordplay(*args)[2]


def test_an_import_says_what_it_replaces(wordplay):
    said = [wordplay("language", "add", name)[1] for name in ("French", "français")]
    assert ["replaced the earlier French" in each for each in said] == [False, True]


def test_every_language_of_the_table_is_a_download_or_has_its_own_advice():
    assert {*REAL_CATALOGUE, *dictionaries.BY_HAND} == {*LANGUAGES, "wordnet"} - {"en"}


def test_the_catalogue_matches_the_reference_table():
    # The table may name WordNet by its branch, which moves. This is the commit that has the same file.
    table = outside.shared("dictionaries.tsv").read_text()
    table = table.replace("/gh-pages/", "/96f9b3252457a2b97e52aec64c3dfceeb5c312d5/")
    rows = {tuple(line.split("\t")) for line in table.splitlines()[1:]}
    assert {tuple(map(str, file)) for each in REAL_CATALOGUE.values() for file in each.files} == rows


def test_every_address_names_a_commit_since_a_branch_would_move_away_from_its_checksum():
    addresses = [file.url for each in REAL_CATALOGUE.values() for file in each.files]
    assert [each for each in addresses if not re.search("/[0-9a-f]{40}/", each)] == []


def test_the_list_shows_what_is_ready_and_what_can_be_added_and_downloads_nothing(wordplay, host):
    install("usr/share/hunspell", "es_ES", "it_IT")
    wordplay("language", "add", "it")
    ready, _, others = wordplay("language", "list")[1].partition("\n\n")
    assert (ready, host.requests, "Italian" in others) == ("en    English\nit    Italian", [], False)
    assert all(
        each in others for each in ("es_ES.dic", "French      a download of", "Chinese     needs a file")
    )


@pytest.fixture
def wordnet_on_offer(host, wordnet):
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as zipped:
        for path in wordnet.iterdir():
            zipped.write(path, f"wordnet/{path.name}")
    host.offer("wordnet", {"wordnet.zip": archive.getvalue()})


def test_meanings_are_downloaded_once_and_a_running_bot_finds_them(
    wordplay, host, wordnet_on_offer, settings
):
    running, goose = Library(settings), Word("goose", "goose", "goose")
    assert running.short_meaning(goose, ENGLISH) == "" and "wordplay meanings" in wordplay("doctor")[1]
    host.faults["wordnet.zip"] = "breaks off"
    assert (wordplay("meanings")[0], settings.own_wordnet_dir.exists()) == (1, False)
    host.faults.clear()
    assert wordplay("meanings")[0] == 0 and running.senses("geese")[0].lemma == "goose"
    assert "birds" in running.short_meaning(goose, ENGLISH)
    assert "already" in wordplay("meanings")[1] and len(host.requests) == 2
    (settings.own_wordnet_dir / "data.noun").write_bytes(b"")
    assert wordplay("meanings")[0] == 0 and Library(settings).senses("goose")


def test_meanings_are_not_downloaded_where_the_settings_would_hide_them(wordplay, host, monkeypatch):
    monkeypatch.setenv("WNSEARCHDIR", "nowhere")
    code, _, err = wordplay("meanings")
    assert (code, "WNSEARCHDIR" in err, host.requests) == (2, True, [])


@pytest.mark.parametrize(
    ("typed", "requests"),
    [
        ("", []),
        ("\n\n", []),
        ("no\nno\n", []),
        ("Y\n\n", ["wordnet.zip"]),
        ("n\nzh, FR klingon\n", ["fr.dic", "fr.aff"]),
    ],
)
def test_setup_downloads_only_what_is_asked_for(
    host, wordnet_on_offer, settings, monkeypatch, capsys, typed, requests
):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    setup.offer_extras(settings)
    assert host.requests == requests
    assert capsys.readouterr().err.count("wordplay: ") == 2 * ("zh" in typed)
