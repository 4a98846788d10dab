"""Three arches under Oppenheim's pulse, by both models, against a separately written four-link.

python benchmarks/pulses.py
"""

from archsim import stress

LENGTHS_S = (0.2, 0.27, 0.44, 0.7, 1)
# By blocks, embrace in degrees and thickness in cm, for a radius of 10 m: the least felling amplitudes in g.
REFERENCES = {
    (7, 157.5, 150): (1.311, 0.697, 0.471, 0.405, 0.386),
    (12, 150, 120): (0.756, 0.517, 0.384, 0.343, 0.331),
    (13, 180, 200): (1.322, 0.634, 0.390, 0.323, 0.305),
}


def main():
    print("| Arch | Length, s | Stepping | Four-link | The other four-link | Gap |\n|---|---|---|---|---|---|")
    for arch, references in REFERENCES.items():
        changes = dict(zip(("arch.blocks", "arch.embrace_deg", "arch.thickness_cm"), arch, strict=True))
        report = stress("pulse", "oppenheim", changes=changes, pulse_s=LENGTHS_S, shape="oppenheim")
        for point, other in zip(report.summary()["failure_domain"], references, strict=True):
            stepped, rocking = point["stepped_amplitude_g"], point["rocking_amplitude_g"]
            figures = f"{stepped:.3f} g | {rocking:.3f} g | {other:.3f} g | {rocking / other - 1:+.1%}"
            print(f"| {arch} | {point['pulse_s']:g} | {figures} |")


if __name__ == "__main__":
    main()
