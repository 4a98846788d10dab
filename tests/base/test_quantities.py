from archsim.base.quantities import LENGTH_UNITS, MASS_UNITS, length_text, mass_text, unit_for


def test_each_unit_begins_at_one_of_it():
    assert [unit_for(grams, MASS_UNITS) for grams in (0, 1, 999.5, 1000, -1000, 999_999.5, 1e6)] == [
        *[(1, "g")] * 3,
        *[(1000, "kg")] * 3,
        (1e6, "t"),
    ]
    assert [unit_for(cm, LENGTH_UNITS) for cm in (0, 0.99, 1, 99.5, 100)] == [
        *[(0.1, "mm")] * 2,
        *[(1, "cm")] * 2,
        (100, "m"),
    ]


def test_three_digits_are_written_unless_more_are_asked_for():
    assert [mass_text(1234.5), mass_text(1234.4, 4), mass_text(999.9)] == ["1.23 kg", "1.234 kg", "1 kg"]
    assert [length_text(cm) for cm in (0.1234, -12.34, 1234)] == ["1.23 mm", "-12.3 cm", "12.3 m"]


def test_nothing_finer_than_a_thousandth_of_the_unit_is_written():
    assert mass_text(0.01234) == "0.012 g"
