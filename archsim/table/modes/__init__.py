"""The ways to play. Each says what its games allow, keeps their score, and deals the next."""
