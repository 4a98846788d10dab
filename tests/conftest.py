from hypothesis import HealthCheck, settings

# The same examples on every run, and nothing that depends on how busy the machine is.
settings.register_profile(
    "archsim",
    derandomize=True,
    deadline=None,
    max_examples=30,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("archsim")
