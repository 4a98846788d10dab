from archsim import Place
from archsim.screen.playback.clip import Clip
from archsim.screen.playback.impacts import Impacts
from archsim.screen.ui.sound import Sounds


def test_a_crash_is_louder_than_a_placement_and_rest_is_silent(record):
    clip, sounds, heard = Clip(record), Sounds(), []
    clip.extend()
    sounds.play = lambda name, volume: heard.append(volume)

    def loudest(shots):
        heard.clear()
        impacts = Impacts(sounds)
        for shot in shots:
            impacts.hear(shot.poses, 1 / 120)
        return max(heard, default=0)

    placements = [n for n, step in enumerate(record.steps[:-1]) if isinstance(step.action, Place)]
    clicks = [loudest(clip.shots[clip.starts[n] : clip.starts[n + 1]]) for n in placements]
    assert loudest(clip.shots[:60]) == 0 < max(clicks) < loudest(clip.shots[clip.starts[-1] :])
