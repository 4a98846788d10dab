"""Two quiz games for people around one screen. Only the command line imports this."""
