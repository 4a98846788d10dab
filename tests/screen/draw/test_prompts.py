from archsim.screen.draw import prompts


def test_the_fall_is_explained_by_its_side_and_joint(record):
    collapse, said = record.steps[-1].collapse, prompts.explanation(record.toy, record.steps[-1])
    assert ("weight on the left" if collapse.tilt_deg > 0 else "weight on the right") in said
    assert {0: "left foot", 13: "right foot"}.get(collapse.joint, "between") in said
