"""The five-category trivia game."""
