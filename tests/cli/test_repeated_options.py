"""No command drops a value that it was given."""

import pytest
from typer.main import get_command

from archsim.cli import run
from archsim.cli.commands import app

SINGLE_VALUED = [
    (name, option.opts[0])
    for name, command in get_command(app).commands.items()
    for option in command.params
    if option.param_type_name == "option" and not (option.multiple or option.is_flag)
]


def test_every_option_that_takes_one_value_refuses_a_second(capsys):
    assert {("bench", "--players"), ("party", "--deck"), ("stress", "--from")} <= set(SINGLE_VALUED)
    for command, option in SINGLE_VALUED:
        assert run([command, option, "1", f"{option}=2", "--help"]) == 2
        assert f"{option} was given 2 times. Give it once" in capsys.readouterr().err


def test_a_repeated_list_is_told_to_use_commas_even_without_a_command(capsys):
    assert run(["--players", "Ann", "--players", "Ben"]) == 2
    assert "with commas" in capsys.readouterr().err


@pytest.mark.parametrize("repeated", ["--json --json", "--set arch.friction=0.4 --set base.mass_g=500"])
def test_flags_and_options_that_gather_values_may_be_repeated(repeated):
    assert run(["toy", *repeated.split()]) == 0
