"""A live game among people, which every front end calls. It draws nothing."""
