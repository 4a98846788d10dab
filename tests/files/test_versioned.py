"""What holds for every JSON format, shown on the stored fixtures."""

import pytest
from paths import FIXTURES

from archsim.base.errors import DamagedFile
from archsim.game.challenges.challenge import CHALLENGE
from archsim.game.record_file import RECORD
from archsim.lab.bench.folder import RUN_FILE
from archsim.party.saving import FORMAT as PARTY
from archsim.table.remembered import MEMORY


@pytest.mark.parametrize(
    ("form", "fixture", "key"),
    [
        (RECORD, "record-v1.json", "seed"),
        (RUN_FILE, "bench-v1/run.json", "seed"),
        (PARTY, "trivia-v1.json", "players"),
        (MEMORY, "memory-v1.json", "won"),
        (CHALLENGE, "challenge-v1.json", "cup"),
    ],
)
def test_a_key_given_twice_is_refused_by_name(tmp_path, form, fixture, key):
    path = tmp_path / "twice.json"
    path.write_text((FIXTURES / fixture).read_text("utf-8").replace(f'"{key}":', f'"{key}": 0, "{key}":', 1), "utf-8")
    with pytest.raises(DamagedFile, match=f"'{key}' is given twice"):
        form.load(path, lambda content: content)
